import { assetUrl } from "./assets.ts";

/** Long enough that keeping the site does not compete with the program's first moments. */
const DELAY_MS = 2000;
/** Someone who follows a link and soon leaves should not pay for the parts that they never used. */
const STAY_MS = 60_000;
/** Any later, and a reload would come in the middle of something. */
const FRESH_MS = 5000;

/** Has what this page uses kept for use offline, and in time the whole site. */
export function registerOffline(): void {
  setTimeout(() => {
    // This includes what was fetched before there was a worker to see it.
    const used = new PerformanceObserver((entries) => keep(entries.getEntries().map(({ name }) => name)));
    used.observe({ type: "resource", buffered: true });
  }, DELAY_MS);
  setTimeout(keepWholeSite, location.search ? STAY_MS : DELAY_MS);
}

export const keepWholeSite = (): Promise<void> => keep("all");

/** Where a worker is not allowed, as on plain HTTP, the site simply needs the network. */
async function keep(urls: string[] | "all"): Promise<void> {
  try {
    await navigator.serviceWorker.register(assetUrl("sw.js"));
    const { waiting, active } = await navigator.serviceWorker.ready;
    // Registering ends just as an update does. Waking the old worker then would put off the new one's taking over.
    (waiting ?? active)?.postMessage(urls);
  } catch {
    // Nothing is kept.
  }
}

/**
 * The page may have come from the copy. It gives way to a new release or new settings if nothing is running, or if it
 * is new and untouched.
 */
export function reloadIfOutdated(isRunning: () => boolean): void {
  const { serviceWorker } = navigator;
  if (!serviceWorker?.controller) return;
  let isTouched = false;
  for (const name of ["keydown", "pointerdown"]) addEventListener(name, () => (isTouched = true), true);
  serviceWorker.onmessage = ({ data }): void => {
    // A worker that has just taken over names its release, which this page may be of already.
    const isOutdated = !document.querySelector(`meta[content="${data}"]`);
    if (isOutdated && (!isRunning() || (!isTouched && performance.now() < FRESH_MS))) location.reload();
  };
  serviceWorker.ready.then((registration) => registration.update()).catch(() => {});
}

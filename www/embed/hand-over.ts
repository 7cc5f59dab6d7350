/** Carries a game from an embed to a new tab when no link can hold it. The two do not share storage. */

const FRAGMENT = "#hand-over";
const WANTED = "tsplay-hand-over";
const PATIENCE_MS = 5000;

/** In the embed: opens the site, and answers its request for `state`. False if the tab was blocked. */
export function handOver(siteUrl: string, state: Blob): boolean {
  const tab = open(siteUrl + FRAGMENT);
  const answer = async ({ source, origin, data }: MessageEvent): Promise<void> => {
    if (source !== tab || origin !== location.origin || data !== WANTED) return;
    removeEventListener("message", answer);
    tab?.postMessage(await state.arrayBuffer(), origin);
  };
  if (tab) addEventListener("message", answer);
  return tab !== null;
}

/** In the site: the state from the embed that opened this tab, or null at once if none did. */
export async function takeHandOver(): Promise<Blob | null> {
  const embed: Window | null = window.opener;
  if (location.hash !== FRAGMENT || !embed) return null;
  history.replaceState(null, "", location.pathname);
  return new Promise((resolve) => {
    addEventListener("message", ({ source, origin, data }) => {
      if (source === embed && origin === location.origin && data instanceof ArrayBuffer) resolve(new Blob([data]));
    });
    setTimeout(resolve, PATIENCE_MS, null);
    embed.postMessage(WANTED, location.origin);
  });
}

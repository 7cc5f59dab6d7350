/**
 * Keeps one whole release, and opens the site from it. A file is kept only if it is what the release says, and a new
 * release takes over only once it is whole. So neither the order of an upload nor a host's error page can spoil a visit.
 *
 * A draft on Workbox 7 saved 7 of 80 lines of code, and was 4.9 kB gzipped against 1.0. Its precache fails for a ROM that
 * a host leaves out, and deletes the release that open tabs still run, so each of its strategies needed a plugin.
 */

/**
 * Filled in by the bundler. `hashes` has the start of each file's SHA-256, by its path from the top of the site. A first
 * visit keeps the `essentials` at once, and the rest once they are used or a page asks.
 */
declare const RELEASE: { id: string; hashes: Record<string, string>; essentials: string[] };

// TypeScript cannot load a worker's types beside a page's, and this is all that is needed of them.
interface WorkerEvent {
  request: Request;
  clientId: string;
  data: string[] | "all";
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
type Page = { postMessage(data: string): void };
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void>; get(id: string): Promise<Page | undefined>; matchAll(): Promise<Page[]> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** How long a weak connection may keep a page waiting when there is a copy. */
const PATIENCE_MS = 4000;
/** A cache gains this last of all, and is whole once it has it. */
const HOME = "index.html";
const SETTINGS = "settings.js";

const { registration } = self;
const { scope } = registration;
/** One origin may host several copies of the site. */
const prefix = `tsplay ${scope} `;
const current = prefix + RELEASE.id;
const paths = Object.keys(RELEASE.hashes);

/** A host may leave out any other file. */
const isNeeded = (path: string): boolean => path === HOME || path.startsWith("app/");
const keptIn = (cacheName: string | undefined, path: string) => caches.match(scope + path, { cacheName });
const sleep = (milliseconds: number) => new Promise<undefined>((resolve) => setTimeout(resolve, milliseconds));

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/s, "") || HOME;
  if (paths.includes(path)) event.respondWith(answer(event, path));
  // A tab may still be running the release before this one. The site may share its folder with other pages, too.
  else if (path.startsWith("app/")) event.respondWith(ofOtherRelease(path).then((kept) => kept ?? fetch(request)));
});
self.addEventListener("message", (event) => {
  const wanted = paths.filter((path) => event.data === "all" || event.data.includes(scope + path));
  event.waitUntil(Promise.allSettled(wanted.map(keep)));
});

/** The caches of this site's releases, oldest first. */
async function releases(): Promise<string[]> {
  return (await caches.keys()).filter((name) => name.startsWith(prefix));
}

async function ofOtherRelease(path: string): Promise<Response | undefined> {
  const others = (await releases()).filter((name) => name !== current);
  return (await Promise.all(others.map((name) => keptIn(name, path)))).findLast(Boolean);
}

async function install(): Promise<void> {
  // A visitor who has a release that works gives it up only for the whole of another.
  const wanted = (await ofOtherRelease(HOME)) ? paths : RELEASE.essentials;
  const require = async (path: string): Promise<void> => {
    if (!(await keep(path)) && isNeeded(path)) throw new Error(`${path} is not yet that of this release`);
  };
  await caches.open(current);
  await Promise.all(wanted.filter((path) => path !== HOME).map(require));
  await require(HOME);
  await self.skipWaiting();
}

/** The last whole release stays, for tabs that are still running it and have yet to load a lazy chunk. */
async function activate(): Promise<void> {
  let hasSpare = false;
  for (const name of (await releases()).reverse().filter((other) => other !== current)) {
    if (!hasSpare && (await keptIn(name, HOME))) hasSpare = true;
    else await caches.delete(name);
  }
  await self.clients.claim();
  for (const page of await self.clients.matchAll()) page.postMessage(RELEASE.id);
}

async function isRight(path: string, response: Response | undefined): Promise<boolean> {
  if (!response?.ok) return false;
  // The host edits this one, and some add something of their own to each page, so those are known by their ends.
  if (path === SETTINGS) return /^[^<].*\}/s.test(await response.clone().text());
  if (path.endsWith(".html")) return RegExp(`${RELEASE.id}.*</html>`, "s").test(await response.clone().text());
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  const hex = Array.from(new Uint8Array(digest), (byte) => byte.toString(16).padStart(2, "0")).join("");
  return hex.startsWith(RELEASE.hashes[path] ?? "-");
}

async function put(path: string, response: Response): Promise<void> {
  // Made anew, because a response that came by a redirect may not be given for a page.
  await (await caches.open(current)).put(scope + path, new Response(response.clone().body, response));
}

/** The file as it should be, if an earlier release or the server has it so. Rejects if the server cannot be reached. */
async function find(path: string): Promise<Response | undefined> {
  const old = path === SETTINGS ? undefined : await ofOtherRelease(path);
  if (await isRight(path, old)) return old;
  // The browser's own cache may have kept half a file, or an error page.
  for (const cache of path.startsWith("app/") ? (["default", "reload"] as const) : (["reload"] as const)) {
    const response = await fetch(scope + path, { cache });
    if (await isRight(path, response)) return response;
  }
  return undefined;
}

/** False if the file is not to be had as it should be. */
async function keep(path: string): Promise<boolean> {
  if (await keptIn(current, path)) return true;
  const response = await find(path);
  if (response) await put(path, response);
  return !!response;
}

async function answer(event: WorkerEvent, path: string): Promise<Response> {
  const kept = (path.endsWith(".html") && (await ofAwaitedRelease(path))) || (await keptIn(current, path));
  if (path.startsWith("tapes/")) return fetchedOrKept(event.request, kept);
  if (kept && path === SETTINGS) event.waitUntil(checkSettings(event, kept.clone()).catch(() => {}));
  if (kept) return kept;
  const found = await find(path).catch(() => undefined);
  // A full disk must not stop the file being used.
  if (found) event.waitUntil(put(path, found).catch(() => {}));
  if (found || isNeeded(path)) return found ?? Response.error();
  return (path.endsWith(".html") && (await ofOtherRelease(path))) || fetch(event.request);
}

/** If a newer release was found half uploaded, it is worth a short wait to see whether it is whole now. */
async function ofAwaitedRelease(path: string): Promise<Response | undefined> {
  const newest = (await releases()).at(-1);
  if (newest === current || (await keptIn(newest, HOME))) return undefined;
  const attempt = async (): Promise<Response | undefined> => {
    await registration.update();
    const { installing } = registration;
    if (installing) await new Promise((resolve) => installing.addEventListener("statechange", resolve));
    return (await keptIn(newest, HOME)) && keptIn(newest, path);
  };
  return Promise.race([attempt().catch(() => undefined), sleep(PATIENCE_MS)]);
}

async function checkSettings({ clientId }: WorkerEvent, kept: Response): Promise<void> {
  const fetched = await find(SETTINGS);
  if (!fetched || (await fetched.clone().text()) === (await kept.text())) return;
  await put(SETTINGS, fetched);
  (await self.clients.get(clientId))?.postMessage(SETTINGS);
}

/** For the shelf, which a host may change between releases. */
async function fetchedOrKept(request: Request, kept: Response | undefined): Promise<Response> {
  const fetched = fetch(request);
  if (!kept) return fetched;
  const response = await Promise.race([fetched.catch(() => undefined), sleep(PATIENCE_MS)]);
  const isFile = response && response.status < 500 && !response.headers.get("Content-Type")?.includes("html");
  return isFile ? response : kept;
}

export {};

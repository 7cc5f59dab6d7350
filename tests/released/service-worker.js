/** How long a weak connection may keep a page waiting when there is a copy. */
const PATIENCE_MS = 4e3;
const { scope } = self.registration;
/** One origin may host several copies of the site. */
const prefix = `tsplay ${scope} `;
const current = prefix + RELEASE.id;
/** The site may share a folder with other pages, and an `app/` of theirs must not be kept for ever. */
const isHashed = (path) => /^app\/[^/]+-\w{8}\.\w+$/.test(path);
/** The server has been seen to have a newer release than this one. */
let isOutdated = false;
self.addEventListener("install", (event) => event.waitUntil(fetchAll(RELEASE.essentials).then(() => self.skipWaiting())));
self.addEventListener("activate", (event) => event.waitUntil(dropOldReleases().then(() => self.clients.claim())));
self.addEventListener("fetch", (event) => {
	const { url, method } = event.request;
	if (method !== "GET" || !url.startsWith(scope)) return;
	const path = url.slice(scope.length).replace(/[?#].*/s, "") || "index.html";
	if (isHashed(path)) event.respondWith(keptOrFetched(event.request, path));
	else if (!isOutdated && /^(index\.html|settings\.js|roms\/[\w-]+\.rom)$/.test(path)) event.respondWith(keptThenChecked(event, path));
	else if (RELEASE.essentials.includes(path) || RELEASE.extras.includes(path)) event.respondWith(fetchedOrKept(event.request, path));
});
self.addEventListener("message", (event) => {
	const wanted = RELEASE.extras.filter((path) => event.data === "all" || event.data.includes(scope + path));
	event.waitUntil(fetchAll(wanted));
});
async function fetchAll(paths) {
	const fetchFile = async (path) => {
		if (await caches.match(scope + path, { cacheName: current })) return;
		const response = await fetch(scope + path, { cache: isHashed(path) ? "default" : "no-cache" });
		// A host may choose not to serve a ROM, but a release that lacks a script is of no use.
		if (!response.ok && isHashed(path)) throw new Error(`${path} is missing`);
		await keep(path, response);
	};
	await Promise.all(paths.map(fetchFile));
}
/** The release before this one stays, for tabs that are still running it and have yet to load a lazy chunk. */
async function dropOldReleases() {
	const others = (await caches.keys()).filter((name) => name.startsWith(prefix) && name !== current);
	await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
}
async function keep(path, response) {
	// Made anew, because a response that came by a redirect may not be given for a page.
	if (response.ok) await (await caches.open(current)).put(scope + path, new Response(response.body, response));
}
async function keptOrFetched(request, path) {
	const kept = await caches.match(scope + path);
	if (kept) return kept;
	const response = await fetch(request);
	keep(path, response.clone()).catch(() => {});
	return response;
}
async function keptThenChecked(event, path) {
	const kept = await caches.match(scope + path, { cacheName: current });
	if (!kept) return fetchedOrKept(event.request, path);
	event.waitUntil(check(event, path, kept.clone()).catch(() => {}));
	return kept;
}
async function check({ request, clientId, resultingClientId }, path, kept) {
	const deadline = Date.now() + PATIENCE_MS;
	const fetched = await fetch(request);
	if (!fetched.ok) return;
	const isPage = path === "index.html";
	if (!isPage) await keep(path, fetched.clone());
	// Some hosts add something of their own to a page each time, so only the names of its scripts are compared.
	const gist = (text) => isPage ? text.match(/app\/[\w.-]+/g)?.join() : text;
	if (gist(await fetched.text()) === gist(await kept.text())) return;
	isOutdated ||= isPage;
	// Any later, and the visitor may have begun to play.
	if (Date.now() < deadline) (await self.clients.get(resultingClientId || clientId))?.postMessage("outdated");
}
async function fetchedOrKept(request, path) {
	const fetched = fetch(request).then((response) => {
		// The host edits this one between releases.
		if (path === "settings.js") keep(path, response.clone()).catch(() => {});
		return response;
	});
	const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, null));
	const response = await Promise.race([fetched.catch(() => null), tooLate]);
	if (response && response.status < 500) return response;
	return await caches.match(scope + path, { cacheName: current }) ?? fetched;
}

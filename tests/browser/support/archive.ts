// A stand-in for archive.org. Downloads redirect to a storage host; a raw zip has no CORS header; listings and members
// have one, and are chunked, so they have no Content-Length.

import { createHash } from "node:crypto";
import { zipSync } from "fflate";

export const ITEM = "timex-sinclair-software-archive";
export const STORAGE_HOST = "ia601601.us.archive.org";

/** How the storage host (or, for the file list, archive.org itself) misbehaves. */
export interface Fault {
  /** Answer with this status and an HTML page. 200 gives a web page in place of the file. */
  status?: number;
  /** False leaves out the CORS header, which hides the answer from the page. */
  cors?: boolean;
  retryAfter?: number;
  /** "stall" sends half and falls silent until `release()`; "cut" sends half and hangs up. */
  body?: "empty" | "stall" | "cut";
  /** Only requests whose decoded path matches. */
  only?: RegExp;
  /** Only this many requests. */
  times?: number;
}

const CORS = { "Access-Control-Allow-Origin": "*" };
const HTML = { "Content-Type": "text/html; charset=UTF-8" };
const bytesOf = (data) => Buffer.from(data);
const escapeHtml = (text) => text.replace(/[&<>"]/g, (char) => `&#${char.charCodeAt(0)};`);
const encodeName = (name) => encodeURIComponent(name).replaceAll("(", "%28").replaceAll(")", "%29");

export class Archive {
  /** The decoded path of each request that archive.org itself received, in order. */
  requests: string[] = [];
  /** Which spelling of the slashes in a member's path is unpacked. */
  slashes: "real" | "escaped" = "real";
  #files = new Map();
  #fault: Fault | null = null;
  #stalled = [];

  /** Adds or replaces a zip, and gives its download URL as the archive's pages do. */
  addZip(name: string, members: Record<string, Uint8Array | string>, item = ITEM) {
    const entries = Object.entries(members).map(([path, data]) => [path, bytesOf(data)]);
    const url = this.addFile(name, zipSync(Object.fromEntries(entries)), item);
    this.#files.get(`${item}/${name}`).members = new Map(entries);
    return url;
  }

  addFile(name: string, data: Uint8Array | string, item = ITEM) {
    this.#files.set(`${item}/${name}`, { item, name, bytes: bytesOf(data) });
    return `https://archive.org/download/${item}/${name.split("/").map(encodeName).join("/")}`;
  }

  remove(name: string, item = ITEM) {
    this.#files.delete(`${item}/${name}`);
  }

  /** Switches a fault on, or off with null. */
  fail(fault: Fault | null) {
    this.#fault = fault && { ...fault };
  }

  /** Lets stalled answers finish. */
  release() {
    for (const finish of this.#stalled.splice(0)) finish();
  }

  /** archive.org itself. */
  front(request, response, storageOrigin: string) {
    const path = request.url.split("?")[0];
    this.requests.push(decodeURIComponent(path));
    const [, route, item, rest = ""] = /^\/(\w+)\/([^/]+)\/?(.*)$/.exec(path) ?? [];
    if (route === "metadata") return this.#send(response, path, 200, CORS, this.#fileList(item));
    if (route === "cors") return this.#sendFile(response, `${item}/${rest}`, CORS);
    if (route !== "download") return this.#notFound(response, path);
    const [, zip, member] = /^(.+?\.zip)\/(.*)$/i.exec(rest) ?? [];
    const location = zip
      ? `/view_archive.php?${new URLSearchParams({ archive: `${item}/${zip}`, file: member })}`
      : `/items/${item}/${rest}`;
    response.writeHead(302, { ...CORS, Location: storageOrigin + location }).end();
  }

  /** The storage host. */
  storage(request, response) {
    const { pathname, searchParams } = new URL(request.url, "https://storage");
    if (pathname.startsWith("/items/")) return this.#sendFile(response, pathname.slice("/items/".length), {});
    const [zipPath, member] = [searchParams.get("archive") ?? "", searchParams.get("file") ?? ""];
    const path = `${zipPath}/${member}`;
    const zip = this.#files.get(decodeURIComponent(zipPath));
    if (zip?.members && !member) return this.#send(response, path, 200, { ...CORS, ...HTML }, listing(zip));
    const bytes = zip?.members?.get(decodeURIComponent(member));
    const misspelt = (this.slashes === "real" ? /%2F/i : /\//).test(member);
    return bytes && !misspelt ? this.#send(response, path, 200, CORS, bytes) : this.#notFound(response, path);
  }

  #fileList(item) {
    const result = [...this.#files.values()]
      .filter((file) => file.item === item)
      .map(({ name, bytes }) => ({
        name,
        source: "original",
        format: name.endsWith(".zip") ? "ZIP" : "Unknown",
        size: String(bytes.length),
        mtime: "1699351200",
        md5: createHash("md5").update(bytes).digest("hex"),
      }));
    return JSON.stringify(result.length ? { result } : {});
  }

  #sendFile(response, path, headers) {
    const bytes = this.#files.get(decodeURIComponent(path))?.bytes;
    if (!bytes) return this.#notFound(response, path);
    this.#send(response, path, 200, { ...headers, "Content-Length": bytes.length }, bytes);
  }

  #notFound(response, path) {
    this.#send(response, path, 404, { ...CORS, ...HTML }, errorPage(404));
  }

  #send(response, path, status, usualHeaders, data) {
    const fault = this.#takeFault(decodeURIComponent(path));
    const headers = fault.status ? { ...CORS, ...HTML } : { ...usualHeaders };
    if (fault.cors === false) delete headers["Access-Control-Allow-Origin"];
    if (fault.retryAfter) {
      Object.assign(headers, { "Retry-After": fault.retryAfter, "Access-Control-Expose-Headers": "Retry-After" });
    }
    const body = bytesOf(fault.status ? errorPage(fault.status) : fault.body === "empty" ? "" : data);
    const half = body.length >> 1;
    const finish = () => response.end(body.subarray(half));
    response.writeHead(fault.status ?? status, headers).write(body.subarray(0, half), () => {
      if (fault.body === "cut") response.socket.end();
    });
    if (fault.body === "stall") this.#stalled.push(finish);
    else if (fault.body !== "cut") finish();
  }

  #takeFault(path): Fault {
    const fault = this.#fault;
    if (!fault || fault.times === 0 || fault.only?.test(path) === false) return {};
    if (fault.times) fault.times--;
    return fault;
  }
}

function errorPage(status) {
  return `<!DOCTYPE html><html><head><title>Error ${status}</title></head><body>Item not available</body></html>`;
}

/** As the real page has it: cells are not closed, and links are scheme-relative. */
function listing({ item, name, members }) {
  const rows = [...members].map(
    ([path, bytes]) =>
      `<tr><td><a href="//archive.org/download/${item}/${encodeName(name)}/${encodeName(path)}">${escapeHtml(path)}</a>` +
      `<td><td>2023-11-07 10:00<td id="size">${bytes.length}</tr>`,
  );
  return `<!DOCTYPE html><html><body><table class="archext"><caption>listing of ${escapeHtml(name)}</caption>
<tr><th>file<th>as jpg<th>timestamp<th>size</tr>
${rows.join("\n")}
</table></body></html>`;
}

// The loopback servers of a browser test: our site, someone else's pages, and the stand-in for archive.org.

import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { extname, join } from "node:path";
import { generate } from "selfsigned";
import { root } from "../../../scripts/lib/project.mjs";
import { listen, pathOf, sendFile } from "../../../scripts/lib/static.mjs";
import { Archive, STORAGE_HOST } from "./archive.ts";

export const siteFolder = process.env.TSPLAY_SITE ?? join(root, "dist");

/** Every test runs the site under this policy. */
const SITE_CSP =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src http: https:; " +
  "worker-src 'self' blob:; img-src http: https: blob: data:; object-src 'none'; base-uri 'none'";
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".wasm": "application/wasm",
};

/** An origin that serves a folder, if it has one, and whatever a test puts in front of that. */
export class Origin {
  /** Ends in a slash. */
  url = "";
  /** The path of each request, from `url` on. */
  requests: string[] = [];
  folder: string | null = null;
  /** Hangs up on every request, as if there were no network. */
  down = false;
  /** Sends half of each file whose path matches, and hangs up. */
  cut: RegExp | null = null;
  /** Asked about each request. It may keep the answer waiting, and may give a status to fail with. */
  hinder: ((path: string) => Promise<number | undefined> | number | undefined) | null = null;
  #answers = new Map();

  constructor(
    readonly base: string,
    readonly headers = {},
  ) {}

  /** Serves `body` at `path`, or a 404 for null, and gives its address. */
  put(path: string, body: string | Uint8Array | null, headers = {}) {
    this.#answers.set(path, { body, headers });
    return this.url + path;
  }

  /** Keeps back the answers to the paths that match, until what it gives is called. */
  hold(pattern: RegExp) {
    const before = this.hinder;
    let release: () => void;
    const released = new Promise<undefined>((resolve) => {
      release = () => resolve(undefined);
    });
    this.hinder = (path) => (pattern.test(path) ? released : before?.(path));
    return release;
  }

  async answer(request, response) {
    if (this.down) return request.socket.destroy();
    if (!pathOf(request).startsWith(this.base)) return response.writeHead(404).end();
    const path = pathOf(request).slice(this.base.length);
    this.requests.push(path);
    for (const [name, value] of Object.entries(this.headers)) response.setHeader(name, value);
    const status = this.hinder && (await this.hinder(path));
    if (status) return response.writeHead(status, { "Content-Type": TYPES[".html"] }).end("<h1>Not now</h1>");
    if (this.cut?.test(path)) {
      const bytes = readFileSync(join(this.folder, path));
      response.writeHead(200, { "Content-Type": TYPES[extname(path)], "Content-Length": bytes.length });
      return response.write(bytes.subarray(0, bytes.length >> 1), () => request.socket.end());
    }
    const { body, headers } = this.#answers.get(decodeURIComponent(path)) ?? {};
    if (body === undefined && this.folder) return sendFile(this.folder, `/${path}`, request, response);
    const type = TYPES[extname(path || "index.html")] ?? "application/octet-stream";
    response.writeHead(body === null || body === undefined ? 404 : 200, { "Content-Type": type, ...headers }).end(body);
  }
}

export type Origins = Awaited<ReturnType<typeof startOrigins>>;

export async function startOrigins() {
  const { private: key, cert } = await generate([{ name: "commonName", value: "archive.org" }], { keyType: "ec" });
  let now: { site: Origin; host: Origin; archive: Archive };
  const servers = [
    createServer((request, response) => now.site.answer(request, response)),
    createServer((request, response) => now.host.answer(request, response)),
    createSecureServer({ key, cert }, (request, response) =>
      now.archive.front(request, response, `https://${STORAGE_HOST}`),
    ),
    createSecureServer({ key, cert }, (request, response) => now.archive.storage(request, response)),
    createServer((request, response) => now.archive.front(request, response, `http://127.0.0.1:${ports[5]}`)),
    createServer((request, response) => now.archive.storage(request, response)),
  ];
  const ports = await Promise.all(servers.map((server) => listen(server)));
  const hangUp = () => {
    for (const server of servers) server.closeAllConnections();
  };

  return {
    /** For Chromium: the archive's names lead to the stand-in, and no other name leads anywhere. */
    resolverRules:
      `MAP archive.org 127.0.0.1:${ports[2]}, MAP www.archive.org 127.0.0.1:${ports[2]}, ` +
      `MAP ${STORAGE_HOST} 127.0.0.1:${ports[3]}, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
    /** The stand-in again, over plain HTTP, to be named as a mirror. */
    mirrorUrl: `http://127.0.0.1:${ports[4]}`,

    /** Forgets what the last test did. The site is in a sub-folder, and the host is another site altogether. */
    reset() {
      hangUp();
      const site = new Origin("/some/folder/", { "Content-Security-Policy": SITE_CSP });
      site.url = `http://127.0.0.1:${ports[0]}${site.base}`;
      site.folder = siteFolder;
      const host = new Origin("/");
      host.url = `http://localhost:${ports[1]}/`;
      now = { site, host, archive: new Archive() };
      return now;
    },

    close() {
      hangUp();
      for (const server of servers) server.close();
    },
  };
}

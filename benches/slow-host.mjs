// A static host like GitHub Pages, with HTTP/2, gzip and ETags, behind a slow line. The line is slowed here because
// Chromium's own throttling does not reach workers.

import { createHash, X509Certificate } from "node:crypto";
import { readFileSync } from "node:fs";
import { createSecureServer } from "node:http2";
import { connect, createServer } from "node:net";
import { extname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { contentType } from "mime-types";
import { generate } from "selfsigned";
import { filesIn, sha256 } from "../scripts/lib/project.mjs";
import { listen, pathOf } from "../scripts/lib/static.mjs";

const BYTES_A_MILLISECOND = 1600 / 8;
const ROUND_TRIP_MS = 150;
const TURN_BYTES = 4000;

/** Passes bytes on half a round trip later, and none before `openAt`. */
function delay(from, to, openAt) {
  let sent = Promise.resolve();
  from.on("data", (bytes) => {
    const due = Math.max(openAt, performance.now()) + ROUND_TRIP_MS / 2;
    sent = sent.then(() => sleepUntil(due)).then(() => to.write(bytes));
  });
  from.on("error", () => {}).on("close", () => to.destroy());
}

const sleepUntil = (time) => time > performance.now() && sleep(time - performance.now());

export async function startSlowHost() {
  const { private: key, cert } = await generate([{ name: "commonName", value: "localhost" }], {
    keyType: "ec",
    extensions: [{ name: "subjectAltName", altNames: [{ type: 2, value: "localhost" }] }],
  });
  const files = new Map();
  const sockets = new Set();
  let [maxAge, lineFreeAt] = [0, 0];

  /** Responses take turns on the line, as they do under Chromium's throttling. */
  async function send(bytes, response) {
    for (let start = 0; start < bytes.length && !response.stream.destroyed; start += TURN_BYTES) {
      const part = bytes.subarray(start, start + TURN_BYTES);
      // A timer that fires a little late must not cost the line that time.
      lineFreeAt = Math.max(lineFreeAt, performance.now() - 3) + part.length / BYTES_A_MILLISECOND;
      await sleepUntil(lineFreeAt);
      response.write(part);
    }
    response.end();
  }

  const server = createSecureServer({ key, cert }, (request, response) => {
    const path = decodeURIComponent(pathOf(request)).replace(/\/$/, "/index.html");
    const file = files.get(path);
    if (!file) return response.writeHead(404).end();
    file.gzipped ??= gzipSync(file.bytes, { level: 9 });
    const headers = { ETag: file.tag, "Cache-Control": `max-age=${maxAge}` };
    if (request.headers["if-none-match"] === file.tag) return response.writeHead(304, headers).end();
    const type = contentType(extname(path)) || "application/octet-stream";
    send(file.gzipped, response.writeHead(200, { ...headers, "Content-Type": type, "Content-Encoding": "gzip" }));
  });
  const inner = await listen(server);
  const line = createServer({ noDelay: true }, (near) => {
    const far = connect({ port: inner, host: "127.0.0.1", noDelay: true });
    // TCP's own handshake takes a round trip.
    delay(near, far, performance.now() + ROUND_TRIP_MS);
    delay(far, near, 0);
    sockets.add(near);
  });
  const url = `https://localhost:${await listen(line)}/`;
  const publicKey = new X509Certificate(cert).publicKey.export({ type: "spki", format: "der" });

  const put = (path, bytes) => files.set(`/${path}`, { bytes, tag: `"${sha256(bytes)}"` });
  const hangUp = () => {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  return {
    url,
    /** Chromium caches nothing from a site whose certificate it has only been told to overlook. */
    trustFlag: `--ignore-certificate-errors-spki-list=${createHash("sha256").update(publicKey).digest("base64")}`,
    put,
    putFolder(path, folder) {
      for (const name of filesIn(folder)) put(`${path}/${name}`, readFileSync(join(folder, name)));
    },
    /** For how long a browser may use what it is sent from now on without asking again. */
    setMaxAge(seconds) {
      maxAge = seconds;
    },
    hangUp,
    close() {
      hangUp();
      line.close();
      server.close();
    },
  };
}

// A static file server for one folder, on loopback.

import { once } from "node:events";
import { realpath } from "node:fs/promises";
import { join, sep } from "node:path";
import send from "send";

/** Answers a request with the file at `path` (percent-encoded) in `folder`. */
export async function sendFile(folder, path, request, response) {
  if (request.method !== "GET" && request.method !== "HEAD") return response.writeHead(405).end();
  // Other origins may use the element, whose scripts, wasm and ROMs then need CORS.
  response.setHeader("Access-Control-Allow-Origin", "*");
  response.setHeader("Cache-Control", "no-cache");
  response.setHeader("X-Content-Type-Options", "nosniff");
  if (await isInside(folder, path).catch(() => false)) send(request, path, { root: folder }).pipe(response);
  else response.writeHead(404).end("Not found");
}

/** `send` would follow a symbolic link out of the folder. */
async function isInside(folder, path) {
  const file = await realpath(join(folder, decodeURIComponent(path)));
  return (file + sep).startsWith((await realpath(folder)) + sep);
}

export const pathOf = (request) => request.url.split("?")[0];

/** Listens on 127.0.0.1 alone, and gives the port. Port 0 takes any free one. */
export async function listen(server, port = 0) {
  await once(server.listen(port, "127.0.0.1"), "listening");
  return server.address().port;
}

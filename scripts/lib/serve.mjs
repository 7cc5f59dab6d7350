import { createServer } from "node:http";
import { Failure } from "./project.mjs";
import { listen, pathOf, sendFile } from "./static.mjs";

/** Serves a built site on port 8068 or `PORT`, and prints its address. */
export async function serve(folder) {
  const wanted = process.env.PORT || "8068";
  const server = createServer((request, response) => sendFile(folder, pathOf(request), request, response));
  const port = await listen(server, Number(wanted)).catch((error) => {
    const cause = error.code === "EADDRINUSE" ? "is in use" : `cannot be used (${error.code})`;
    throw new Failure(`port ${wanted} ${cause}; set PORT to another`);
  });
  console.log(`TSPlay is at http://127.0.0.1:${port}/`);
}

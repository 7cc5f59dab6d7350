import { createServer } from "node:http";
import { Failure } from "./project.mjs";
import { listen, pathOf, sendFile } from "./static.mjs";

/** Serves a built site on port 8068 or `PORT`, and prints its address. `roms` maps names to images that it lacks. */
export async function serve(folder, roms = new Map()) {
  const wanted = process.env.PORT || "8068";
  const server = createServer((request, response) => {
    const rom = roms.get(/^\/roms\/(.*)/.exec(pathOf(request))?.[1]);
    if (rom) response.writeHead(200, { "Access-Control-Allow-Origin": "*" }).end(rom);
    else sendFile(folder, pathOf(request), request, response);
  });
  const port = await listen(server, Number(wanted)).catch((error) => {
    const cause = error.code === "EADDRINUSE" ? "is in use" : `cannot be used (${error.code})`;
    throw new Failure(`port ${wanted} ${cause}; set PORT to another`);
  });
  console.log(`TSPlay is at http://127.0.0.1:${port}/`);
}

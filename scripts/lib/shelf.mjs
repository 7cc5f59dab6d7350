// Our own programs as the site serves them, made by the wasm core under node so that no native build is needed.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PNG } from "pngjs";
import { loadCore, openFile } from "./node-core.mjs";
import { filesIn, root, say, unlessFresh } from "./project.mjs";
import { WASM } from "./wasm.mjs";

const DEFAULT_SECONDS = 5;

/** Makes build/shelf/: shelf.json, and for each program of ours its source, its tape and, given its ROM, a picture. */
export function buildShelf() {
  const folder = join(root, "build/shelf");
  const inputs = ["tapes", "roms"].flatMap((each) => filesIn(join(root, each)).map((path) => `${each}/${path}`));
  return unlessFresh(folder, [...Object.values(WASM), "scripts/lib/shelf.mjs", ...inputs], async () => {
    say("making the shelf's tapes and pictures");
    const core = await loadCore();
    const write = (name, contents) => writeFileSync(join(folder, name), contents);
    const shelf = JSON.parse(readFileSync(join(root, "tapes/shelf.json"), "utf8"));

    for (const entry of shelf.filter(({ source }) => source)) {
      const listing = readFileSync(join(root, "tapes", entry.source), "utf8");
      const format = entry.machine === "ts1000" ? "p" : "tap";
      // A tape starts with a smaller download than a listing does, and its file's name is the title shown.
      const file = `${entry.title}.${format}`;
      const tape = core.makeTape(listing, entry.name, format, entry.machine);
      entry.link = `?url=tapes/${encodeURIComponent(file)}`;
      write(entry.source, listing);
      write(file, tape);
      try {
        write(`${entry.name}.png`, toPng(picture(openFile(core, tape, { name: file }), entry)));
      } catch (error) {
        if (error.code !== "missing-rom") throw error;
      }
    }
    const probe = readFileSync(join(root, "tapes/probe.bas"), "utf8");
    for (const format of ["tap", "wav"]) write(`probe.${format}`, core.makeTape(probe, "probe", format, "ts2068"));
    write("probe.json", readFileSync(join(root, "tapes/probe.json")));
    write("shelf.json", JSON.stringify(shelf));
  });
}

function picture(emulator, { posterKeys = "", posterSeconds = DEFAULT_SECONDS }) {
  emulator.typeKeys(posterKeys);
  emulator.runSeconds(posterSeconds);
  return emulator.frame();
}

/** The core's pixels are half as wide as they are high, so each row is written twice. */
function toPng({ data, width, height }) {
  const png = new PNG({ width, height: height * 2 });
  const rowBytes = width * 4;
  for (let y = 0; y < png.height; y++) {
    png.data.set(data.subarray((y >> 1) * rowBytes, ((y >> 1) + 1) * rowBytes), y * rowBytes);
  }
  return PNG.sync.write(png, { colorType: 2 });
}

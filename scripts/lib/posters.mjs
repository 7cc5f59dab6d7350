// The shelf's pictures, taken by running each of our programs on the wasm core under node.

import { readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { pathToFileURL } from "node:url";
import * as esbuild from "esbuild";
import { PNG } from "pngjs";
import { filesIn, root, say, unlessFresh } from "./project.mjs";
import { romsInFolders } from "./roms.mjs";

const WASM = ["build/pkg/tsplay_bg.wasm", "build/pkg/tsplay_tools.wasm"];
const REFRESH_MS = 1000 / 60;
const DEFAULT_SECONDS = 5;

/** The one thing that the core wants of a browser. */
class ImageData {
  constructor(data, width) {
    Object.assign(this, { data, width, height: data.length / 4 / width });
  }
}

/** Makes build/posters/NAME.png for each program of ours on the shelf whose ROM is at hand. */
export function takePosters() {
  const folder = join(root, "build/posters");
  const inputs = ["tapes", "roms"].flatMap((each) => filesIn(join(root, each)).map((path) => `${each}/${path}`));
  return unlessFresh(folder, [...WASM, "scripts/lib/posters.mjs", ...inputs], async () => {
    say("taking the shelf's pictures");
    const core = await loadCore(join(folder, "core.mjs"));
    const roms = romsInFolders([join(root, "roms")]);
    const shelf = JSON.parse(readFileSync(join(root, "tapes/shelf.json"), "utf8"));
    for (const entry of shelf.filter(({ source }) => source)) {
      try {
        writeFileSync(join(folder, `${entry.name}.png`), toPng(await picture(core, roms, entry)));
      } catch (error) {
        if (error.code !== "missing-rom") throw error;
      }
    }
  });
}

/** The shell's `Core`, under node. `outfile` is where its script is put. */
export async function loadCore(outfile) {
  globalThis.ImageData ??= ImageData;
  await esbuild.build({ entryPoints: [join(root, "www/core/core.ts")], bundle: true, format: "esm", outfile });
  const { createCore } = await import(pathToFileURL(outfile).href);
  return createCore(...WASM.map((path) => `data:application/wasm;base64,${readFileSync(join(root, path), "base64")}`));
}

/** As `tsplay run --keys --seconds` would take it. */
async function picture(core, roms, { source, machine, posterKeys = "", posterSeconds = DEFAULT_SECONDS }) {
  const name = basename(source);
  const host = { fetchRom: async (rom) => roms.get(rom) ?? null };
  await core.open(readFileSync(join(root, "tapes", name)), { name, machine }, host);
  core.resetPace();
  core.type(posterKeys);
  for (let ms = 0; ms < posterSeconds * 1000; ms += REFRESH_MS) core.tick(ms, 0, 0);
  return core.frame();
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

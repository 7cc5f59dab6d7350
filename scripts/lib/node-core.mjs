// The wasm core under node, for the shelf, tests and benchmarks.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "./project.mjs";
import { romsInFolders } from "./roms.mjs";

/** The one thing that the core wants of a browser. */
class ImageData {
  constructor(data, width) {
    Object.assign(this, { data, width, height: data.length / 4 / width });
  }
}

let instanceCount = 0;
let roms;

/** A new instance of a build: all that wasm-pack's script exports. */
export async function loadCore({ build = "full" } = {}) {
  globalThis.ImageData ??= ImageData;
  const folder = join(root, "build/pkg", build);
  const core = await import(`${pathToFileURL(join(folder, "tsplay.js"))}?${instanceCount++}`);
  core.initSync({ module: readFileSync(join(folder, "tsplay_bg.wasm")) });
  return core;
}

/** Runs a job to its end, with the ROMs in roms/, and gives its outputs. */
export function runJob(core, order, input) {
  roms ??= romsInFolders([join(root, "roms")]);
  const job = new core.Job(order, input);
  const outputs = [];
  for (;;) {
    const step = job.step();
    for (let output = job.take(); output; output = job.take()) outputs.push(output);
    if (step.kind === "needs") job.supply(step.what === "rom" ? roms.get(step.key) : undefined);
    if (step.kind === "done") return outputs;
  }
}

/** Starts a file as the site would, and gives the emulator that is playing it. */
export function openFile(core, bytes, options = {}) {
  const [game] = runJob(core, { open: options }, bytes);
  const emulator = new core.Emulator();
  emulator.play(game, 0);
  return emulator;
}

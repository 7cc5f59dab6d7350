// The shipped wasm under node, beside its peers.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { loadCore, openFile } from "../scripts/lib/node-core.mjs";
import { root, run, say, TO_STDERR, userCache } from "../scripts/lib/project.mjs";
import { installWasmTools } from "../scripts/lib/tools.mjs";
import { median, megahertz, race, ratio, row } from "./measure.mjs";
import { BUSY_BASIC, BUSY_TS1000, EVERY_CELL, EVERY_LINE, listingOf } from "./programs.mjs";

const FRAMES = 600;
/** Long enough for each program to have drawn its picture and reached its loop. */
const LEAD_IN_FRAMES = 1500;
const CLOCKS = { ts2068: 3_528_000, spectrum: 3_528_000, ts1000: 3_250_000 };
const ZEXDOC = join(root, "../shared/suites/zex/zexdoc.com");

export async function buildPeers() {
  say("compiling the peers to WebAssembly");
  await installWasmTools();
  const folder = join(root, "build/bench/peers");
  const options = ["--target", "web", "--mode", "no-install", "--no-opt", "--no-pack", "--out-dir", folder];
  const env = { ...process.env, CARGO_TARGET_DIR: join(userCache, "peers") };
  run("wasm-pack", ["--quiet", "build", "benches/peers", ...options], { ...TO_STDERR, env });
  const peers = await import(pathToFileURL(join(folder, "tsplay_peers.js")).href);
  peers.initSync({ module: readFileSync(join(folder, "tsplay_peers_bg.wasm")) });
  return peers;
}

/** Runs frames as the page does: a tick, the picture if it is new, the sound and the news. Rewind is on. */
async function ours(listing, machine) {
  // The small build, as in a first play.
  const tape = (await loadCore()).makeTape(listing, "bench", machine === "ts1000" ? "p" : "tap", machine);
  const emulator = openFile(await loadCore({ build: machine }), tape, { machine });
  emulator.setAudio(48_000, false);
  let now = 0;
  const play = (frames = FRAMES) => {
    const start = emulator.view().seconds;
    for (let frame = 0; frame < frames; frame++) {
      now += 1000 / 60;
      emulator.tick(now, 0, 0);
      if (emulator.paint()) emulator.picture();
      emulator.takeAudio();
      emulator.update();
    }
    return (emulator.view().seconds - start) * CLOCKS[machine];
  };
  play(LEAD_IN_FRAMES);
  const { status, words } = emulator.view();
  if (status !== "running") throw new Error(`The program is not running: ${words}`);
  return Object.assign(play, { emulator });
}

function rustzx(peers, tape) {
  const spectrum = new peers.Spectrum(tape);
  const play = (frames = FRAMES) => {
    let tstates = 0;
    for (let frame = 0; frame < frames; frame++) tstates += spectrum.frame();
    return tstates;
  };
  play(LEAD_IN_FRAMES);
  const before = spectrum.picture_hash();
  play(33);
  if (spectrum.picture_hash() === before) throw new Error("rustzx-core is not running the program.");
  return play;
}

export async function machines(peers) {
  const works = [
    ["2068, busy BASIC", BUSY_BASIC, "5x"],
    ["The same, every line changing, three tones", EVERY_LINE, "4x"],
    ["Machine code changing every pixel, tones", EVERY_CELL, "6x"],
  ];
  for (const [name, listing, target] of works) {
    const tape = (await loadCore()).makeTape(listing, "bench", "tap", "spectrum");
    const [our, their] = race([await ours(listing, "ts2068"), rustzx(peers, tape)], 21);
    row(name, megahertz(our), `rustzx-core ${megahertz(their)}`, ratio(our, their), target);
  }
  try {
    const [ts1000, ts2068] = race([await ours(BUSY_TS1000, "ts1000"), await ours(BUSY_BASIC, "ts2068")]);
    row(
      "TS1000, busy BASIC in SLOW",
      megahertz(ts1000),
      `our 2068 ${megahertz(ts2068)}`,
      ratio(ts1000, ts2068),
      "0.5x",
    );
  } catch (error) {
    if (error.code !== "missing-rom") throw error;
    row("TS1000", `skipped: ${error.message}`);
  }
}

export async function rewind() {
  const [on, off] = [await ours(BUSY_BASIC, "ts2068"), await ours(BUSY_BASIC, "ts2068")];
  off.emulator.setPreferences({ speed: 1, reducedMotion: false, keywordEntry: false, skipWaits: false, rewind: false });
  const [kept, without] = race([on, off], 41);
  row("2068 with rewind", megahertz(kept), `without it ${megahertz(without)}`, ratio(kept, without), "0.95x");
}

export async function memory() {
  const play = await ours(EVERY_LINE, "ts2068");
  const after = (minutes) => {
    play(minutes * 3600);
    return `${(play.emulator.frame().data.buffer.byteLength / 2 ** 20).toFixed(1)} MB`;
  };
  const [early, late] = [after(2), after(58)];
  row("Wasm memory after an emulated hour", late, `after 2 minutes ${early}`, "", "32 MB, and flat");
}

export function processors(peers) {
  if (!existsSync(ZEXDOC)) return row("Z80 alone", "skipped: it needs ../shared/suites/zex/zexdoc.com");
  const cpus = [peers.OurZ80, peers.TheirZ80].map((Cpu) => new Cpu(readFileSync(ZEXDOC)));
  const slices = (cpu) => () => Array.from({ length: 200 }, () => cpu.run(1_000_000)).reduce((sum, run) => sum + run);
  const [our, their] = race(cpus.map(slices));
  row("Z80 alone, the start of zexdoc", megahertz(our), `z80 crate ${megahertz(their)}`, ratio(our, their), "1.3x");
}

export async function listings() {
  const core = await loadCore();
  const compile = (text) => () => Number(Boolean(core.checkListing(text, "ts2068")));
  const [small, large] = race([listingOf(40_000), listingOf(400_000)].map(compile), 21);
  const milliseconds = (rates) => `${(1 / median(rates)).toFixed(1)} ms`;
  row(
    "Compiling a 40 KB listing",
    milliseconds(small),
    `400 KB ${milliseconds(large)}`,
    ratio(small, large),
    "16 ms, 10x",
  );
}

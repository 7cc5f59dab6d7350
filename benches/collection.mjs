// `tsplay check`: beside Fuse, and on a large collection beside a small one.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { loadCore } from "../scripts/lib/node-core.mjs";
import { Failure, filesIn, findOnPath, output, root, run, TO_STDERR } from "../scripts/lib/project.mjs";
import { median, race, ratio, row } from "./measure.mjs";

const CORPUS = join(root, "../shared/corpus/ts2068");
const ROMS = join(root, "roms");
const FRAMES_A_SECOND = 3_528_000 / (262 * 224);
const BOOT_SECONDS = 1.8;
const ROUNDS = 3;
const QUIET = { stdio: "ignore" };

/** No sound and no limit on speed. Like `check`, it paints about once in an emulated second. */
const FUSE_OPTIONS = "--machine ts2068 --no-sound --speed 1000000 --rate 60 --auto-load --no-statusbar".split(" ");
const FUSE_PATIENCE_MS = 60_000;

const duration = (rates) => `${(1 / median(rates) / 1000).toFixed(2)} s`;

/** The command line: the one that TSPLAY_BIN names, or a release build. */
export function commandLine() {
  if (process.env.TSPLAY_BIN) return resolve(process.env.TSPLAY_BIN);
  run("cargo", ["build", "--release", "--quiet"], TO_STDERR);
  return resolve(root, process.env.CARGO_TARGET_DIR ?? "target", "release/tsplay");
}

export async function inScratch(work) {
  const folder = mkdtempSync(join(tmpdir(), "tsplay-bench-"));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * Runs `check` into a new folder, so that nothing is skipped as unchanged. Gives a way to read the report.
 * Playtesting has a benchmark of its own.
 */
function check([program, ...lead], folder, args) {
  const out = mkdtempSync(join(folder, "report-"));
  run(program, [...lead, "check", "--roms", ROMS, "--out", out, "--effort", "0", ...args], QUIET);
  return () => JSON.parse(readFileSync(join(out, "report.json"), "utf8"));
}

/** Gives a function that turns a listing into a tape which starts itself. */
export async function tapeMaker() {
  const core = await loadCore();
  return (listing, name = "bench", machine = "ts2068") => core.makeTape(listing, name, "tap", machine);
}

/** Fuse finds its ROMs, and keeps its settings, in `folder`. */
function fuseIn(folder) {
  for (const n of [0, 1]) copyFileSync(join(ROMS, `ts2068-${n}.rom`), join(folder, `tc2068-${n}.rom`));
  const env = { ...process.env, HOME: folder, XDG_CONFIG_HOME: folder, SDL_VIDEODRIVER: "dummy" };
  return { ...QUIET, cwd: folder, env, timeout: FUSE_PATIENCE_MS, killSignal: "SIGKILL" };
}

/** Options that make Fuse's debugger do each list of commands at its emulated second. */
function atSeconds(...events) {
  const lines = events.flatMap(([second, ...commands], place) => [
    `break time 0 if spectrum:frames == ${Math.round(second * FRAMES_A_SECOND)}`,
    `commands ${place + 1}`,
    ...commands,
    "end",
  ]);
  return ["--debugger-command", lines.join("\n")];
}

/** Boots, loads, and runs for as long as `check` did, with ENTER put in LAST_K where `check` pressed it. */
function runInFuse(fuse, { file, keys }, seconds) {
  const first = BOOT_SECONDS + seconds;
  const enter = [first, "set 23560 13", "set 23611 ([23611] | 32)", "continue"];
  const script = keys ? atSeconds(enter, [first + seconds, "exit 0"]) : atSeconds([first, "exit 0"]);
  run("fuse-sdl", [...FUSE_OPTIONS, ...script, file], fuse);
}

/**
 * Only its debugger can stop Fuse at a given frame, and a breakpoint slows it. This gives the factor in each round,
 * from a program that tells of its own end on the printer.
 */
async function costOfDebugger(fuse) {
  const [tape, printout] = ["cost.tap", "printout.txt"].map((name) => join(fuse.cwd, name));
  const listing = '10 FOR i=1 TO 3000: PRINT AT 0,0;SIN i: NEXT i: LPRINT "done"';
  writeFileSync(tape, (await tapeMaker())(listing));
  const time = async (script) => {
    writeFileSync(printout, "");
    const start = performance.now();
    const printer = ["--printer", "--zxprinter", "--textfile", printout];
    const child = spawn("fuse-sdl", [...FUSE_OPTIONS, ...printer, ...script, tape], fuse);
    while (!readFileSync(printout, "latin1").includes("done")) {
      if (child.exitCode !== null || child.signalCode) throw new Failure("Fuse did not load and run a tape");
      await sleep(2);
    }
    const taken = performance.now() - start;
    child.kill("SIGKILL");
    await once(child, "exit");
    return taken;
  };
  const factors = [];
  for (let round = 0; round < ROUNDS; round++)
    factors.push((await time(atSeconds([86_400, "exit 0"]))) / (await time([])));
  return factors;
}

/** Fuse runs only the first program of a tape, and types nothing but LOAD "". These are the rows of which that is all. */
function comparable(rows) {
  const isAlone = ({ file }) => rows.filter((other) => other.file === file).length === 1;
  return rows.filter((each) => isAlone(each) && each.machine === "ts2068" && each.start?.length === 1);
}

export async function fuse() {
  const name = "check on one core";
  if (!findOnPath("fuse-sdl")) return row(name, "skipped: it needs fuse-sdl (Debian's fuse-emulator-sdl)");
  if (!existsSync(CORPUS)) return row(name, "skipped: it needs ../shared/corpus/ts2068");
  const tsplay = [commandLine()];
  await inScratch(async (folder) => {
    const peer = fuseIn(folder);
    const cost = median(await costOfDebugger(peer));
    const tapes = filesIn(CORPUS).filter((path) => /\.(tap|tzx)$/.test(path));
    const files = comparable(
      check(
        tsplay,
        folder,
        tapes.map((path) => join(CORPUS, path)),
      )(),
    ).map(({ file }) => file);
    for (const seconds of [5, 60]) {
      const ours = () => check(tsplay, folder, ["--jobs", "1", "--seconds", String(seconds), ...files]);
      const rows = ours()();
      const theirs = () => {
        for (const each of rows) runInFuse(peer, each, seconds);
        return 1;
      };
      const [our, their] = race([() => Number(Boolean(ours())), theirs], ROUNDS);
      const measure = `${name}, ${files.length} tapes, --seconds ${seconds}`;
      row(measure, duration(our), `Fuse ${duration(their)}`, ratio(our, their), "5x");
      const net = their.map((rate) => rate * cost);
      row("  With its debugger's cost taken out", "", `Fuse ${duration(net)}`, ratio(our, net));
    }
    row("  That cost", "", `${cost.toFixed(2)} times`);
  });
}

/** They differ in their bytes and in their pictures. One in three goes on drawing, one waits for a key, one stops. */
function smallProgram(n) {
  const ending = ["PLOT RND*255,RND*150: GO TO 20", "PAUSE 0: GO TO 20", "STOP"][n % 3];
  return `10 PRINT "Program ${n}": PLOT 0,0: DRAW ${n % 256},${n % 151}\n20 ${ending}`;
}

export async function scaling() {
  const name = "check on 2,000 files";
  if (!output("time", ["--version"])?.includes("GNU")) return row(name, "skipped: it needs GNU time");
  const [tsplay, makeTape] = [commandLine(), await tapeMaker()];
  await inScratch((folder) => {
    const peakFile = join(folder, "peak.txt");
    const collections = [2000, 200].map((count) => {
      const [tapes, peaks] = [join(folder, `tapes-${count}`), []];
      mkdirSync(tapes);
      for (let n = 0; n < count; n++) writeFileSync(join(tapes, `${n}.tap`), makeTape(smallProgram(n)));
      const work = () => {
        const rows = check(["time", "--format", "%M", "--output", peakFile, tsplay], folder, [tapes])();
        const ran = rows.filter(({ status }) => ["running", "waiting", "finished"].includes(status)).length;
        if (ran !== count) throw new Failure(`only ${ran} of ${count} programs ran`);
        peaks.push(Number(readFileSync(peakFile, "utf8")));
        return 1;
      };
      return { work, peaks };
    });
    const [large, small] = race(
      collections.map(({ work }) => work),
      ROUNDS,
    );
    row(`${name}, every core`, duration(large), `200 files ${duration(small)}`, ratio(small, large), "about 10x");
    const [most, least] = collections.map(({ peaks }) => peaks);
    const megabytes = (kibibytes) => `${(median(kibibytes) * 1024e-6).toFixed(1)} MB`;
    row("  Peak memory", megabytes(most), `200 files ${megabytes(least)}`, ratio(most, least), "about 1x");
  });
}

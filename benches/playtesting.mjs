// `tsplay playtest`: the planted faults that it finds beside random keys, and the time that a whole collection takes.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { text } from "node:stream/consumers";
import { crc32 } from "node:zlib";
import { filesIn, root, run, TO_STDERR } from "../scripts/lib/project.mjs";
import { support } from "./browser.mjs";
import { commandLine, inScratch } from "./collection.mjs";
import { row } from "./measure.mjs";

const FOLDERS = ["ts2068", "ts1000", "spectrum", "games"];
const FAULTS_IN_EACH = 4;
const ARCHIVE = 2300;
const BENCH = ["bench", "--quiet", "--bench", "playtests"];

/** The playtester was tuned only on the programs whose names have an even checksum. */
function programs(half) {
  const folders = FOLDERS.map((folder) => support.sharedPath(`corpus/${folder}`));
  const paths = folders.flatMap((folder) => filesIn(folder).map((name) => join(folder, name)));
  return paths.filter((path) => /\.(tap|p)$/.test(path) && crc32(basename(path)) % 2 === half);
}

/** Looks for the faults in some programs, and prints how many each finds. */
async function hunt(name, paths) {
  const how = [...BENCH, "--", support.romFolder, String(FAULTS_IN_EACH), ...paths];
  const lines = await text(spawn("cargo", how, { stdio: ["ignore", "pipe", "inherit"] }).stdout);
  const faults = lines
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  const count = (wanted) => faults.filter(wanted).length;
  const [ours, theirs] = [count((fault) => fault.cause), count((fault) => fault.byChance)];
  row(name, `${ours} of ${faults.length}`, `random keys ${theirs}`, `${(ours / theirs).toFixed(2)}x`, "2x");
  row("  put down to the program", String(count((fault) => fault.cause === "program")));
  row(
    "  found by only one of the two",
    String(count((it) => it.cause && !it.byChance)),
    String(count((it) => it.byChance && !it.cause)),
  );
}

export async function planted() {
  if (support.withoutShared) return row("Planted faults", `skipped: ${support.withoutShared}`);
  run("cargo", [...BENCH, "--no-run"], TO_STDERR);
  await Promise.all(
    ["tuned", "held out"].map((name, half) => hunt(`Faults in real programs, ${name}`, programs(half))),
  );
}

export async function hidden() {
  const folder = join(root, "benches/playtesting");
  await hunt(
    "Faults that only play reaches",
    filesIn(folder).map((name) => join(folder, name)),
  );
}

export async function archive() {
  if (support.withoutShared) return row("Playtesting a collection", `skipped: ${support.withoutShared}`);
  const program = commandLine();
  await inScratch((out) => {
    const start = performance.now();
    run(program, ["check", support.sharedPath("corpus"), "--jobs", "2", "--roms", support.romFolder, "--out", out], {
      stdio: "ignore",
    });
    const minutes = (performance.now() - start) / 60_000;
    const count = JSON.parse(readFileSync(join(out, "report.json"), "utf8")).filter(
      (it) => it.status !== "unreadable",
    ).length;
    row(`Checking and playtesting ${count} programs`, `${minutes.toFixed(1)} min`);
    row(`  scaled to ${ARCHIVE}`, `${Math.round((minutes * ARCHIVE) / count)} min`, "", "", "60 min");
  });
}

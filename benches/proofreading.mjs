// How many faults `tsplay lint` names and mends, and how many it imagines. docs/proofreading.md gives the method.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { findOnPath, output, root } from "../scripts/lib/project.mjs";
import { support } from "./browser.mjs";
import { commandLine, inScratch } from "./collection.mjs";
import { row, share } from "./measure.mjs";
import { listings } from "./proofreading/listings.mjs";
import { OCR_PROGRAMS, scans } from "./proofreading/scans.mjs";
import { lint, lintTexts, plantedSlips, scannedLines } from "./proofreading/scores.mjs";
import { KINDS } from "./proofreading/slips.mjs";

const shareOf = (all, isCounted) => share(all.filter(isCounted).length, all.length);
const named = (all) => shareOf(all, ({ isNamed }) => isNamed);
const mended = (all) => shareOf(all, ({ isMended }) => isMended);
const misled = (all) =>
  shareOf(
    all.filter(({ fix }) => fix),
    ({ isMended }) => !isMended,
  );

function ocrRows(name, lines, target) {
  const wrong = lines.filter(({ isWrong }) => isWrong);
  row(`${name}: wrong lines named`, named(wrong), "", "", target("90%"));
  row("  Rightly mended", mended(wrong));
  row("  Mends that are wrong", misled(wrong));
  row(
    "  Right lines that get a mend",
    shareOf(
      lines.filter(({ isRight }) => isRight),
      ({ fix }) => fix,
    ),
  );
  row("  That get a finding", named(lines.filter(({ isRight }) => isRight)));
}

function suite() {
  const read = (path) => readFileSync(support.sharedPath(path), "utf8");
  const truths = readdirSync(support.sharedPath("suites/ocr")).filter((name) => name.endsWith(".true.bas"));
  return truths.map((name) => ({
    text: read(`suites/ocr/${name.replace("true.bas", "ocr.txt")}`),
    lines: read(`suites/ocr/${name}`)
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean),
  }));
}

function slipRows(half, slips, target) {
  row(`Planted slips, ${half}: named`, named(slips), "", "", target("90%"));
  row("  Rightly mended", mended(slips), "", "", target("70%"));
  row("  Mends that are wrong", misled(slips));
  row(
    "  Give more than one finding",
    shareOf(slips, ({ added }) => added > 1),
  );
  for (const kind of KINDS.filter(() => half === "held-out")) {
    const some = slips.filter((slip) => slip.kind === kind);
    row(`    ${kind}`, named(some), "", `mended ${mended(some)}`);
  }
}

function alarmRows(half, command, programs, folder, target) {
  const runs = ({ file, number }) => {
    const result = output(command, ["run", "--json", "--roms", support.romFolder, "--program", String(number), file]);
    return result !== null && JSON.parse(result).status !== "error";
  };
  const sound = programs.filter(runs);
  const files = [...new Set(sound.map(({ file }) => file))];
  const inFiles = lint(command, files);
  const forms = {
    "as stored": sound.flatMap(({ file, number }) => inFiles[files.indexOf(file)].filter((it) => it.number === number)),
    "as listings": lintTexts(
      command,
      sound.map(({ text }) => text),
      folder,
    ).flat(),
  };
  const lines = sound.flatMap((program) => program.lines).length;
  row(`Untouched programs that run, ${half}`, `${sound.length}, with ${lines} lines`);
  for (const [form, findings] of Object.entries(forms)) {
    for (const severity of ["error", "warning"]) {
      const count = findings.filter((finding) => finding.severity === severity).length;
      const goal = severity === "error" ? target("under 1 in 2000") : "";
      row(`  ${form}: ${severity}s`, String(count), "", count ? `1 in ${Math.round(lines / count)} lines` : "", goal);
    }
    row(`  ${form}: lines that get a mend`, String(new Set(findings.map(({ fix }) => fix).filter(Boolean)).size));
  }
}

export async function proofreading() {
  if (support.withoutShared) return row("Proofreading", `skipped: ${support.withoutShared}`);
  const command = commandLine();
  const all = listings(command, support.sharedPath("corpus"));
  const lacking = OCR_PROGRAMS.find((program) => !findOnPath(program));
  await inScratch((folder) => {
    ocrRows("The OCR suite", scannedLines(command, suite(), folder), (words) => words);
    for (const half of ["tuned", "held-out"]) {
      const programs = all.filter((program) => program.half === half);
      const target = (words) => (half === "held-out" ? words : "");
      if (lacking) {
        row(`Fresh OCR, ${half}`, `skipped: it needs ${lacking}`);
      } else {
        const lines = (areSpare) =>
          scannedLines(command, scans(programs, join(root, "build/bench/ocr"), areSpare), folder);
        ocrRows(`Studied OCR, ${half}`, lines(false), () => "");
        ocrRows(`Fresh OCR, ${half}`, lines(true), target);
      }
      slipRows(half, plantedSlips(command, programs, folder), target);
      alarmRows(half, command, programs, folder, target);
    }
  });
}

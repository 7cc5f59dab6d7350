// Runs `tsplay lint` on damaged listings, and says what became of each slip.

import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { code, differVisibly, isLine, plain } from "./listings.mjs";
import { align } from "./scans.mjs";
import { KINDS, plant } from "./slips.mjs";

/** A shorter program gives too little to go by, and is mostly a loader. */
const FEWEST_LINES = 10;
const FILES_AT_ONCE = 100;

/** The findings for each file. */
export function lint(command, files) {
  const found = new Map(files.map((file) => [file, []]));
  for (let at = 0; at < files.length; at += FILES_AT_ONCE) {
    const args = ["lint", "--json", ...files.slice(at, at + FILES_AT_ONCE)];
    const { stdout } = spawnSync(command, args, { encoding: "utf8", maxBuffer: 2 ** 28 });
    for (const finding of JSON.parse(stdout)) found.get(finding.file).push(finding);
  }
  return files.map((file) => found.get(file));
}

export function lintTexts(command, texts, folder) {
  const files = texts.map((_, index) => join(folder, `${index}.bas`));
  for (const [index, file] of files.entries()) writeFileSync(file, texts[index]);
  return lint(command, files);
}

/** Adds to a line what was said of its rows. */
function judged(line, findings) {
  const own = findings.filter(({ row }) => row >= line.first && row <= line.last);
  const fix = own.find((finding) => finding.fix)?.fix;
  return { ...line, own, fix, isNamed: own.length > 0 };
}

const squeezed = (line) => plain(line).replace(/\s/g, "").toLowerCase();

/** One slip of each kind in each program, each in a copy of its own. */
export function plantedSlips(command, programs, folder) {
  const long = programs.filter(({ lines }) => lines.length >= FEWEST_LINES);
  const before = lintTexts(command, long.map(({ text }) => text), folder);
  const slips = long.flatMap(({ text }, index) => {
    const isSound = (row) => before[index].every((finding) => finding.row !== row);
    return KINDS.flatMap((kind) => plant(text, kind, text.length, isSound) ?? []).map((slip) => ({ ...slip, old: before[index].length }));
  });
  const after = lintTexts(command, slips.map(({ text }) => text), folder);
  return slips.map((slip, index) => {
    const result = judged(slip, after[index]);
    const isMended = result.fix !== undefined && squeezed(result.fix) === squeezed(slip.right);
    return { ...result, isMended, findings: after[index], added: after[index].length - slip.old };
  });
}

/** Each line of some OCR texts, which are given with their right lines. */
export function scannedLines(command, scans, folder) {
  const findings = lintTexts(command, scans.map(({ text }) => text), folder);
  return scans.flatMap(({ text, lines }, index) =>
    align(text, lines).filter(({ right }) => isLine(right)).map((line) => {
      const result = judged(line, findings[index]);
      const isParted = /\n\s*\n/.test(line.wrong);
      const isWrong = isParted || differVisibly(line.right, line.wrong);
      // A space within a number is a fault too.
      const words = (text) => plain(text).replace(/(?<=[\d.])\s+(?=[\d.])/g, "_");
      const isRight = !isParted && code(words(line.right)) === code(words(line.wrong));
      return { ...result, isWrong, isRight, isMended: result.fix !== undefined && code(result.fix) === code(line.right) };
    }),
  );
}

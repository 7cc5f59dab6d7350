// Makes OCR texts of listings, and finds which rows of such a text each right line became.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { hash, plain } from "./listings.mjs";

export const OCR_PROGRAMS = ["text2image", "convert", "tesseract"];
const FONTS = ["DejaVu Sans Mono", "Liberation Mono", "FreeMono"];
const WIDTH = 72;
const MOST_ROWS_IN_A_LINE = 24;
const MOST_SCANS = 20;

/**
 * Some programs as a magazine would print them, with no codes, and as OCR reads that. With `areSpare` it takes
 * the rest instead, less any version of a program that it would have taken.
 */
export function scans(programs, folder, areSpare = false) {
  const printed = programs.map(({ text, lines }) => ({
    lines: lines.map((line) => line.replaceAll("\\{32}", " ").replace(/\\\{[^}]*\}/g, "")),
    variables: text.match(/^# variables.*/gm) ?? [],
  }));
  const isShort = ({ lines }) => lines.length >= 20 && lines.length <= 250 && lines.join("").length < 9000;
  const chosen = printed.filter(isShort).sort((first, second) => hash(first.lines.join()) - hash(second.lines.join()));
  const usual = chosen.slice(0, MOST_SCANS);
  const seen = new Set(usual.flatMap(({ lines }) => lines));
  const isNew = ({ lines }) => {
    const repeated = lines.filter((line) => seen.has(line)).length;
    for (const line of lines) seen.add(line);
    return repeated < lines.length / 4;
  };
  return (areSpare ? chosen.filter(isNew) : usual).map(({ lines, variables }) => ({ lines, text: [scanned(lines, folder), ...variables].join("\n") }));
}

/** Typesets some lines, blurs them and reads them back. That is slow, so the result is kept in `folder`. */
function scanned(lines, folder) {
  const text = lines.join("\n");
  const base = join(folder, hash(text).toString(16));
  if (existsSync(`${base}.txt`)) return readFileSync(`${base}.txt`, "utf8");
  mkdirSync(folder, { recursive: true });
  const rows = lines.flatMap((line) => line.match(new RegExp(`\\S.{0,${WIDTH - 1}}(?= |$)|\\S{${WIDTH}}`, "g")));
  writeFileSync(`${base}.bas`, rows.join("\n"));
  const run = (program, ...args) => execFileSync(program, args, { stdio: "pipe", env: { ...process.env, OMP_THREAD_LIMIT: "1" } });
  const page = ["--resolution=200", "--ptsize=10", "--xsize=1500", `--ysize=${200 + 44 * rows.length}`, "--leading=8", "--margin=40"];
  const font = [`--font=${FONTS[hash(text) % FONTS.length]}`, "--fonts_dir=/usr/share/fonts", `--fontconfig_tmpdir=${folder}`];
  run("text2image", `--text=${base}.bas`, `--outputbase=${base}`, "--degrade_image=false", "--rotate_image=false", ...page, ...font);
  run("convert", `${base}.tif`, "-colorspace", "Gray", "-depth", "8", "-blur", "0x1", `${base}.png`);
  run("tesseract", `${base}.png`, base, "--psm", "6");
  return readFileSync(`${base}.txt`, "utf8");
}

function distance(first, second) {
  let costs = [...Array(second.length + 1).keys()];
  for (const [index, character] of [...first].entries()) {
    const next = [index + 1];
    for (let at = 0; at < second.length; at++) {
      next.push(Math.min(costs[at] + (character === second[at] ? 0 : 1), costs[at + 1] + 1, next[at] + 1));
    }
    costs = next;
  }
  return costs.at(-1);
}

/** For each right line: what the text has for it, and on which rows, counted from 1. */
export function align(text, lines) {
  const squeezed = (row) => plain(row ?? "").replace(/\s/g, "");
  const all = text.split("\n");
  const rows = [...all.keys()].filter((at) => squeezed(all[at]));
  let next = 0;
  return lines.flatMap((right, index) => {
    // A row that begins just as the line does puts right any slip in the count.
    const start = right.match(/^\d+ +\S{0,3}/)?.[0];
    const found = rows.findIndex((at, place) => Math.abs(place - next) < MOST_ROWS_IN_A_LINE && all[at].startsWith(start));
    if (found >= 0) next = found;
    const misfit = (count) => {
      const taken = rows.slice(next, next + count).map((at) => all[at]);
      const following = [all[rows[next + count]], lines[index + 1]].map((row) => squeezed(row).slice(0, 12));
      return distance(squeezed(taken.join("")), squeezed(right)) + distance(...following);
    };
    const misfits = [...Array(Math.min(MOST_ROWS_IN_A_LINE, 3 + Math.floor(right.length / 30))).keys()].map(misfit);
    const taken = rows.slice(next, next + misfits.indexOf(Math.min(...misfits)));
    next += taken.length;
    const [first, last] = [taken[0] + 1, taken.at(-1) + 1];
    return taken.length > 0 ? [{ right, wrong: all.slice(first - 1, last).join("\n"), first, last }] : [];
  });
}

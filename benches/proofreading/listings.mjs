// The corpus's BASIC programs as listings, and how two wordings of a line are compared.

import { createHash } from "node:crypto";
import { readdirSync } from "node:fs";
import { join, parse } from "node:path";
import { output } from "../../scripts/lib/project.mjs";

const FOLDERS = ["ts2068", "spectrum", "ts1000", "games", "disks"];
const HOLDS_BASIC = /\.(tap|tzx|p|81|p81|t81|img|dsk)$/i;

export const hash = (text) => createHash("sha256").update(text).digest().readUInt32BE();
export const isLine = (row) => /^\d/.test(row);

/** Each distinct program. Versions of one program have names that begin alike, so they fall in the same half. */
export function listings(command, corpus) {
  const found = new Map();
  const files = FOLDERS.flatMap((folder) => readdirSync(join(corpus, folder)).map((name) => join(corpus, folder, name)));
  for (const file of files.filter((name) => HOLDS_BASIC.test(name))) {
    for (const { number, name } of JSON.parse(output(command, ["info", "--json", file]))?.programs ?? []) {
      const text = output(command, ["list", "--program", String(number), file]) ?? "";
      const lines = text.split("\n").filter(isLine);
      const half = hash((name?.trim() || parse(file).name).slice(0, 4).toLowerCase()) % 2 ? "held-out" : "tuned";
      if (lines.length > 0 && !found.has(lines.join("\n"))) {
        found.set(lines.join("\n"), { file, number, half, text: `${text}\n`, lines });
      }
    }
  }
  return [...found.values()];
}

/** A line with a dot in place of each character of its strings, its escapes and its REM. */
export function blanked(line) {
  const dots = (text) => "·".repeat(text.length);
  return line.replace(/\\\{[^}]*\}|"((?:\\.|[^"\\])*)"|(?<=\bREM\b).*/gs, (all, inner) =>
    inner === undefined ? dots(all) : `"${dots(inner)}"`,
  );
}

export const plain = (text) => text.replace(/[“”]/g, '"').replace(/[‘’]/g, "'").replace(/[—–]/g, "-");

/** The line as the machine would take it, bar what is in its strings and its REM. */
export const code = (line) => blanked(plain(line)).replace(/[\s·]/g, "").toLowerCase();

/** Whether two lines differ in more than a string, a REM or the digits of a number. */
export function differVisibly(first, second) {
  const shape = (line) => code(blanked(plain(line)).replace(/(?<![a-z]\d*|\d)(\d+\.?\d*|\.\d+)/gi, "0"));
  return shape(first) !== shape(second);
}

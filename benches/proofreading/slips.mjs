// Plants in a listing the slips that OCR and typists make.

import { blanked, differVisibly, hash, isLine } from "./listings.mjs";

const KEYBOARD = ["1234567890-=", "qwertyuiop", "asdfghjkl;'", "zxcvbnm,./"];
const LOOK_ALIKES = { 5: "S", S: "5", 8: "B", B: "8", 2: "Z", 6: "G", ";": ":", ":": ";", ",": ".", "(": "{", ")": "}", "-": "~", "=": "-", "*": "x" };

function nextKey(key, pick) {
  const keys = KEYBOARD.find((row) => row.includes(key.toLowerCase())) ?? "";
  const at = keys.indexOf(key.toLowerCase());
  const other = pick([keys[at - 1], keys[at + 1]].filter(Boolean)) ?? key;
  return /[A-Z]/.test(key) ? other.toUpperCase() : other;
}

function misspelt(word, pick) {
  const at = pick([...word].map((_, index) => index).slice(1));
  const [before, letter, after] = [word.slice(0, at), word[at], word.slice(at + 1)];
  return pick([before + after, before + letter + letter + after, before + nextKey(letter, pick) + after, before.slice(0, -1) + letter + before.at(-1) + after]);
}

/** What each kind looks for outside strings and REMs, and what it puts there. */
const IN_CODE = {
  "S for $": [/\$/g, () => "S"],
  "O for 0": [/0/g, () => "O"],
  "0 for O": [/o/gi, () => "0"],
  "l or I for 1": [/1/g, (_, pick) => pick("llI")],
  "1 for l or I": [/[lIi]/g, () => "1"],
  "t for +": [/\+/g, () => "t"],
  "another look-alike": [/[5S8B26;:,()=*-]/g, (seen) => LOOK_ALIKES[seen]],
  "a character lost": [/[^ ·]/g, () => ""],
  "a character doubled": [/[^ ·]/g, (seen) => seen + seen],
  "two swapped": [/[^ ·]{2}/g, ([first, second]) => second + first],
  "the next key": [/[\w;,./=-]/g, nextKey],
  "a stray character": [/[^ ·]/g, (seen, pick) => seen + pick("abcdefghijklmnopqrstuvwxyz.,'-_")],
  "a keyword misspelt": [/\b[A-Z]{3,}\b/g, misspelt],
  "a quote or bracket lost": [/["()]/g, () => ""],
  "a row parted by a blank one": [/ (?=\S)/g, () => "\n\n"],
  "a row cut off": [/(?<=.{12})[^ ·].{3,}/g, () => ""],
};

/** The same, for the line's number. */
const IN_NUMBER = {
  "a letter in a line number": [/[0158]/g, (seen) => ({ 0: "O", 1: "l", 5: "S", 8: "B" })[seen]],
  "a line number out of order": [/\d/g, (seen, pick) => pick(["", seen + seen, ...("0123456789".replace(seen, ""))])],
};

export const KINDS = [...Object.keys(IN_CODE), ...Object.keys(IN_NUMBER)];

/**
 * A listing with one slip that could be seen, or null if none of that kind was found. `isSound` says whether a row,
 * from 1, has no finding as it is.
 */
export function plant(text, kind, seed, isSound) {
  let draws = 0;
  const pick = (choices) => choices[hash(`${seed} ${kind} ${draws++}`) % choices.length];
  const rows = text.split("\n");
  const candidates = [...rows.keys()].filter((at) => isLine(rows[at]) && isSound(at + 1));
  const [pattern, change] = IN_CODE[kind] ?? IN_NUMBER[kind];
  for (let tries = 0; tries < 30 && candidates.length > 0; tries++) {
    const at = pick(candidates);
    const [right, head] = [rows[at], rows[at].indexOf(" ")];
    const matches = [...blanked(right).matchAll(pattern)];
    const match = pick(matches.filter(({ index }) => (kind in IN_NUMBER ? index < head : index > head)));
    if (!match) continue;
    const wrong = right.slice(0, match.index) + change(match[0], pick) + right.slice(match.index + match[0].length);
    const [before, after] = [rows.slice(0, at).findLast(isLine), rows.slice(at + 1).find(isLine)].map((row) => Number.parseInt(row, 10));
    const isOutOfOrder = Number.parseInt(wrong, 10) <= before || Number.parseInt(wrong, 10) >= after;
    if (kind.endsWith("out of order") ? isOutOfOrder : wrong.includes("\n") || differVisibly(right, wrong)) {
      return { text: rows.with(at, wrong).join("\n"), kind, right, wrong, first: at + 1, last: at + wrong.split("\n").length };
    }
  }
  return null;
}

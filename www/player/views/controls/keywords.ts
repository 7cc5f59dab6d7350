/** Which keys make a keyword. */
import type { Chord } from "../../../core/types.ts";
import { type Board, chordName } from "./legends.ts";

export interface Keystrokes {
  word: string;
  /** Chords to press, one after another. */
  steps: Chord[];
  /** It works only at the start of a statement, where the cursor is K. */
  keyword: boolean;
}

/** What the caps shorten, or the listing spells otherwise. */
const IN_FULL: Record<string, string> = {
  ...{ RAND: "RANDOMIZE", CONT: "CONTINUE", BORDR: "BORDER", π: "PI", "↑": "^" },
  ...{ ARCSIN: "ASN", ARCCOS: "ACS", ARCTAN: "ATN" },
};

/** How to make the legend that best matches `query`: the very word, or else the first that starts with it. */
export function findKeyword(board: Board, query: string): Keystrokes | undefined {
  const plain = (text: string) => text.toUpperCase().replace(/\s/g, "");
  const all = board.rows.flat().flatMap(({ key, keyword, symbol, above, below }) => {
    const ways: [string | undefined, ...Chord[]][] = board.ts1000
      ? [
          [keyword, key],
          [symbol, `CAPS+${key}`],
          [below, "CAPS+ENTER", key],
        ]
      : [
          [keyword, key],
          [symbol, `SYM+${key}`],
          /\d/.test(key) ? [above, `CAPS+${key}`] : [above, "CAPS+SYM", key],
          [below, "CAPS+SYM", `SYM+${key}`],
        ];
    return ways.flatMap(([legend = "", ...steps], way) =>
      [legend, IN_FULL[legend]].flatMap((word) => (word ? { word, steps, keyword: way === 0 } : [])),
    );
  });
  const wanted = plain(query);
  if (!wanted) return undefined;
  return all.find(({ word }) => plain(word) === wanted) ?? all.find(({ word }) => plain(word).startsWith(wanted));
}

export function howToType(board: Board, query: string): string {
  const found = findKeyword(board, query);
  if (!found) return query.trim() && "No key makes that.";
  const keys = found.steps.map((chord) => chordName(board, chord)).join(", then ");
  return `${found.word}: ${keys}${found.keyword ? ", at the K cursor" : ""}`;
}

/** What is printed on and around each key of the two keyboards. */
import { isTs1000 } from "../../../common/machines.ts";
import type { Chord, MachineName, View } from "../../../core/types.ts";

export interface Legend {
  key: Chord;
  /** At the K cursor. */
  keyword?: string;
  /** With SYMBL SHIFT, or with the TS1000's SHIFT. */
  symbol?: string;
  /** The 2068's E cursor. Over a digit, what CAPS SHIFT gives. */
  above?: string;
  /** The 2068's E cursor with a shift, or the TS1000's F cursor. */
  below?: string;
  colour?: string;
  /** Four quarters, left to right and top to bottom: "#" is ink, "%" is grey and "." is paper. */
  graphic?: string;
}

export interface Board {
  ts1000: boolean;
  /** Digits, then the three rows of letters. */
  rows: Legend[][];
}

/** Rows of `key|keyword|symbol|above|below|graphic|colour`. */
function parse(rows: string[][]): Legend[][] {
  const legend = (text: string): Legend => {
    const [key = "", keyword, symbol, above, below, graphic, colour] = text.split("|").map((part) => part || undefined);
    return { key, keyword, symbol, above, below, graphic, colour };
  };
  return rows.map((row) => row.map(legend));
}

// biome-ignore format: a line for each half of a row
const TS2068 = parse([
  ["1||!|EDIT|DEF FN|.#..|BLUE", "2||@|CAPS LOCK|FN|#...|RED", "3||#|TRUE VIDEO|LINE|##..|MAGENTA",
    "4||$|INV. VIDEO|OPEN #|...#|GREEN", "5||%|←|CLOSE #|.#.#|CYAN", "6||&|↓|MOVE|#..#|YELLOW",
    "7||'|↑|ERASE|##.#|WHITE", "8||(|→|POINT|....", "9||)|GRAPHICS|CAT", "0||_|DELETE|FORMAT||BLACK"],
  ["Q|PLOT|<=|SIN|ASN", "W|DRAW|<>|COS|ACS", "E|REM|>=|TAN|ATN", "R|RUN|<|INT|VERIFY", "T|RAND|>|RND|MERGE",
    "Y|RETURN|AND|STR$|[", "U|IF|OR|CHR$|]", "I|INPUT|AT|CODE|IN", "O|POKE|;|PEEK|OUT", 'P|PRINT|"|TAB|RESET'],
  ["A|NEW|STOP|READ|FREE", "S|SAVE|NOT|RESTORE|STICK", "D|DIM|STEP|DATA|\\", "F|FOR|TO|SGN|ON ERR", "G|GOTO|THEN|ABS|SOUND",
    "H|GOSUB|↑|SQR|CIRCLE", "J|LOAD|-|VAL|VAL$", "K|LIST|+|LEN|SCREEN$", "L|LET|=|USR|ATTR"],
  ["Z|COPY|:|LN|BEEP", "X|CLEAR|£|EXP|INK", "C|CONT|?|LPRINT|PAPER", "V|CLS|/|LLIST|FLASH",
    "B|BORDR|*|BIN|BRIGHT", "N|NEXT|,|INKEY$|OVER", "M|PAUSE|.|PI|INVERSE"],
]);

/** Where the 2068 has keywords of its own, the Spectrum ROM gives these. */
const SPECTRUM_BELOW: Record<Chord, string> = { P: "©", A: "~", S: "|", F: "{", G: "}" };
const SPECTRUM = TS2068.map((row) =>
  row.map((legend) => ({ ...legend, below: SPECTRUM_BELOW[legend.key] ?? legend.below })),
);

// biome-ignore format: a line for each half of a row
const TS1000 = parse([
  ["1||EDIT|||#...", "2||AND|||.#..", "3||THEN|||...#", "4||TO|||..#.", "5||←|||#.#.",
    "6||↓|||..##", "7||↑|||##..", "8||→|||.#.#", "9||GRAPHICS", "0||DELETE"],
  ['Q|PLOT|""||SIN|.###', "W|UNPLOT|OR||COS|#.##", "E|REM|STEP||TAN|###.", "R|RUN|<=||INT|##.#", "T|RAND|<>||RND|.##.",
    "Y|RETURN|>=||STR$|#..#", "U|IF|$||CHR$", "I|INPUT|(||CODE", "O|POKE|)||PEEK", 'P|PRINT|"||TAB'],
  ["A|NEW|STOP||ARCSIN|%%%%", "S|SAVE|LPRINT||ARCCOS|%%..", "D|DIM|SLOW||ARCTAN|..%%", "F|FOR|FAST||SGN|%%##", "G|GOTO|LLIST||ABS|##%%",
    "H|GOSUB|**||SQR|%%%%", "J|LOAD|-||VAL", "K|LIST|+||LEN", "L|LET|=||USR"],
  ["Z|COPY|:||LN", "X|CLEAR|;||EXP", "C|CONT|?||AT", "V|CLS|/",
    "B|SCROLL|*||INKEY$", "N|NEXT|<||NOT", "M|PAUSE|>||π", "SYM||,"],
]);

export function boardOf(machine: MachineName | undefined): Board {
  const ts1000 = isTs1000(machine);
  return { ts1000, rows: ts1000 ? TS1000 : machine === "spectrum" ? SPECTRUM : TS2068 };
}

/** The character on the key's cap. */
export function capOf({ key }: Legend): string {
  return key === "SYM" ? "." : key;
}

/** The word or sign that a key gives now, where that is more than the character on its cap. */
export function givesNow(board: Board, legend: Legend, cursor: View["cursor"], shifts: Set<Chord>): string | undefined {
  const digit = /\d/.test(legend.key);
  if (cursor === "G" && legend.graphic) return undefined;
  if (board.ts1000) {
    if (shifts.has("CAPS")) return legend.symbol;
    return cursor === "F" ? legend.below : cursor === "K" ? legend.keyword : undefined;
  }
  if (cursor === "E") {
    if (digit) return shifts.has("SYM") ? legend.below : legend.colour;
    return shifts.size > 0 ? legend.below : legend.above;
  }
  if (shifts.has("SYM")) return legend.symbol;
  if (digit) return shifts.has("CAPS") ? legend.above : undefined;
  return cursor === "K" ? legend.keyword : undefined;
}

/** A chord as the keys' own caps name it. */
export function chordName(board: Board, chord: Chord): string {
  const [caps, sym] = board.ts1000 ? ["SHIFT", "."] : ["CAPS SHIFT", "SYMBL SHIFT"];
  return chord.replace("CAPS", caps).replace("SYM", sym).replaceAll("+", " + ");
}

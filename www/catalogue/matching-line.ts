/** Finds the line of a program that explains why a search found it. */
import type { Card, Details } from "./catalogue.ts";
import { squeezed, words } from "./words.ts";

const LONGEST_LINE = 90;

export interface Line {
  source: "About" | "On screen" | "BASIC";
  /** Plain and marked text by turns. */
  pieces: string[];
}

/** The words that a card does not explain by itself. */
export function unexplained({ title, authors }: Card, sought: string[]): string[] {
  const shown = [...words([title, ...authors].join(" ")), squeezed(title)];
  return sought.filter((word) => !shown.some((own) => own.startsWith(word)));
}

/** The line that has most of the words. With `prefersBasic`, a line of BASIC wins a tie. */
export function matchingLine(details: Details, sought: string[], prefersBasic: boolean): Line | undefined {
  const sources: [Line["source"], string[]][] = [
    ["About", [details.description ?? "", ...details.prose, ...details.genres]],
    ["On screen", details.screen],
    ["BASIC", details.basic],
  ];
  // Words hold only letters and digits, so they need no escaping. GO SUB is found as one word.
  const pattern = RegExp(`\\b(${sought.map((word) => word.replace(/^(go|on|def)/, "$1 ?")).join("|")})`, "gi");
  let best: { source: Line["source"]; line: string; count: number } | undefined;
  for (const [source, lines] of prefersBasic ? sources.reverse() : sources) {
    for (const line of lines) {
      const count = new Set(line.toLowerCase().match(pattern)).size;
      if (count > (best?.count ?? 0)) best = { source, line, count };
    }
  }
  if (!best) return undefined;
  const start = Math.max(0, best.line.search(pattern) - LONGEST_LINE / 5);
  const lead = start > 0 ? `${best.source === "BASIC" ? `${Number.parseInt(best.line, 10)} ` : ""}…` : "";
  return { source: best.source, pieces: (lead + best.line.slice(start, start + LONGEST_LINE)).split(pattern) };
}

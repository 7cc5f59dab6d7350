/** Searches the archive's zips by their names. */
import { words } from "../catalogue/words.ts";
import { parseName, type Zip } from "../source/file-name.ts";
import type { Filters } from "./library.ts";

/** Punctuation does not part words here, so that "vucalc" finds VU-Calc. */
const fold = (text: string): string[] => words(text.replace(/[\p{P}\p{S}]/gu, ""));

export class ZipIndex {
  readonly #rows: { zip: Zip; title: string; text: string }[];

  constructor(files: string[]) {
    const { compare } = new Intl.Collator("en", { numeric: true });
    this.#rows = files
      .map(parseName)
      .sort((a, b) => compare(a.title, b.title))
      .map((zip) => {
        const { title, publisher, year, machine, type } = zip;
        return {
          zip,
          title: fold(title).join(" "),
          text: fold(`${title} ${publisher} ${year} ${machine} ${type}`).join(" "),
        };
      });
  }

  /** Zips that have every word, titles that begin with the query first, then those that hold it. */
  search(query: string, filters: Filters = {}): Zip[] {
    const sought = fold(query);
    const phrase = sought.join(" ");
    const [beginning, holding, others]: [Zip[], Zip[], Zip[]] = [[], [], []];
    for (const { zip, title, text } of this.#rows) {
      if (Object.entries(filters).some(([facet, value]) => value && value !== zip[facet as keyof Zip])) continue;
      if (!sought.every((word) => text.includes(word))) continue;
      (title.startsWith(phrase) ? beginning : title.includes(phrase) ? holding : others).push(zip);
    }
    return beginning.concat(holding, others);
  }

  /** The values that a filter can take, in order. */
  choices(facet: keyof Zip): string[] {
    return [...new Set(this.#rows.map(({ zip }) => zip[facet]))].filter(Boolean).sort();
  }
}

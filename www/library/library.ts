/** A library is either the site's catalogue or, without one, the archive's list of zips. Both are searched alike. */
import type { Line } from "../catalogue/matching-line.ts";

/** The chosen value of each facet, such as `year`. */
export type Filters = Partial<Record<string, string>>;

export interface Library<Program> {
  /** The values that a facet can take, in order. */
  choices(facet: string): string[];
  /** `signal` aborts when the results are no longer wanted. */
  search(query: string, filters: Filters, signal: AbortSignal): Promise<Results<Program>>;
}

export interface Results<Program> {
  count: number;
  /** Best first. */
  slice(start: number, end: number): Promise<Program[]>;
  summarise(program: Program): Summary;
}

export interface Summary {
  href: string;
  title: string;
  caption: string;
  picture?: string;
  /** The line that has the words, if the title does not. */
  line?: Promise<Line | undefined>;
}

/**
 * Searches the catalogue's index. uFuzzy finds the words that a typo may have meant.
 *
 * The index is our own because Pagefind 1.6 did worse on the 5,000 programs of benches/catalogue.mjs. With its script,
 * a first search fetched 123 to 149 kB gzipped, against 20 to 28. Of 100 titles with one wrong letter it put none among
 * its first six results, against all. Both found every whole title, and every start of one.
 */
import uFuzzy from "@leeoniya/ufuzzy";
import { type Catalogue, FIELDS, forEachPosting, type Term } from "./catalogue.ts";
import { squeezed, words } from "./words.ts";

/** What a word is worth in a title, an author, a keyword, a description, on the screen and in the BASIC. */
const WORTH = [40, 24, 14, 12, 8, 6];
/** A keyword in capitals means the keyword, and not the word in some message. */
const WORTH_AS_KEYWORD = [10, 0, 40, 0, 0, 0];
const KEYWORD = 2;
const WORTH_OF_WHOLE_TITLE = 100;
/** More than any words can be worth. */
const WORTH_OF_RUNNING = 2 ** 16;
const MAX_WORDS = 8;
const SHORTEST_PREFIX = 3;
const CORRECTED = { longest: 20, most: 6 };

const speller = new uFuzzy({
  intraMode: 1,
  interLft: 2,
  interRgt: 2,
  intraRules: () => ({ intraSlice: [0, Infinity], intraIns: 1, intraSub: 1, intraTrn: 1, intraDel: 1 }),
} as uFuzzy.Options);

export interface Found {
  /** Best first. */
  places: number[];
  /** The words that were looked for, with typos mended. */
  words: string[];
}

interface LookedUp {
  word: string;
  /** What it is worth to each entry. */
  scores: Uint8Array;
  takenFor: string[];
}

async function corrections(catalogue: Catalogue, word: string): Promise<Term[]> {
  if (!/^[a-z]{4,}$/.test(word)) return [];
  const lengths = [0, 1, -1].map((more) => word.length + more).filter((length) => length <= CORRECTED.longest);
  const known = (await Promise.all(lengths.map((length) => catalogue.file<string[]>(`words-${length}`)))).flat();
  const near = (speller.filter(known, word) ?? []).slice(0, CORRECTED.most);
  return (await Promise.all(near.map((index) => catalogue.terms(known[index])))).flat();
}

async function lookUp(catalogue: Catalogue, word: string, isCapitals: boolean): Promise<LookedUp> {
  const isShort = word.length < SHORTEST_PREFIX;
  const own = (await Promise.all([catalogue.terms(word, !isShort), isShort ? catalogue.terms(`^${word}`) : []])).flat();
  const mended = own.length > 0 ? [] : await corrections(catalogue, word);
  const isKeyword = ([text, postings]: Term) => text === word && postings.some((each) => each % FIELDS === KEYWORD);
  const keyword = isCapitals && own.find(isKeyword);
  const scores = new Uint8Array(catalogue.manifest.count);
  for (const term of keyword ? [keyword] : [...own, ...mended]) {
    const worth = keyword ? WORTH_AS_KEYWORD : term[0] === word ? WORTH : WORTH.map((whole) => whole >> 1);
    forEachPosting(term, (place, field) => {
      scores[place] = Math.max(scores[place], worth[field] ?? 0);
    });
  }
  return { word, scores, takenFor: mended.length > 0 ? mended.map(([text]) => text) : [word] };
}

/** Single letters and small numbers are indexed only in titles, so beside other words they rank and do not narrow. */
const isSlight = (word: string): boolean => /^(.|\d{2,3})$/u.test(word);

/** `filters` has the chosen value of each facet. */
export async function search(
  catalogue: Catalogue,
  query: string,
  filters: Partial<Record<string, string>>,
): Promise<Found> {
  const { count, running } = catalogue.manifest;
  const sought = words(query).slice(0, MAX_WORDS);
  const chosen = Object.entries(filters).filter(([, value]) => value);
  const [found, titled, ...filtered] = await Promise.all([
    Promise.all(sought.map((word) => lookUp(catalogue, word, query.includes(word.toUpperCase())))),
    sought.length > 0 ? catalogue.holders(`=${squeezed(query)}`) : [],
    ...chosen.map(([facet, value]) => catalogue.holders(`:${facet}:${value}`)),
  ]);

  // For each entry: how many of the words and filters it meets, and what the words are worth to it.
  const met = new Uint8Array(count);
  const totals = new Uint16Array(count);
  for (const { word, scores } of found) {
    const isOptional = isSlight(word) && !sought.every(isSlight);
    for (let place = 0; place < count; place++) {
      totals[place] += scores[place];
      if (scores[place] || isOptional) met[place]++;
    }
  }
  for (const place of titled) {
    met[place] = sought.length;
    totals[place] += WORTH_OF_WHOLE_TITLE;
  }
  for (const places of filtered) for (const place of places) met[place]++;

  // Few scores differ, so entries go into a bin for each, and within it stay in the catalogue's order.
  const bins = new Map<number, number[]>();
  for (let place = 0; place < count; place++) {
    if (met[place] !== sought.length + filtered.length) continue;
    const rank = totals[place] + (place < running ? WORTH_OF_RUNNING : 0);
    if (!bins.get(rank)?.push(place)) bins.set(rank, [place]);
  }
  const ordered = [...bins].sort(([one], [other]) => other - one).map(([, places]) => places);
  return { places: ([] as number[]).concat(...ordered), words: found.flatMap(({ takenFor }) => takenFor) };
}

/** Reads the files that `tsplay catalogue` writes, each when it is first wanted. docs/catalogue.md describes them. */
import type { MachineName } from "../core/types.ts";
import settings from "../settings.js";
import { assetUrl, playUrl } from "../source/assets.ts";
import type { LinkInfo } from "../source/link-info.ts";
import { squeezed } from "./words.ts";

const VERSION = 1;
/** A posting is the step from the last entry, times this, plus the field that has the term. */
export const FIELDS = 8;
/** A prefix that runs on through more files than this has found enough. */
const MAX_FILES_OF_A_PREFIX = 4;
const MAX_FILES_KEPT = 400;
const LISTING_TAIL = 24;
const UNREAD = "The catalogue could not be read. Check the connection, and try again.";

/** What a poster shows. */
export interface Card {
  /** Counted from 0, best first. */
  place: number;
  id: string;
  title: string;
  authors: string[];
  year: string | null;
  machine: MachineName;
  /** Why it does not run. */
  fault: string | null;
  /** It runs, and some way of playing stops it. An older catalogue does not say. */
  caveat?: string | null;
  /** The query for the player. A listing has none, and is played by way of its page. */
  link: string | null;
  thumbnail: string;
  clip: string | null;
  copies: number;
}

export interface Details {
  description: string | null;
  page: string | null;
  genres: string[];
  prose: string[];
  screen: string[];
  basic: string[];
  copies: Copy[];
}

export type Copy = Pick<Card, "id" | "title" | "link"> & { holder: string; file: string | null };

export interface Shelf {
  title: string;
  cards: Card[];
  /** The kind of program on it, and how many of those there are in all. */
  kind?: string;
  count?: number;
}

interface Manifest {
  version: number;
  data: string;
  count: number;
  /** Those that run come first. */
  running: number;
  cardsInAFile: number;
  choices: Partial<Record<string, string[]>>;
  shelves: Shelf[];
}

export type Term = [term: string, postings: number[]];

/** A path as the index has it. */
export const lastName = (path = ""): string => path.slice(path.lastIndexOf("/") + 1).toLowerCase();

export function distinct(cards: (Card | undefined)[]): Card[] {
  return [...new Map(cards.flatMap((card) => (card ? [[card.place, card]] : []))).values()];
}

export function forEachPosting([, postings]: Term, visit: (place: number, field: number) => void): void {
  let place = 0;
  for (const posting of postings) {
    place += Math.floor(posting / FIELDS);
    visit(place, posting % FIELDS);
  }
}

async function fetchJson<T>(url: URL, cache?: RequestCache): Promise<T> {
  const response = await fetch(url, { cache }).catch(() => null);
  const value = response?.ok && (await response.json().catch(() => null));
  if (!value) throw new Error(UNREAD);
  return value;
}

export class Catalogue {
  readonly manifest: Readonly<Manifest>;
  readonly #folder: URL;
  readonly #files = new Map<string, Promise<unknown>>();

  constructor(folder: URL, manifest: Manifest) {
    this.#folder = folder;
    this.manifest = manifest;
  }

  url(path: string): string {
    return new URL(`./${path}`, this.#folder).href;
  }

  /** The page that a chat app unfurls. */
  shareUrl({ id }: Pick<Card, "id">): string {
    return this.url(`p/${id}.html`);
  }

  playUrl(entry: Pick<Card, "id" | "link">): string {
    return entry.link ? playUrl(entry.link) : this.shareUrl(entry);
  }

  file<T>(name: string): Promise<T> {
    const kept = this.#files.get(name);
    const file = kept ?? fetchJson(new URL(this.url(`${this.manifest.data}/${name}.json`)));
    if (!kept) file.catch(() => this.#files.delete(name));
    // The file that was used longest ago stays first, and is the one to go.
    this.#files.delete(name);
    this.#files.set(name, file);
    if (this.#files.size > MAX_FILES_KEPT) this.#files.delete(this.#files.keys().next().value ?? "");
    return file as Promise<T>;
  }

  async card(place: number): Promise<Card> {
    const { cardsInAFile } = this.manifest;
    return (await this.file<Card[]>(`cards-${Math.floor(place / cardsInAFile)}`))[place % cardsInAFile] as Card;
  }

  cards(places: number[]): Promise<Card[]> {
    return Promise.all(places.map((place) => this.card(place)));
  }

  details({ place }: Card): Promise<Details> {
    return this.file(`entry-${place}`);
  }

  /** The term itself, or with `asPrefix`, every term that begins with it. */
  async terms(text: string, asPrefix = false): Promise<Term[]> {
    const firsts = await this.file<string[]>("terms");
    const found = firsts.findLastIndex((first) => first <= text);
    const start = Math.max(0, found);
    const later = firsts
      .slice(start + 1, start + MAX_FILES_OF_A_PREFIX)
      .filter((first) => asPrefix && first.startsWith(text));
    const files = await Promise.all([start, ...later].map((_, count) => this.file<Term[]>(`terms-${start + count}`)));
    return files.flatMap((terms) => terms.filter(([term]) => (asPrefix ? term.startsWith(text) : term === text)));
  }

  /** The places of the entries that have a term, best first. */
  async holders(term: string): Promise<number[]> {
    const places: number[] = [];
    for (const found of await this.terms(term)) forEachPosting(found, (place) => places.push(place));
    return places;
  }

  async first(...terms: string[]): Promise<Card | undefined> {
    for (const term of terms) {
      const [place] = await this.holders(term);
      if (place !== undefined) return this.card(place);
    }
    return undefined;
  }

  find({ file, member, program = "", basic }: LinkInfo): Promise<Card | undefined> {
    if (basic) return this.first(`@#${basic.slice(-LISTING_TAIL)}`);
    const key = (inside: string) => `@${lastName(file)}|${inside}|${squeezed(program)}`;
    // A page may pin the compilation's own member, and name a program that is in another.
    return this.first(key(lastName(member)), ...(/\D/.test(program) ? [key("")] : []));
  }

  /** A program that runs, with the better ones more likely. */
  surprise(): Promise<Card> {
    return this.card(Math.floor(Math.random() ** 2 * this.manifest.running));
  }
}

export const hasCatalogue = Boolean(settings.catalogue);
let opening: Promise<Catalogue | null> | undefined;

/** Null if the site has none, or if it cannot be read. Everything then works as it does without one. */
export function openCatalogue(): Promise<Catalogue | null> {
  const open = async (path: string) => {
    const folder = new URL(path.replace(/\/?$/, "/"), assetUrl(""));
    const manifest = await fetchJson<Manifest>(new URL("catalogue.json", folder), "no-cache");
    return manifest.version === VERSION ? new Catalogue(folder, manifest) : null;
  };
  opening ??= settings.catalogue ? open(settings.catalogue).catch(() => null) : Promise.resolve(null);
  return opening;
}

/** What the player keeps in IndexedDB. Each entry has a key of its own, so no tab and no failed write can harm another. */
import { openStore, type Store } from "../../source/database.ts";

export interface Save {
  version: 1;
  key: string;
  /** Null for one made automatically. */
  name: string | null;
  title: string;
  identity: string;
  /** The program's link, as `formatLink` gives it; null for a local file. */
  link: string | null;
  time: number;
  thumbnail: ImageData;
  state: Uint8Array;
}

/** What SAVE wrote. */
export interface Recording {
  version: 1;
  key: string;
  time: number;
  tzx: Uint8Array;
}

/** Named saves are kept apart, so that starting a program does not read them all. */
export const namedSaves = openStore<Save>("saves");
export const autosaves = openStore<Save>("autosaves");
export const recordings = openStore<Recording>("recordings");
/** What programs have saved beside each disk. The image itself is never changed. */
export const diskChanges = openStore<Uint8Array>("disk-changes");

export function newKey(): string {
  return `${Date.now()}-${crypto.getRandomValues(new Uint32Array(1))[0]}`;
}

export async function newestFirst<T extends { time: number }>(store: Store<T>): Promise<T[]> {
  return (await store.entries()).map(([, value]) => value).sort((a, b) => b.time - a.time);
}

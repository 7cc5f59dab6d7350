/** The one store of the visitor's work. What it cannot write it holds in memory, and tries again. */

import { localKeys, readLocal, removeLocal } from "../common/local-storage.ts";
import { observed } from "../common/observed.ts";
import type { Entry, Item } from "./item.ts";
import { JOURNAL, note } from "./journal.ts";
import { allOf, database, keyOf, putEntry, SWEEP } from "./records.ts";

const RETRY_MS = 3000;
/** A write that takes longer than this is taken to be stuck. */
const PATIENCE_MS = 5000;

/** An entry on its way into storage. */
export interface Pending extends Entry {
  /** For one that is safe in an older release's store: takes it out of there. */
  dropOriginal?(): Promise<unknown>;
  /** The store had no room. Such entries pile up, and would soon fill the journal too. */
  isRefused?: boolean;
}

async function hasOlderStores(): Promise<boolean> {
  try {
    const isOlder = ({ name = "" }: IDBDatabaseInfo) => /^tsplay-(\w*saves|recordings|disk-changes)$/.test(name);
    return "tsplay.drafts.1" in localStorage || !indexedDB.databases || (await indexedDB.databases()).some(isOlder);
  } catch {
    return false;
  }
}

class Work {
  /** Newest first, as they were when last read, with all that this page has done since. */
  @observed items: readonly Item[] = [];
  /** Those that would be lost if the page closed now. */
  @observed unsaved: readonly Item[] = [];
  readonly pending = new Map<string, Pending>();
  /** The media that this page has seen in storage, each with the last sweep before it did. */
  readonly #media = new Map<string | undefined, unknown>();
  #migration: Promise<unknown> = Promise.resolve();

  constructor() {
    // On the window, this comes after each player has stopped and stored its game.
    addEventListener("visibilitychange", () => {
      for (const entry of document.hidden ? this.pending.values() : [])
        if (!entry.dropOriginal && !entry.isRefused) note(this.#withNewMedia(entry));
    });
  }

  /** Brings in what other tabs have done, those that have closed and those of older releases too. */
  async read(): Promise<readonly Item[]> {
    if (localKeys(JOURNAL).length > 0) await import("./recovery.ts").then(({ recover }) => recover()).catch(() => {});
    this.#migration = this.#migration
      .then(async () => (await hasOlderStores()) && (await import("./migration.ts")).migrate(this))
      .catch(() => {});
    await this.#migration;
    return this.list();
  }

  /** Only what is in this store already. */
  async list(): Promise<readonly Item[]> {
    const stored = await database.transact("readonly", (store) => store.getAll(allOf("item")));
    this.#show(stored?.result ?? this.items);
    return this.items;
  }

  /** False if it is only in memory, for now. */
  put(entry: Pending): Promise<boolean> {
    this.pending.set(entry.item.id, entry);
    this.#show(this.items);
    return this.#write(entry);
  }

  async get({ id, media }: Item): Promise<Entry> {
    const held = this.pending.get(id);
    if (held) return held;
    const keys = [keyOf("item", id), keyOf("data", id), keyOf("picture", id), keyOf("media", media ?? "")];
    const parts = await database.transact("readonly", (store) => keys.map((key) => store.get(key)));
    const [item, data, picture, file] = parts?.map(({ result }) => result) ?? [];
    if (!data || (media && !file)) throw new Error("That is no longer in this browser's storage.");
    return { item, data, picture, media: file };
  }

  /** The data of some files, joined with the oldest first. */
  async joined(files: readonly Item[]): Promise<Uint8Array> {
    const entries = await Promise.all(files.map((file) => this.get(file)));
    return new Uint8Array(await new Blob(entries.map(({ data }) => data as BlobPart).reverse()).arrayBuffer());
  }

  /** Stops holding an item and waiting to write it. */
  forget(id: string): void {
    this.pending.delete(id);
    removeLocal(JOURNAL + id);
    if (this.unsaved.some((item) => item.id === id)) this.unsaved = this.unsaved.filter((item) => item.id !== id);
  }

  #withNewMedia(entry: Entry): Entry {
    return this.#media.get(entry.item.media) === readLocal(SWEEP) ? { ...entry, media: undefined } : entry;
  }

  #show(known: readonly Item[]): void {
    const held = [...this.pending.values()].map(({ item }) => item);
    this.items = [...held, ...known.filter(({ id }) => !this.pending.has(id))].sort((a, b) => b.time - a.time);
  }

  async #write(entry: Pending): Promise<boolean> {
    const { item, media, dropOriginal } = entry;
    const [{ id }, sweep] = [item, readLocal(SWEEP)];
    const mark = (): void => {
      if (this.pending.has(id) && !dropOriginal) this.unsaved = [item, ...this.unsaved.filter((old) => old.id !== id)];
    };
    const stuck = setTimeout(mark, PATIENCE_MS);
    const copies = await database.transact("readwrite", (store) => {
      putEntry(store, this.#withNewMedia(entry));
      const count = store.count(keyOf("media", item.media ?? ""));
      // Left to itself, a transaction waits to hear from the page, which may be closing.
      store.transaction.commit();
      return count;
    });
    clearTimeout(stuck);
    const isLatest = (): boolean => this.pending.get(id) === entry;
    if (!copies) {
      entry.isRefused = true;
      mark();
      setTimeout(() => isLatest() && this.#write(entry), RETRY_MS);
      return false;
    }
    this.#media.set(item.media, copies.result ? sweep : undefined);
    // Another tab has just deleted the last item that used the file.
    if (media && !copies.result && isLatest()) return this.#write(entry);
    if (isLatest()) this.forget(id);
    await dropOriginal?.();
    return true;
  }
}

/** All the players of a page share it. */
export const work = new Work();

/** Finishes the writes that a closed page left in the journal. */
import { fromBase64 } from "../common/base64.ts";
import { localKeys, readLocal, removeLocal } from "../common/local-storage.ts";
import type { Entry, Item } from "./item.ts";
import { JOURNAL, type Noted } from "./journal.ts";
import { database, keyOf, putEntry } from "./records.ts";

function entryAt(key: string): Entry | undefined {
  try {
    const { item, picture, data, media } = readLocal(key) as Noted;
    // The file of a machine with no program is empty, and is a file all the same.
    const file = media === undefined ? media : fromBase64(media);
    return item.id ? { item, picture, data: fromBase64(data), media: file } : undefined;
  } catch {
    return undefined;
  }
}

/** The items whose writes are still to be finished. */
export const unwritten = (): Item[] => localKeys(JOURNAL).flatMap((key) => entryAt(key)?.item ?? []);

/** What finds no room stays in the journal. */
export async function recover(): Promise<void> {
  for (const key of localKeys(JOURNAL)) {
    const entry = entryAt(key);
    if (!entry) continue;
    const { id, time } = entry.item;
    const isDone = await database.transact("readwrite", (store) => {
      const stored = store.get(keyOf("item", id));
      // Its page may only have been hidden, and have gone on since.
      stored.onsuccess = () => stored.result?.time > time || putEntry(store, entry);
      return true;
    });
    if (isDone && entryAt(key)?.item.time === time) removeLocal(key);
  }
}

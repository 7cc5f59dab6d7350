/** Finishes the writes that a closed page left in the journal. */
import { fromBase64 } from "../common/base64.ts";
import { localKeys, readLocal, removeLocal } from "../common/local-storage.ts";
import type { Entry } from "./item.ts";
import { JOURNAL, type Noted } from "./journal.ts";
import { database, keyOf, putEntry } from "./records.ts";

function entryAt(key: string): Entry | undefined {
  try {
    const { item, picture, data, media } = readLocal(key) as Noted;
    return item.id
      ? { item, picture, data: fromBase64(data), media: media ? fromBase64(media) : undefined }
      : undefined;
  } catch {
    return undefined;
  }
}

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

/** Taking items out of storage. */
import { writeLocal } from "../common/local-storage.ts";
import { type Item, newId } from "./item.ts";
import { allOf, database, keyOf, SWEEP } from "./records.ts";
import { unwritten } from "./recovery.ts";
import { work } from "./store.ts";
import { surplus } from "./thinning.ts";

/** It chooses within the transaction, so that it cannot act on what another tab has since changed. */
async function removeChosen(choose: (stored: Item[]) => readonly Item[]): Promise<void> {
  await database.transact("readwrite", (store) => {
    const [stored, media] = [store.getAll(allOf("item")), store.getAllKeys(allOf("media"))];
    media.onsuccess = () => {
      const all: Item[] = stored.result.sort((a, b) => b.time - a.time);
      const gone = new Set(choose(all).map(({ id }) => id));
      for (const id of gone) for (const part of ["item", "data", "picture"] as const) store.delete(keyOf(part, id));
      const left = [...all.filter(({ id }) => !gone.has(id)), ...unwritten()];
      const used = new Set<IDBValidKey>(left.map((item) => keyOf("media", item.media ?? "")));
      const unused = media.result.filter((key) => !used.has(key));
      if (unused.length > 0) writeLocal(SWEEP, newId());
      for (const key of unused) store.delete(key);
    };
  });
  await work.read();
}

export async function remove(items: readonly Item[]): Promise<void> {
  const originals = items.map(({ id }) => work.pending.get(id)?.dropOriginal?.());
  for (const { id } of items) work.forget(id);
  work.items = work.items.filter((item) => !items.some(({ id }) => id === item.id));
  await Promise.all(originals);
  await removeChosen(() => items);
}

export function thin(identity: string): Promise<void> {
  return removeChosen((stored) => surplus(stored.filter((item) => item.kind === "game" && item.identity === identity)));
}

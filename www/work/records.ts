/** How the visitor's work lies in IndexedDB. */
import { openStore } from "../source/database.ts";
import type { Entry } from "./item.ts";

export const database = openStore<unknown>("work");
/** The list is apart from what its items hold, so that starting a program reads little. */
export const keyOf = (part: "item" | "data" | "picture" | "media", id: string): string => `${part} ${id}`;
export const allOf = (part: "item" | "media"): IDBKeyRange => IDBKeyRange.bound(`${part} `, `${part}!`);
/** A key of localStorage, whose value changes whenever media are deleted. A closing page has no time to ask the database. */
export const SWEEP = "tsplay.sweep";

export function putEntry(store: IDBObjectStore, { item, data, picture, media }: Entry): void {
  store.put(item, keyOf("item", item.id));
  store.put(data, keyOf("data", item.id));
  store.put(picture, keyOf("picture", item.id));
  if (media) store.put(media, keyOf("media", item.media ?? ""));
}

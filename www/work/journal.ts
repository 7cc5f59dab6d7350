/**
 * A page that closes may take its last writes to IndexedDB with it. localStorage is written at once, so it holds each of
 * them until it is known to have arrived. recovery.ts reads what is left there.
 */
import { toBase64 } from "../common/base64.ts";
import { writeLocal } from "../common/local-storage.ts";
import type { Entry, Item } from "./item.ts";

export const JOURNAL = "tsplay.unwritten ";

/** This is stored. The bytes are in base64. */
export interface Noted {
  item: Item;
  picture?: string;
  data: string;
  media?: string;
}

export function note({ item, picture, data, media }: Entry): void {
  writeLocal(JOURNAL + item.id, {
    item,
    picture,
    data: toBase64(data),
    media: media && toBase64(media),
  } satisfies Noted);
}

/** The visitor's own shelves: favourites, and what they have lately played. */
import { type Card, type Catalogue, distinct } from "../catalogue/catalogue.ts";
import { openStore } from "../source/database.ts";
import { linkInfo } from "../source/link-info.ts";
import { recentlyPlayed } from "./recent.ts";

/** Entries' ids, newest first. */
const store = openStore<string[]>("favourites");

async function marked(catalogue: Catalogue): Promise<[id: string, Card | undefined][]> {
  const ids = (await store.get("list")) ?? [];
  return Promise.all(ids.map(async (id) => [id, await catalogue.first(`:id:${id}`)]));
}

export async function favourites(catalogue: Catalogue): Promise<Card[]> {
  return distinct((await marked(catalogue)).map(([, card]) => card));
}

/** A program may have been marked under another of its copies. */
export async function toggleFavourite(catalogue: Catalogue, { id, place }: Card): Promise<void> {
  const old = (await marked(catalogue)).filter(([, card]) => card?.place === place).map(([id]) => id);
  await store.update("list", (ids = []) => (old.length > 0 ? ids.filter((each) => !old.includes(each)) : [id, ...ids]));
}

export async function played(catalogue: Catalogue): Promise<Card[]> {
  return distinct(await Promise.all((await recentlyPlayed()).map(({ link }) => catalogue.find(linkInfo(link)))));
}

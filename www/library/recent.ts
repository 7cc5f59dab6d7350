/** The programs that were last played in this browser. */

import type { Link } from "../core/types.ts";
import { openStore } from "../source/database.ts";
import { formatLink } from "../source/link.ts";

const MAX_RECENT = 12;

export interface Played {
  /** As `formatLink` gives it, which is the one form that every later version must read. */
  link: string;
  title: string;
  /** As in the core's label. */
  identity?: string;
}

const store = openStore<Played[]>("recent");

/** Fires "change" when this page adds to the list. */
export const recentChanges = new EventTarget();

export async function recordPlayed(link: Link, title: string, identity?: string): Promise<void> {
  const { url, member, program, machine, rom, cart, basic } = link;
  if (!url && !basic) return;
  const played = {
    link: formatLink({ url, member, program, machine, rom, cart, basic, title: link.title }),
    title,
    identity,
  };
  // Neither one program by two links is listed twice, nor each version of a listing that is being written.
  const same = (old: Played): boolean =>
    old.link === played.link ||
    old.identity === identity ||
    (!!basic && old.title === title && old.link.includes("#basic="));
  await store.update("list", (list = []) => [played, ...list.filter((old) => !same(old))].slice(0, MAX_RECENT));
  recentChanges.dispatchEvent(new Event("change"));
}

export async function recentlyPlayed(): Promise<Played[]> {
  return (await store.get("list")) ?? [];
}

export async function forgetPlayed(): Promise<void> {
  await store.delete("list");
  recentChanges.dispatchEvent(new Event("change"));
}

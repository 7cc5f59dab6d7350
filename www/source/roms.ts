/** ROM images: the site's own, or else those that the visitor once dropped on the page. */

import { assetUrl } from "./assets.ts";
import { openStore } from "./database.ts";
import { download } from "./download.ts";

/** Timex's by their names, and replacements by their keys. */
export const remembered = openStore<Uint8Array>("roms");
const requests = new Map<string, Promise<Uint8Array | undefined>>();

/** A host that lacks a ROM may send its own page for it, with the status 200. */
async function fetchOrRemember(name: string): Promise<Uint8Array | undefined> {
  const served = await download(assetUrl(`roms/${name}`)).catch(() => undefined);
  return served && served.length > 0 && served.length % 1024 === 0 ? served : remembered.get(name);
}

/** Fetches once for the page. A remembered file may hold other images too, so the core must go by hash. */
export async function fetchRom(name: string): Promise<Uint8Array | undefined> {
  const request = requests.get(name) ?? fetchOrRemember(name);
  requests.set(name, request);
  const bytes = await request;
  if (!bytes) requests.delete(name);
  return bytes;
}

/** `names` is what the core recognised in `bytes`. False if they will be forgotten when the page closes. */
export async function rememberRom(names: string[], bytes: Uint8Array): Promise<boolean> {
  for (const name of names) requests.set(name, Promise.resolve(bytes));
  return (await Promise.all(names.map((name) => remembered.set(name, bytes)))).every(Boolean);
}

// What a release wrote and stored. See tests/released/README.md.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { root } from "../../../scripts/lib/project.mjs";
import { romFile } from "../../support/shared.ts";
import type { Archive } from "./archive.ts";
import type { World } from "./browser.ts";

export interface Game {
  link: string;
  stateLink: string;
  replayLink: string;
  screen: string;
  keys: string;
  after: string;
}

const folder = join(root, "tests/released");
const json = (name: string) => JSON.parse(readFileSync(join(folder, name), "utf8"));

export const GAMES: Record<string, Game> = json("games.json");

/** A fixture as it was written: unpacked, and with the ROMs' bytes put back. */
export function fixture(name: string) {
  if (existsSync(join(folder, name))) return readFileSync(join(folder, name));
  const bytes = gunzipSync(readFileSync(join(folder, `${name}.gz`)));
  for (const [place, length, rom, from] of json("rom-bytes.json")[`${name}.gz`] ?? []) {
    romFile(rom).copy(bytes, place, from, from + length);
  }
  return bytes;
}

export function addPrograms(archive: Archive) {
  const names = readdirSync(join(folder, "programs")).map((name) => name.replace(/\.gz$/, ""));
  archive.addZip("Released.zip", Object.fromEntries(names.map((name) => [name, fixture(`programs/${name}`)])));
}

/** Gives the site the storage that the release left. */
export async function restoreStorage({ page, site }: World) {
  site.put("storage.bin", fixture("storage.bin"));
  site.put("storage.json", fixture("storage.json"));
  await page.goto(site.put("blank.html", "<title>Blank</title>"));
  await page.evaluate(async () => {
    const all = await (await fetch("storage.bin")).arrayBuffer();
    const stored = JSON.parse(await (await fetch("storage.json")).text(), (_, value) => {
      if (!value?.$bytes) return value;
      const bytes = all.slice(...value.$bytes);
      return value.imageWidth ? new ImageData(new Uint8ClampedArray(bytes), value.imageWidth) : new Uint8Array(bytes);
    });
    Object.assign(localStorage, stored.localStorage);
    for (const [name, values] of Object.entries(stored.indexedDB)) {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => {
        const store = opening.result.createObjectStore("values");
        for (const [key, value] of Object.entries(values)) store.put(value, key);
      };
      await new Promise((onsuccess, onerror) => Object.assign(opening, { onsuccess, onerror }));
      opening.result.close();
    }
  });
}

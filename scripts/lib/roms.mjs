// Finds the ROM images of roms/manifest.json. An image is known by its hash alone, whatever its file is called.

import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fetchBytes, root, say, sha256, userCache } from "./project.mjs";

/** The 2068's two images joined are 24 kB, and nothing larger is worth reading. */
const MAX_FILE_BYTES = 32768;

export const manifest = JSON.parse(readFileSync(join(root, "roms/manifest.json"), "utf8"));
export const romCache = join(userCache, "roms");

function smallFilesIn(folder) {
  if (!folder || !statSync(folder, { throwIfNoEntry: false })?.isDirectory()) return [];
  return readdirSync(folder).flatMap((name) => {
    try {
      const file = statSync(join(folder, name));
      return file.isFile() && file.size <= MAX_FILE_BYTES ? [readFileSync(join(folder, name))] : [];
    } catch {
      return [];
    }
  });
}

/** The part of `file` that has this hash, looking wherever an origin of the ROM keeps it. */
function imageIn(file, rom, hash) {
  const offsets = new Set([0, ...rom.origins.map(({ offset = 0 }) => offset)]);
  return [...offsets].map((offset) => file.subarray(offset, offset + rom.size)).find((part) => sha256(part) === hash);
}

/** Maps each name to its image from the first folder that has it; failing that, to the fallback image if one does. */
export function romsInFolders(folders, roms = manifest) {
  const files = folders.flatMap(smallFilesIn);
  const find = (rom, hash) => files.map((file) => imageIn(file, rom, hash)).find(Boolean);
  const images = roms.map((rom) => [rom.name, find(rom, rom.sha256) ?? find(rom, rom.fallback?.sha256)]);
  return new Map(images.filter(([, image]) => image));
}

/** Looks in the folders, then at the pinned origins, then in the crate that `crateFolder(name)` locates. */
export async function findRoms(folders, { roms = manifest, crateFolder = () => null } = {}) {
  const found = romsInFolders(folders, roms);
  for (const rom of roms) {
    for (const path of folders.filter(Boolean).map((folder) => join(folder, rom.name))) {
      const hashes = [rom.sha256, rom.fallback?.sha256];
      if (existsSync(path) && !hashes.includes(sha256(readFileSync(path)))) say(`ignoring ${path}: its hash is wrong`);
    }
  }

  const wanted = roms.filter((rom) => !found.has(rom.name) || sha256(found.get(rom.name)) !== rom.sha256);
  if (wanted.length) say(`looking for ${wanted.map(({ name }) => name).join(", ")} at their origins`);
  await Promise.all(
    wanted.map(async (rom) => {
      const image = (await fromOrigins(rom)) ?? found.get(rom.name) ?? fromCrate(rom, crateFolder);
      if (image) found.set(rom.name, image);
    }),
  );
  return found;
}

async function fromOrigins(rom) {
  for (const { url } of rom.origins) {
    const file = await fetchBytes(url);
    const image = file && imageIn(file, rom, rom.sha256);
    if (image) return image;
  }
  return null;
}

function fromCrate(rom, crateFolder) {
  const folder = rom.fallback && crateFolder(rom.fallback.crate);
  const path = folder && join(folder, rom.fallback.path);
  return path && existsSync(path) ? imageIn(readFileSync(path), rom, rom.fallback.sha256) : null;
}

/** Maps the name of each half of a replacement ROM in a folder, such as `leap-0.rom`, to its bytes. */
export function replacementsIn(folder) {
  const names = folder && statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder) : [];
  const halves = names.filter(
    (name) => /^[a-z\d]+-[01]\.rom$/i.test(name) && !manifest.some((rom) => rom.name === name),
  );
  return new Map(halves.map((name) => [name, readFileSync(join(folder, name))]));
}

export function storeRoms(found, folder) {
  mkdirSync(folder, { recursive: true });
  for (const [name, image] of found) {
    const path = join(folder, name);
    if (existsSync(path) && readFileSync(path).equals(image)) continue;
    // Someone else may be reading the cache.
    writeFileSync(`${path}.${process.pid}`, image);
    renameSync(`${path}.${process.pid}`, path);
  }
}

/** The cache only saves time, so a home folder that cannot be written is no reason to stop. */
export function cacheRoms(found) {
  try {
    storeRoms(found, romCache);
  } catch (error) {
    say(`could not keep the ROMs in ${romCache} (${error.code})`);
  }
}

/** What is missing and how to supply it; empty if nothing is. */
export function describeMissing(found, folder, roms = manifest) {
  const missing = roms.filter(({ name }) => !found.has(name));
  if (!missing.length) return "";
  const standIn = found.has("spectrum48.rom") && !found.has("ts2068-0.rom");
  return [
    "these ROM images could not be found:",
    ...missing.map((rom) => `  ${rom.name}  ${rom.title}, ${rom.size} bytes, SHA-256 ${rom.sha256}`),
    `Put them in ${folder}, or in a folder named by TSPLAY_ROMS, and run this again; or drop them on the page.`,
    ...(standIn ? ["Meanwhile the 2068 runs on the Spectrum ROM."] : []),
  ].join("\n");
}

/** How each tape was last started, so that the search for a way need not be made again. Losing this costs only time. */
import { readLocal, writeLocal } from "../../common/local-storage.ts";
import { RELEASE } from "../../core/builds.ts";

const STORAGE_KEY = "tsplay.recipes";
const MOST = 100;

function readAll(): [key: string, bytes: number[]][] {
  return [readLocal(STORAGE_KEY)].flat().filter(Array.isArray) as [string, number[]][];
}

export function cachedStart(key: string): Uint8Array | undefined {
  const bytes = new Map(readAll()).get(RELEASE + key);
  return Array.isArray(bytes) ? Uint8Array.from(bytes) : undefined;
}

export function keepCachedStart(key: string, value: Uint8Array): void {
  const others = readAll().filter(([each]) => each !== RELEASE + key);
  writeLocal(STORAGE_KEY, [...others.slice(1 - MOST), [RELEASE + key, [...value]]]);
}

/** Runs a job that makes a game, and gives it whatever it asks for. */
import type { Core } from "../../core/core.ts";
import type { JobOptions } from "../../core/jobs/run.ts";
import type { Order } from "../../core/types.ts";
import { fetchRom } from "../../source/roms.ts";
import { isOnDisk, latest } from "../../work/item.ts";
import { work } from "../../work/store.ts";
import { cachedStart, keepCachedStart } from "../storage/cached-starts.ts";
import type { Progress } from "./program.ts";

export interface Opening {
  core: Core;
  signal: AbortSignal;
  progress(progress: Progress): void;
}

const diskFiles = async (key: string): Promise<Uint8Array> =>
  work.joined(latest(await work.read()).filter((item) => isOnDisk(item, key)));

export const supply: JobOptions["supply"] = async ({ what, key }) =>
  what === "rom" ? fetchRom(key) : what === "disk-changes" ? diskFiles(key) : cachedStart(key);

export async function makeGame(order: Order, input: Uint8Array | undefined, opening: Opening): Promise<Uint8Array> {
  const progress = (fraction: number, words: string) => words && opening.progress({ words, fraction });
  const done = await opening.core.job(order, input, { signal: opening.signal, progress, supply });
  if (done.cachedStart) keepCachedStart(done.cachedStart.key, done.cachedStart.value);
  return done.made;
}

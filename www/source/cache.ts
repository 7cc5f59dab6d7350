/**
 * Copies of what was played, for when the network fails. The server is always asked first, because the archive
 * replaces zips, sometimes to remove personal data. For the same reason a copy goes when its file does, or with age.
 */

import { openStore } from "./database.ts";
import { DownloadError, type DownloadOptions } from "./download.ts";

const MAX_COPIES = 100;
const MAX_COPY_BYTES = 2 ** 21;
const MAX_AGE_MS = 30 * 24 * 3600 * 1000;

const copies = openStore<Uint8Array>("copies");
/** When each copy was fetched. Kept apart, so that pruning need not read the copies. */
const times = openStore<number>("copy-times");

export interface Fetched {
  bytes: Uint8Array;
  /** The server could not be asked, so this is the copy from last time. */
  stale: boolean;
}

export async function fetchOrCopy(
  key: string,
  options: DownloadOptions,
  fetchBytes: (options: DownloadOptions) => Promise<Uint8Array>,
): Promise<Fetched> {
  const hasCopy = Date.now() - ((await times.get(key)) ?? 0) < MAX_AGE_MS;
  try {
    const bytes = await fetchBytes({ ...options, impatient: options.impatient || hasCopy });
    void keep(key, bytes);
    return { bytes, stale: false };
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    if (error.failure === "refused") await forget(key);
    const bytes = hasCopy ? await copies.get(key) : undefined;
    if (!bytes) throw error;
    return { bytes, stale: true };
  }
}

async function keep(key: string, bytes: Uint8Array): Promise<void> {
  const kept = bytes.length <= MAX_COPY_BYTES && (await copies.set(key, bytes));
  await (kept ? times.set(key, Date.now()) : forget(key));
  const newestFirst = (await times.entries()).sort(([, a], [, b]) => b - a);
  for (const [rank, [old, time]] of newestFirst.entries()) {
    if (rank >= MAX_COPIES || Date.now() - time >= MAX_AGE_MS) await forget(old);
  }
}

async function forget(key: string): Promise<void> {
  await times.delete(key);
  await copies.delete(key);
}

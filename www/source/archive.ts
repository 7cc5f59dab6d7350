/** Reading archive.org, whose zips a browser may not fetch whole: it gets their listings, and one member at a time. */

import type { Member } from "../core/types.ts";
import settings from "../settings.js";
import { ARCHIVE, encode, encodePath } from "./address.ts";
import { assetUrl } from "./assets.ts";
import { fetchOrCopy } from "./cache.ts";
import { DownloadError, type DownloadOptions, download } from "./download.ts";

export const mirror: string | null = settings.mirror
  ? new URL(settings.mirror, assetUrl("")).href.replace(/\/$/, "")
  : null;

/** Where to ask for an archive.org address. Links and saved games keep the address itself, whatever the mirror. */
export function mirrored(url: string): string {
  return mirror ? url.replace(ARCHIVE, () => mirror) : url;
}

export async function listZip(zipUrl: string, options: DownloadOptions): Promise<Member[]> {
  const { bytes } = await fetchOrCopy(`${zipUrl}/`, options, async (options) => {
    const url = mirrored(`${zipUrl}/`);
    const page = new TextDecoder().decode(await download(url, { ...options, html: true }));
    const table = /<table[^>]*\barchext\b.*?<\/table>/is.exec(page);
    if (!table) throw new DownloadError(`${new URL(url).host} did not list what this zip holds.`, "refused");
    return new TextEncoder().encode(table[0]);
  });
  const rows = new DOMParser().parseFromString(new TextDecoder().decode(bytes), "text/html").querySelectorAll("tr");
  return [...rows]
    .map((row) => ({
      path: row.querySelector("a")?.textContent ?? "",
      size: Number(row.lastElementChild?.textContent) || 0,
    }))
    .filter(({ path }) => path && !path.endsWith("/"));
}

/** Reports disagree on whether the slashes of a member's path should be escaped, so both ways are tried. */
export function downloadMember(zipUrl: string, member: string, options: DownloadOptions): Promise<Uint8Array> {
  const zip = mirrored(zipUrl);
  return downloadEither(`${zip}/${encodePath(member)}`, `${zip}/${encode(member)}`, options);
}

/** A file that is not a zip. Only `/cors/` is known to be readable, but `/download/` has been at times. */
export function downloadPlainFile(url: string, options: DownloadOptions): Promise<Uint8Array> {
  return downloadEither(mirrored(url.replace("/download/", "/cors/")), mirrored(url), options);
}

async function downloadEither(first: string, second: string, options: DownloadOptions): Promise<Uint8Array> {
  try {
    return await download(first, options);
  } catch (error) {
    if (!(error instanceof DownloadError) || !error.maybeMissing || first === second) throw error;
    return download(second, { ...options, impatient: true }).catch(() => {
      options.signal?.throwIfAborted();
      throw error;
    });
  }
}

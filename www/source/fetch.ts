/** From an address to the bytes that the core opens. */

import type { Choice, Member } from "../core/types.ts";
import { type Address, archiveFile, fileName, isZip, parseAddress } from "./address.ts";
import { downloadMember, downloadPlainFile, listZip, mirror, mirrored } from "./archive.ts";
import { fetchOrCopy } from "./cache.ts";
import { checkSize, DownloadError, type DownloadOptions, download } from "./download.ts";
import { SourceError } from "./error.ts";

/** Of a zip's images, no more are fetched in search of an undamaged one. */
const MAX_IMAGES_TRIED = 4;
const MAX_NOTES = 4;
const MAX_NOTE_BYTES = 65536;

type Listing = Choice & { all: Member[] };

export interface FetchOptions {
  signal?: AbortSignal;
  /** Called with the bytes received so far. */
  progress?(bytes: number): void;
  /** The program that will be asked for. Of a compilation's tapes, one that is named like it is tried first. */
  program?: string;
  /** The core's. It is not called until it is needed, so the core may still be on its way. */
  chooseMembers(members: Member[]): Choice | Promise<Choice>;
  /** The core's too. */
  isSound(bytes: Uint8Array, name: string): Promise<boolean>;
}

export interface Source {
  bytes: Uint8Array;
  /** The file's name; for a member fetched alone, the zip's name, a slash and the member's. */
  name: string;
  member?: string;
  /** True if `bytes` is that member alone. Otherwise it is the whole file, and the core must be told the member. */
  unpacked: boolean;
  /** The server could not be asked, so this is the copy from last time. */
  stale: boolean;
  /** What could be played from a zip that was not fetched whole, best first. Empty on failure. */
  members(): Promise<Member[]>;
  /** Fetches such a zip's text files once, leaving out any that fail. Neither this nor `members` heeds the signal. */
  notes(): Promise<{ name: string; text: string }[]>;
  /** The next best member, for when this one is damaged. Null if there is none, or if this one was asked for. */
  next(): Promise<Source | null>;
}

/** Zips that were listed and have just one member to play. */
const onlyMembers = new Map<string, string | undefined>();

/** Whether a link to this zip is known to play the same without its member. */
export function isOnlyMember({ url = "", member }: Partial<Address>): boolean {
  return onlyMembers.has(url) && onlyMembers.get(url) === member;
}

/** Rejects with a `SourceError`, or with the signal's reason. */
export async function fetchSource(address: Address, options: FetchOptions): Promise<Source> {
  const parsed = parseAddress(address.url, document.baseURI);
  const { url } = parsed;
  const member = address.member || parsed.member;
  const inArchive = archiveFile(url) !== null;
  try {
    if (!inArchive || !isZip(url)) return await fetchWhole(url, member, options);
    return await fetchFromZip(url, member, options).catch((error: unknown) => {
      // A mirror on a static host cannot list or unpack, but can let us read the zip itself.
      if (mirror && error instanceof DownloadError) return fetchWhole(url, member, options);
      throw error;
    });
  } catch (error) {
    if (!(error instanceof SourceError)) throw error;
    throw new SourceError(error.message, error.retry, inArchive ? mirrored(url) : url);
  }
}

async function fetchWhole(url: string, member: string | undefined, options: FetchOptions): Promise<Source> {
  const fetched = await fetchOrCopy(url, options, (options) => {
    if (!archiveFile(url)) return download(url, options);
    return isZip(url) ? download(mirrored(url), options) : downloadPlainFile(url, options);
  });
  const none = async (): Promise<never[]> => [];
  return {
    ...fetched,
    name: fileName(url),
    member,
    unpacked: false,
    members: none,
    notes: none,
    next: async () => null,
  };
}

/** A zip that is read through its listing, one member at a time. */
async function fetchFromZip(url: string, wanted: string | undefined, options: FetchOptions): Promise<Source> {
  const { signal } = options;
  let choice: Promise<Listing> | undefined;
  const choose = (how: DownloadOptions): Promise<Listing> => {
    choice ??= listZip(url, how).then(async (members) => {
      const chosen = await options.chooseMembers(members);
      if (chosen.playable.length === 1) onlyMembers.set(url, chosen.playable[0]?.path);
      return { ...chosen, all: members };
    });
    return choice;
  };
  const chooseOrNothing = (how: DownloadOptions = {}): Promise<Listing> =>
    choose(how).catch(() => ({ playable: [], notes: [], images: 0, all: [] }));

  let notes: ReturnType<Source["notes"]> | undefined;
  const fetchNotes: Source["notes"] = async () => {
    const texts = [];
    const small = (await chooseOrNothing()).notes.filter(({ size }) => size <= MAX_NOTE_BYTES);
    for (const { path } of small.slice(0, MAX_NOTES)) {
      const bytes = await downloadMember(url, path, {}).catch(() => null);
      if (bytes) texts.push({ name: path, text: decodeText(bytes) });
    }
    return texts;
  };
  const fetchMember = async (member: string, others: Member[]): Promise<Source> => ({
    ...(await fetchOrCopy(`${url}#${member}`, options, (options) => downloadMember(url, member, options))),
    name: `${fileName(url)}/${member}`,
    member,
    unpacked: true,
    members: async () => (await chooseOrNothing()).playable,
    notes: () => (notes ??= fetchNotes()),
    next: () => fetchBest(others).catch(() => null),
  });
  const fetchBest = async ([best, ...others]: Member[]): Promise<Source> => {
    if (!best) throw new SourceError(`${fileName(url)} holds no tape, cartridge or snapshot that can be played here.`);
    checkSize(best.size);
    return fetchMember(best.path, others);
  };

  // Zips get replaced, and a page may still name a member as it once was.
  const fetchRenamed = async (member: string, error: unknown): Promise<Source> => {
    if (!(error instanceof DownloadError) || !error.maybeMissing) throw error;
    const { playable, all } = await chooseOrNothing({ signal, impatient: true });
    if (!all.length || all.some(({ path }) => path === member)) throw error;
    const renamed = playable.find(({ path }) => baseName(path) === baseName(member));
    if (!renamed) throw new SourceError(`${fileName(url)} no longer holds "${member}".`);
    return fetchBest([renamed]);
  };

  if (wanted) return fetchMember(wanted, []).catch((error: unknown) => fetchRenamed(wanted, error));
  const { playable, images } = await choose({ signal });
  const named = playable.filter(({ path }) => isNamed(path, options.program ?? ""));
  const first = await fetchBest([...new Set([...named, ...playable])]);
  if (named.length > 0 || images < 2) return first;
  let source: Source | null = first;
  for (let left = Math.min(images, MAX_IMAGES_TRIED); source; source = --left > 0 ? await source.next() : null) {
    if (await options.isSound(source.bytes, source.name).catch(() => false)) return source;
  }
  return first;
}

function baseName(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1).toLowerCase();
}

function isNamed(path: string, program: string): boolean {
  const letters = (text: string): string => text.toLowerCase().replace(/ \(.*|\.\w+$|\W/g, "");
  return /\D/.test(program) && letters(baseName(path)) === letters(program);
}

/** Old notes are seldom UTF-8. */
function decodeText(bytes: Uint8Array): string {
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch {
    return new TextDecoder("windows-1252").decode(bytes);
  }
}

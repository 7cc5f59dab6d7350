/**
 * Moves what releases up to 0.1 stored into the store of work.
 *
 * A record leaves its old store only once its item is written, and only if a tab of the old release has not changed it
 * meanwhile. Its item's id comes from the record, so a move that is cut off, or made by two tabs, is simply made again.
 * The empty databases stay, since such a tab may write to them yet.
 */
import { thumbnail } from "../common/canvas.ts";
import { hash } from "../common/hash.ts";
import { readLocal, removeLocal, writeLocal } from "../common/local-storage.ts";
import { openStore } from "../source/database.ts";
import type { Entry, Item } from "./item.ts";

interface Save {
  name: string | null;
  title: string;
  identity: string;
  link: string | null;
  time: number;
  thumbnail: ImageData;
  state: Uint8Array;
}

interface Draft {
  programs: string[];
  text: string;
  open: boolean;
}

interface Target {
  list(): Promise<readonly Item[]>;
  readonly pending: ReadonlyMap<string, Entry>;
  put(entry: Entry & { dropOriginal(): Promise<unknown> }): Promise<boolean>;
}

type Made = Entry | Promise<Entry>;

const DRAFTS = "tsplay.drafts.1";
/** Those releases did not note the program of a recording or a draft. */
const NO_PROGRAM = { identity: "", title: "From an earlier version", link: null };

function ofSave(key: string, { name, title, identity, link, time, thumbnail: image, state }: Save): Entry {
  const item: Item = { id: `old-${key}`, kind: name === null ? "game" : "save", time, identity, title, link };
  return { item: { ...item, name: name ?? undefined, isKept: true }, data: state, picture: thumbnail(image) };
}

function ofRecording(key: string, { time, tzx }: { time: number; tzx: Uint8Array }): Entry {
  return { item: { ...NO_PROGRAM, id: `old-${key}`, kind: "tape", time, name: "Your recording" }, data: tzx };
}

async function ofDisk(disk: string, data: Uint8Array, target: Target): Promise<Entry> {
  const name = /([^/|]+)\|?$/.exec(disk)?.[1] ?? "a disk";
  // The first to be moved is older than any new file. A later one has just been written by a tab of the old release.
  const id = `old-${disk}-${hash(data.join())}`;
  const known = (await target.list()).filter((item) => item.disk === disk);
  const time = known.find((item) => item.id === id)?.time ?? (known.length > 0 ? Date.now() : 0);
  return { item: { ...NO_PROGRAM, id, kind: "disk", time, disk, name: `Files on ${name}` }, data };
}

function mover<T>(name: string, convert: (key: string, record: T, target: Target) => Made) {
  const store = openStore<T>(name);
  return async (target: Target): Promise<void> => {
    const keys = await store.transact("readonly", (values) => values.getAllKeys());
    for (const key of (keys?.result ?? []) as string[]) {
      const record = await store.get(key);
      const stamp = (of: T | undefined): unknown => (of as Save | undefined)?.time ?? String(of);
      const dropOriginal = () =>
        store.transact("readwrite", (values) => {
          const now = values.get(key);
          now.onsuccess = () => stamp(now.result) === stamp(record) && values.delete(key);
        });
      if (record) await move(target, () => convert(key, record, target), dropOriginal);
    }
  };
}

async function move(target: Target, convert: () => Made, dropOriginal: () => Promise<unknown>): Promise<void> {
  try {
    const entry = await convert();
    if (target.pending.get(entry.item.id)?.item.time !== entry.item.time) await target.put({ ...entry, dropOriginal });
  } catch {
    // A spoilt record stays where it is, and the others still move.
  }
}

async function moveDrafts(target: Target): Promise<void> {
  const stored = () =>
    ([readLocal(DRAFTS)].flat() as Draft[]).filter((draft) => draft?.programs && typeof draft.text === "string");
  for (const [rank, { programs, text, open }] of stored().entries()) {
    const id = `old-draft-${hash(programs + text)}`;
    const item: Item = { ...NO_PROGRAM, id, kind: "draft", time: Date.now() - rank, programs, isOpen: open };
    const dropOriginal = async (): Promise<void> => {
      const rest = stored().filter((other) => other.text !== text || `${other.programs}` !== `${programs}`);
      if (rest.length > 0) writeLocal(DRAFTS, rest);
      else removeLocal(DRAFTS);
    };
    if (!target.pending.has(id))
      await move(target, () => ({ item, data: new TextEncoder().encode(text) }), dropOriginal);
  }
}

const MOVERS = [
  moveDrafts,
  mover("disk-changes", ofDisk),
  mover("recordings", ofRecording),
  mover("saves", ofSave),
  mover("autosaves", ofSave),
];

/** One record at a time, so that each frees the room for the next. */
export async function migrate(target: Target): Promise<void> {
  for (const moveAll of MOVERS) await moveAll(target);
}

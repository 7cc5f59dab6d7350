import type { TapeFormat } from "../../core/types.ts";
import { openStore } from "../../source/database.ts";
import { download } from "../download.ts";
import { insertTape } from "../intake.ts";
import type { Session } from "../session.ts";
import { newestFirst, newKey } from "./store.ts";

export interface Recording {
  version: 1;
  key: string;
  time: number;
  tzx: Uint8Array;
}

const recordings = openStore<Recording>("recordings");
const recorders = new WeakMap<Session, Recorder>();

/**
 * Keeps what SAVE records across reloads. A page carries on from the newest recording and writes each longer
 * version under a new key before it drops the last, so two tabs never overwrite each other: the other tab's tape turns up in `others`.
 */
class Recorder {
  others: Recording[] = [];
  readonly #session: Session;
  #current: Recording | null = null;
  #blocks = 0;
  #read: Promise<void> | null = null;

  constructor(session: Session) {
    this.#session = session;
    session.on("poll", () => {
      const blocks = session.activity?.savedBlocks ?? 0;
      if (blocks > this.#blocks) session.attempt(() => this.#keep());
      this.#blocks = blocks;
    });
  }

  /** Call after each start, since a restored state may hold an older recording or none. */
  async restore(): Promise<void> {
    this.#blocks = this.#session.activity?.savedBlocks ?? 0;
    this.#read ??= recordings.entries().then((entries) => {
      [this.#current = null, ...this.others] = newestFirst(entries);
    });
    await this.#read;
    if (!this.#current) return;
    await this.#session.tools();
    if (!this.#session.loading) this.#give(this.#current);
  }

  async switchTo(other: Recording): Promise<void> {
    await this.#session.tools();
    this.others = [...(this.#current ? [this.#current] : []), ...this.others.filter((each) => each !== other)];
    this.#give(other);
  }

  erase(): void {
    const erased = this.#current;
    this.#give(null);
    if (!erased) return;
    recordings.delete(erased.key);
    const undo = () => {
      this.#give(erased);
      recordings.set(erased.key, erased);
    };
    this.#session.notices.show({ text: "The recording was erased.", actions: { Undo: undo } });
  }

  insert(): void {
    const session = this.#session;
    session.attempt(async () => {
      const tzx = (await session.tools()).savedTape("tzx");
      await insertTape(session, new File([tzx as BlobPart], "Your recording"));
    });
  }

  download(format: TapeFormat): void {
    download(this.#session, `.${format}`, async () => (await this.#session.tools()).savedTape(format), "recording");
  }

  #give(recording: Recording | null): void {
    const session = this.#session;
    this.#current = recording;
    session.core?.setSavedTape(recording?.tzx ?? null);
    this.#blocks = session.core?.activity().savedBlocks ?? 0;
    session.refresh();
  }

  async #keep(): Promise<void> {
    const session = this.#session;
    const core = await session.tools();
    const before = this.#current?.key;
    this.#current = { version: 1, key: newKey(), time: Date.now(), tzx: core.savedTape("tzx") };
    const kept = await recordings.set(this.#current.key, this.#current);
    if (kept && before) recordings.delete(before);
    session.notices.show({
      text: kept
        ? "Saved to tape. The Tape panel has it."
        : "Saved to tape, but this browser's storage is full or switched off.",
      topic: "recording",
      actions: { "Download it": () => this.download("tzx") },
      sticky: !kept,
    });
  }
}

export function recorderOf(session: Session): Recorder {
  const recorder = recorders.get(session) ?? new Recorder(session);
  recorders.set(session, recorder);
  return recorder;
}

import { observed } from "../../common/observed.ts";
import type { Session } from "../session/session.ts";
import type { Downloads } from "../storage/downloads.ts";
import { newestFirst, newKey, type Recording, recordings } from "../storage/stores.ts";
import type { Deck } from "./deck.ts";

/**
 * Keeps what SAVE records across reloads. A page carries on from the newest recording, and writes each longer version
 * under a new key before it drops the last. So two tabs never overwrite each other: the other's turns up in `others`.
 */
export class Recorder {
  @observed others: Recording[] = [];
  #current: Recording | undefined;
  #read: Promise<void> | undefined;

  constructor(
    private readonly session: Session,
    private readonly deck: Deck,
    private readonly downloads: Downloads,
  ) {
    const { core, loader, notices } = session;
    core.events.on("saved", () => notices.attempt(() => this.#keep()));
    // A restored state may hold an older recording, or none.
    loader.events.on("start", () => notices.attempt(() => this.#restore()));
  }

  switchTo(other: Recording): void {
    const others = [this.#current ?? [], this.others.filter((each) => each !== other)].flat();
    this.session.notices.attempt(() => {
      this.#give(other);
      this.others = others;
    });
  }

  erase(): void {
    const erased = this.#current;
    this.#give(undefined);
    if (!erased) return;
    recordings.delete(erased.key);
    const undo = (): void => {
      this.#give(erased);
      recordings.set(erased.key, erased);
    };
    this.session.notices.show({ text: "The recording was erased.", actions: { Undo: undo } });
  }

  insert(): void {
    const { core, notices } = this.session;
    const tzx = () => core.use((emulator) => emulator.recording()) as BlobPart;
    notices.attempt(() => this.deck.insert(new File([tzx()], "Your recording")));
  }

  async #restore(): Promise<void> {
    this.#read ??= newestFirst(recordings).then((all) => {
      // A program may have saved while these were being read.
      const stored = all.filter(({ key }) => key !== this.#current?.key);
      this.#current ??= stored.shift();
      this.others = stored;
    });
    await this.#read;
    if (this.#current) this.#give(this.#current);
  }

  #give(recording: Recording | undefined): void {
    this.session.core.command((emulator) => emulator.setRecording(recording?.tzx));
    this.#current = recording;
  }

  async #keep(): Promise<void> {
    const { core, notices } = this.session;
    const [before, tzx] = [this.#current, core.use((emulator) => emulator.recording())];
    if (!tzx) return;
    this.#current = { version: 1, key: newKey(), time: Date.now(), tzx };
    const isKept = await recordings.set(this.#current.key, this.#current);
    if (isKept && before) recordings.delete(before.key);
    notices.show({
      text: isKept
        ? "Saved to tape. The Tape panel has it."
        : "Saved to tape, but this browser's storage is full or switched off.",
      topic: "recording",
      actions: { "Download it": () => this.downloads.recording("tzx") },
      sticky: !isKept,
    });
  }
}

import type { TapeFileType } from "../../core/types.ts";
import { type Item, isOnDisk, latest } from "../../work/item.ts";
import { work } from "../../work/store.ts";
import { Tapes } from "../devices/tapes.ts";
import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";
import { Keeper } from "./keeper.ts";
import { cassettesOf } from "./saved-files.ts";

/** What the Tape panel does with all the files that this program has saved. */
export class Recording {
  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {}

  /** The newest version of each file beside the disk. */
  get onDisk(): Item[] {
    return latest(this.#allOnDisk());
  }

  download(type: TapeFileType): void {
    const { onTape } = this.ui.files;
    this.#download(type === "p" ? onTape.slice(0, 1) : this.#inOrder(), false, type);
  }

  downloadDisk(): void {
    this.#download(this.onDisk, true, "tap");
  }

  insert(): void {
    const { notices, part } = this.ui;
    notices.attempt(async () =>
      part(Tapes).insert(new File([(await work.joined(this.#inOrder())) as BlobPart], "Your recording")),
    );
  }

  erase(): void {
    const identity = this.session.loader.program?.identity;
    const files = work.items.filter((item) => item.kind === "tape" && item.identity === identity);
    this.#remove(files, "The recording was erased.");
  }

  async discardDisk(): Promise<void> {
    (await this.session.core.loadFull()).command((emulator) => emulator.forgetDiskChanges());
    await this.#remove(this.#allOnDisk(), "The disk's saved files were discarded.");
  }

  #allOnDisk(): Item[] {
    return work.items.filter((item) => isOnDisk(item, this.session.loader.program?.diskKey ?? ""));
  }

  /** For `joined`, which puts the last first: the newest game then leads the tape, with its files as they were saved. */
  #inOrder(): Item[] {
    return cassettesOf(this.ui.files.onTape).reverse().flat();
  }

  #download(files: Item[], isOnDisk: boolean, type: TapeFileType): void {
    this.ui.downloads.save(`${isOnDisk ? "-saved" : ""}.${type}`, async () => {
      const [joined, full] = await Promise.all([work.joined(files), this.session.core.loadFull()]);
      return full.use((_, wasm) => wasm.savedTape(joined, isOnDisk, type));
    });
  }

  #remove(files: Item[], text: string): Promise<void> {
    const { notices } = this.ui;
    return notices.attempt(async () =>
      notices.show({ text, actions: { Undo: await this.ui.part(Keeper).remove(files) } }),
    );
  }
}

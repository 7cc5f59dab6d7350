import type { Session } from "../session/session.ts";
import type { Downloads } from "../storage/downloads.ts";
import { askToKeep } from "../storage/lifetime.ts";
import { diskChanges } from "../storage/stores.ts";

/** Keeps what a program saves to its disk, and explains the DOS's errors. */
export class Disk {
  constructor(
    private readonly session: Session,
    private readonly downloads: Downloads,
  ) {
    const { core, loader, notices } = session;
    core.events.on("disk-written", () => notices.attempt(() => this.#keep()));
    core.events.on("dos-error", ({ message, program }) => {
      // One ROM cannot resume a capture that was made under the other, so the menu's choice is opened afresh.
      if (program) loader.reopen({ program: String(program), machine: undefined });
      else notices.show({ text: message, sticky: true });
    });
  }

  async forget(): Promise<void> {
    const { core, loader } = this.session;
    if (loader.program) await diskChanges.delete(loader.program.diskKey);
    (await core.loadFull()).command((emulator) => emulator.forgetDiskChanges());
  }

  async #keep(): Promise<void> {
    const { core, loader, notices } = this.session;
    const [key = "", full] = [loader.program?.diskKey, await core.loadFull()];
    // Another tab may have saved other files to the same disk. Another disk may be in the drive by now.
    const over = (stored: Uint8Array = new Uint8Array()): Uint8Array =>
      (key === loader.program?.diskKey && full.use((emulator) => emulator.diskChangesOver(stored))) || stored;
    const isKept = await diskChanges.update(key, over);
    askToKeep();
    notices.show({
      text: isKept
        ? "Saved beside the disk, in this browser."
        : "Saved beside the disk, but this browser's storage is full or switched off.",
      topic: "disk",
      actions: { "Download it": () => this.downloads.diskFiles() },
      sticky: !isKept,
    });
  }
}

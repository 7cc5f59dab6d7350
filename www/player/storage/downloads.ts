import { scaled, toPng } from "../../common/canvas.ts";
import { STATE_ENDING, saveFile } from "../../common/files.ts";
import type { Emulator, PlayerEmulator, TapeFileType } from "../../core/types.ts";
import type { Session } from "../session/session.ts";

export function screenshot(emulator: PlayerEmulator): Promise<Blob> {
  return toPng(scaled(emulator.frame(), 640, 480));
}

/** What the visitor can take away from the machine. Each is named after the program, or says why there is none. */
export class Downloads {
  constructor(private readonly session: Session) {}

  state(): void {
    this.#save(STATE_ENDING, () => this.session.core.use((emulator) => emulator.saveState()));
  }

  screenshot(): void {
    this.#save(".png", () => this.session.core.use(screenshot));
  }

  szx(): void {
    this.#saveFromFull(".szx", (emulator) => emulator.exportSzx());
  }

  diskFiles(): void {
    this.#saveFromFull("-saved.tap", (emulator) => emulator.savedFilesAsTape());
  }

  recording(type: TapeFileType): void {
    this.#saveFromFull(`.${type}`, (emulator) => emulator.savedTape(type), "recording");
  }

  async copyText(): Promise<void> {
    const { core, notices } = this.session;
    const text = core.use((emulator) => emulator.screenText().replace(/ +$/gm, "").trimEnd()) ?? "";
    try {
      await navigator.clipboard.writeText(text);
      notices.show({ text: "The screen's text was copied." });
    } catch {
      const save = () => this.#save(".txt", () => new Blob([text]));
      notices.show({ text: "The browser would not let the text be copied.", actions: { "Download it": save } });
    }
  }

  #saveFromFull(ending: string, make: (emulator: Emulator) => Uint8Array, title?: string): void {
    this.#save(ending, async () => (await this.session.core.loadFull()).use(make), title);
  }

  #save(ending: string, make: () => Contents | Promise<Contents>, title = this.session.loader.program?.title): void {
    this.session.notices.attempt(async () => {
      const contents = await make();
      if (contents) saveFile(contents, title ?? "", ending);
    });
  }
}

type Contents = Blob | Uint8Array | undefined;

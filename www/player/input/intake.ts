import { chooseFile } from "../../common/files.ts";
import { readFile } from "../../source/download.ts";
import { rememberRom } from "../../source/roms.ts";
import type { Deck } from "../devices/deck.ts";
import type { Session } from "../session/session.ts";
import type { Input } from "./input.ts";

const LARGEST_ROM = 65536;

/** Files and text that the visitor chooses, drops or pastes. */
export class Intake {
  constructor(
    private readonly session: Session,
    private readonly deck: Deck,
    private readonly input: Input,
  ) {}

  pickFile(): void {
    chooseFile((file) => this.takeFiles([file]));
  }

  /** ROMs are kept. Of the other files the last is opened, or goes into the deck if the machine is waiting for a tape. */
  async takeFiles(files: Iterable<File>): Promise<void> {
    const { loader } = this.session;
    let program: File | undefined;
    for (const file of [...files]) if (!(await this.#takeRom(file).catch(() => false))) program = file;
    if (!program) return;
    const open = () => loader.openFile(program);
    // What is no tape is opened like any other file.
    await (loader.status === "needs-tape" ? this.deck.insert(program).catch(open) : open());
  }

  /** An address or a whole program is opened, and anything else is typed. */
  async takeText(text: string): Promise<void> {
    const { core, loader } = this.session;
    const kind = await core.read(() => core.use((emulator) => emulator.classifyPaste(text)));
    if (kind === "address") await loader.open({ link: {}, address: text.trim() });
    else if (kind === "program" || !loader.program) await loader.openFile(new File([text], "Pasted listing"));
    else this.input.paste(text);
  }

  async #takeRom(file: File): Promise<boolean> {
    const { core, loader, notices } = this.session;
    if (file.size > LARGEST_ROM) return false;
    const bytes = await readFile(file);
    const names = await core.read((wasm) => wasm.identifyRoms(bytes));
    if (names.length === 0) return false;
    await rememberRom(names, bytes);
    if (loader.failure || loader.program?.plan.missingRoms.some((name) => names.includes(name))) await loader.retry();
    notices.show({ text: `Recognised ${names.join(" and ")}.` });
    return true;
  }
}

import { isTs1000 } from "../../common/machines.ts";
import type { RomFile } from "../../core/types.ts";
import { readFile } from "../../source/download.ts";
import { rememberRom } from "../../source/roms.ts";
import { Tapes } from "../devices/tapes.ts";
import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";
import { Keeper } from "../work/keeper.ts";

const LARGEST_ROM = 65536;
const ROM_CHIP = 8192;
/** Enough of a file to tell what it is. */
const START_BYTES = 16;

/** Works out what the visitor's files and text are, and does what each calls for. */
export class Sorter {
  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {}

  /** Timex's ROMs and work are kept. Of the other files the last is opened, or goes into the deck if the machine is waiting for a tape. */
  async takeFiles(files: File[]): Promise<void> {
    const { loader } = this.session;
    const isKept = async (file: File) => (await this.#takeWork(file)) || this.#takeRom(file);
    const [roms, rest]: [RomFile[], File[]] = [[], []];
    for (const file of files) {
      if (await isKept(file).catch(() => false)) continue;
      const rom = await this.#asReplacementRom(file).catch(() => undefined);
      if (rom) roms.push(rom);
      else rest.push(file);
    }
    const program = rest.at(-1);
    if (roms.length > 0) return this.useRom(roms, program);
    if (!program) return;
    const open = () => this.#open(program);
    // What is no tape is opened like any other file.
    await (loader.status === "needs-tape" ? this.ui.part(Tapes).insert(program).catch(open) : open());
  }

  /** An address or a whole program is opened, and anything else is typed. */
  async takeText(text: string): Promise<void> {
    const { core, loader } = this.session;
    const kind = await core.read(() => core.use((emulator) => emulator.classifyPaste(text)));
    if (kind === "address") await loader.open({ link: {}, address: text.trim() });
    else if (kind === "program" || !loader.program) await loader.openFile(new File([text], "Pasted listing"));
    else this.ui.input.paste(text);
  }

  /** Starts a file under a replacement ROM; or else the program in hand, if it can have one; or else the bare machine. */
  useRom(files: RomFile[], file?: File): Promise<void> {
    const { core, loader, notices } = this.session;
    return notices.attempt(async () => {
      const rom = (await core.loadFull()).use((_, wasm) => wasm.readRom(files));
      const { plan } = loader.program ?? {};
      if (!file && loader.failure?.code === "missing-rom") await loader.retry({ rom });
      else if (file || !plan || isTs1000(plan.machine) || plan.kind === "state")
        await loader.open({ link: {}, file, rom });
      else await loader.reopen({ rom: undefined, machine: undefined, hz: undefined }, { rom });
    });
  }

  async #asReplacementRom(file: File): Promise<RomFile | undefined> {
    // Most files need no download to tell that they are no ROM.
    if (file.size > LARGEST_ROM || file.size % ROM_CHIP !== 0) return undefined;
    const rom = { name: file.name, bytes: await readFile(file) };
    return (await this.session.core.loadFull()).use((_, wasm) => (wasm.isRom(rom.name, rom.bytes) ? rom : undefined));
  }

  async isWork(file: File): Promise<boolean> {
    const start = new Uint8Array(await file.slice(0, START_BYTES).arrayBuffer());
    return this.session.core.read((wasm) => wasm.isWorkFile(start));
  }

  async #open(file: File): Promise<void> {
    const { core, loader, notices } = this.session;
    const isState = (await loader.openFile(file)) && loader.program?.plan.kind === "state" && !core.view?.replay;
    if (isState) await notices.attempt(async () => this.ui.part(Keeper).keepOpened(file, await readFile(file)));
  }

  async #takeWork(file: File): Promise<boolean> {
    const { notices } = this.session;
    if (!(await this.isWork(file))) return false;
    await notices.attempt(async () => notices.show({ text: await this.ui.part(Keeper).merge(await readFile(file)) }));
    return true;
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

import { chooseFile } from "../../common/files.ts";
import { observed } from "../../common/observed.ts";
import type { DeckCommand, PlayEvent } from "../../core/types.ts";
import { readFile } from "../../source/download.ts";
import type { Session } from "../session/session.ts";

interface MenuEntry {
  label: string;
  detail: string;
  current: boolean;
  choose(): void;
}

/** The tape deck. */
export class Deck {
  @observed blocks: Extract<PlayEvent, { kind: "tape-changed" }>["blocks"] = [];

  constructor(private readonly session: Session) {
    session.core.events.on("tape-changed", ({ blocks }) => {
      this.blocks = blocks;
    });
  }

  /** A menu that is stored on the tape. An entry starts the program at its place, or else winds the tape there. */
  get menu(): MenuEntry[] {
    const { core, loader, notices } = this.session;
    return (core.view?.tapeChoices ?? []).map(({ label, block, program }) => ({
      label: label.trim() || `Block ${block + 1}`,
      detail: program ? "starts a program" : "winds the tape",
      current: program ? program === loader.program?.plan.program : block === core.view?.deck?.block,
      choose: () => {
        if (program) return void loader.reopen({ program: String(program) });
        this.seek(block);
        notices.show({ text: `The tape is wound to block ${block + 1}.` });
      },
    }));
  }

  press(command: DeckCommand): void {
    this.session.core.command((emulator) => emulator.deck(command));
  }

  seek(block: number): void {
    this.session.core.command((emulator) => emulator.seek(block));
  }

  setRealTape(realTape: boolean): void {
    this.session.settings.choose({ realTape });
    this.session.core.command((emulator) => emulator.setRealTape(realTape));
  }

  /** Calls the machine code that a tape has left in memory. */
  runCode(): void {
    this.session.core.command((emulator) => emulator.runCode());
  }

  /** Changes the tape, with no reset. */
  async insert(file: File): Promise<void> {
    const { core, loader, notices } = this.session;
    const full = await core.loadFull();
    const { made, warnings } = await core.job({ tape: { name: file.name } }, await readFile(file));
    const all = new Set([...warnings, ...(full.command((emulator) => emulator.insertTape(made)) ?? [])]);
    notices.show({
      text: [`${file.name} is in the deck.`, ...all].join(" "),
      actions: { "Run it instead": () => loader.openFile(file) },
    });
  }

  pick(): void {
    chooseFile((file) => this.session.notices.attempt(() => this.insert(file)));
  }
}

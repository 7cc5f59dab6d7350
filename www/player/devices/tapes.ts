import { chooseFile } from "../../common/files.ts";
import type { DeckCommand } from "../../core/types.ts";
import { readFile } from "../../source/download.ts";
import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";

interface MenuEntry {
  label: string;
  detail: string;
  current: boolean;
  choose(): void;
}

/** Working the deck by hand: its keys, another tape, or a place on this one. */
export class Tapes {
  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {}

  /** A menu that is stored on the tape. An entry starts the program at its place, or else winds the tape there. */
  get menu(): MenuEntry[] {
    const { core, loader, notices } = this.session;
    return (core.view?.tapeChoices ?? []).map(({ label, block, program }) => ({
      label: label.trim() || `Block ${block + 1}`,
      detail: program ? "starts a program" : "winds the tape",
      current: program ? program === loader.program?.plan.program : block === core.view?.deck?.block,
      choose: () => {
        if (program) return void loader.reopen({ program: String(program) });
        this.ui.deck.seek(block);
        notices.show({ text: `The tape is wound to block ${block + 1}.` });
      },
    }));
  }

  press(command: DeckCommand): void {
    this.session.core.command((emulator) => emulator.deck(command));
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

import { observed } from "../../common/observed.ts";
import type { PlayEvent } from "../../core/types.ts";
import type { Session } from "../session/session.ts";

/** The tape deck. */
export class Deck {
  @observed blocks: Extract<PlayEvent, { kind: "tape-changed" }>["blocks"] = [];

  constructor(private readonly session: Session) {
    session.core.events.on("tape-changed", ({ blocks }) => {
      this.blocks = blocks;
    });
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
}

import { observed } from "../../common/observed.ts";
import type { Core } from "../../core/core.ts";
import type { View } from "../../core/types.ts";

const LOOK_MS = 700;

/**
 * The screen's text, for screen readers. All of it can be read at any time. Only new rows are spoken, and only once
 * the screen has settled and the machine is waiting for the visitor.
 */
export class ScreenReader {
  @observed text = "";
  @observed news = "";
  #spoken: string[] = [];
  #lookedAt = 0;

  constructor(core: Core) {
    core.events.on("view", (view) => {
      if (performance.now() - this.#lookedAt < LOOK_MS) return;
      this.#lookedAt = performance.now();
      this.#look(core.use((emulator) => emulator.screenText()) ?? "", view);
    });
  }

  #look(screen: string, { status, editor }: View): void {
    const rows = screen.split("\n").flatMap((row) => row.trim() || []);
    const hasSettled = rows.join("\n") === this.text;
    this.text = rows.join("\n");
    if (!hasSettled || (status === "running" && !editor)) return;
    const fresh = rows.filter((row) => /[\p{L}\d]/u.test(row) && !this.#spoken.includes(row));
    this.#spoken = rows;
    if (fresh.length > 0) this.news = fresh.join("\n");
  }
}

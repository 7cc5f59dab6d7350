import { saveFile } from "../common/files.ts";
import { isTs1000 } from "../common/machines.ts";
import { observed } from "../common/observed.ts";
import type { FullCore } from "../core/core.ts";
import type { Diagnostic, Link, MachineName, Span } from "../core/types.ts";
import type { Ui } from "../player/ui.ts";
import type { Debugger } from "./debugger.ts";
import { type Draft, findDraft, fingerprint, forgetDraft, keepDraft } from "./drafts.ts";

/** A listing that is being typed, and the ways to run, keep and share it. */
export class Editing {
  @observed machine: MachineName = "ts2068";
  @observed diagnostics: Diagnostic[] = [];
  @observed note = "";
  /** The text is no longer the listing of the program that was first edited. */
  @observed changed = false;
  /** The link that is being shared. */
  @observed shared: Link | undefined;
  /** The program that is starting is this editor's own. */
  isStarting = false;
  /** A name in the text itself comes before this one. */
  readonly name: string;
  #draft: Draft;

  constructor(
    private readonly core: FullCore,
    private readonly ui: Ui,
    private readonly debug: () => Debugger | undefined,
  ) {
    const [program, text] = [fingerprint(core), this.#inMemory()];
    const kept = findDraft(program);
    this.#draft = kept ?? { programs: [program], text, open: true };
    this.name = (text.trim() && ui.loader.program?.title) || "My program";
    this.changed = !!kept;
    if (kept) this.#keep({ open: true });
    this.check();
  }

  get text(): string {
    return this.#draft.text;
  }

  /** These two read only the text, and leave the machine alone. */
  highlight(row: string): Span[] {
    return this.core.use((_, wasm) => wasm.highlight(row, this.machine)) ?? [];
  }

  keywords(): string[] {
    return this.core.use((_, wasm) => wasm.keywords(this.machine)) ?? [];
  }

  setText(text: string): void {
    this.changed = true;
    this.#keep({ text });
  }

  check(): void {
    const found = this.core.use((_, wasm) => wasm.checkListing(this.text));
    if (found) [this.machine, this.diagnostics] = [found.machine, this.text.trim() ? found.diagnostics : []];
  }

  async run(): Promise<void> {
    this.isStarting = true;
    const hasStarted = await this.ui.loader.openFile(new File([this.text], `${this.name}.bas`));
    this.isStarting = false;
    if (hasStarted) this.#isInMachine();
  }

  /** Puts the text in the running program's place. */
  carryOn(): void {
    const debug = this.debug();
    if (debug?.tell({ replaceListing: this.text })) {
      debug.go("continue");
      this.#isInMachine();
    } else this.note ||= debug?.message?.text ?? "";
  }

  download(): void {
    const type = isTs1000(this.machine) ? "p" : "tap";
    try {
      this.core.use((_, wasm) => saveFile(wasm.makeTape(this.text, this.name, type), this.name, `.${type}`));
    } catch (error) {
      this.note = (error as Error).message;
    }
  }

  share(): void {
    this.shared = this.core.use((_, wasm) => ({ basic: wasm.packText(this.text) }));
  }

  /** `show` puts the program in the machine into the editor as an ordinary change, so Undo brings the draft back. */
  discard(show: (text: string) => void): void {
    show(this.#inMemory());
    forgetDraft(this.#draft);
    this.changed = false;
  }

  close(): void {
    if (this.changed) this.#keep({ open: false });
  }

  #inMemory(): string {
    return this.core.use((emulator) => emulator.listingText()) ?? "";
  }

  #isInMachine(): void {
    this.#keep({ programs: [...this.#draft.programs.slice(0, 1), fingerprint(this.core)] });
    this.ui.host.focus();
  }

  #keep(change: Partial<Draft>): void {
    this.#draft = { ...this.#draft, ...change };
    this.note = keepDraft(this.#draft) ? "" : "This browser will not keep a draft, so download or share your work.";
  }
}

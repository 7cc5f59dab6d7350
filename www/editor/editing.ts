import { thumbnail } from "../common/canvas.ts";
import { saveFile } from "../common/files.ts";
import { hash } from "../common/hash.ts";
import { isTs1000 } from "../common/machines.ts";
import { observed } from "../common/observed.ts";
import type { FullCore } from "../core/core.ts";
import type { Diagnostic, MachineName, Span } from "../core/types.ts";
import type { Spot } from "../player/layout/panel-choice.ts";
import type { Ui } from "../player/ui.ts";
import { plainLink } from "../player/work/capture.ts";
import type { Item } from "../work/item.ts";
import type { Debugger } from "./debugger.ts";
import { Draft } from "./drafts.ts";
import { dismissWarning, Proofreading, withPlainRows } from "./proofreading.ts";
import { Testing } from "./testing.ts";

/** A listing that is being typed, and the ways to run and keep it. */
export class Editing {
  @observed machine: MachineName = "ts2068";
  /** The text as CodeMirror holds it, with one kind of row end. */
  @observed plainText: string;
  @observed note = "";
  /** The note is a warning, which a second press of Carry on overrules. */
  @observed isWarned = false;
  /** There is a draft, and the text is not just the listing of the program in the machine. */
  @observed changed = false;
  /** Where the cursor is to go. The view takes it there, and then clears this. */
  @observed spot: Spot | undefined;
  readonly proofreading: Proofreading;
  readonly testing: Testing;
  /** A name in the text itself comes before this one. */
  readonly name: string;
  #draft: Draft;
  /** The program that is starting is this editor's own. */
  #isStarting = false;
  /** The text that the machine is known to have. */
  #running: string;
  #picture: string | undefined;

  constructor(
    private readonly core: FullCore,
    private readonly ui: Ui,
    private readonly debug: () => Debugger | undefined,
    kept?: { item: Item; text: string },
  ) {
    this.#running = this.#inMemory();
    this.#draft = this.#newDraft(kept?.text ?? this.#running, kept?.item);
    this.plainText = withPlainRows(this.text);
    this.name = (this.#running.trim() && ui.loader.program?.title) || "My program";
    this.changed = !!kept;
    this.#draft.setOpen(true);
    if (kept && ui.machine.view?.edit && kept.item.basis !== hash(this.#running))
      this.note = "The program in the machine has been changed since this draft. Discard draft shows it.";
    this.check();
    // An embed's reader has come to look. The findings are for whoever changes the text.
    const isWanted = () => !!this.text.trim() && (!ui.host.compact || this.changed);
    this.proofreading = new Proofreading(core, () => (isWanted() ? this.plainText : ""));
    this.testing = ui.part(Testing);
    this.testing.begin(this.plainText);
  }

  get text(): string {
    return this.#draft.text;
  }

  get hasUnrunText(): boolean {
    return this.text !== this.#running;
  }

  /** These two read only the text, and leave the machine alone. */
  highlight(row: string): Span[] {
    return this.core.use((_, wasm) => wasm.highlight(row, this.machine)) ?? [];
  }

  keywords(): string[] {
    return this.core.use((_, wasm) => wasm.keywords(this.machine)) ?? [];
  }

  setText(text: string): void {
    this.plainText = text;
    if (text === this.text) return;
    const basis = this.#draft.item?.basis ?? hash(this.#running);
    [this.changed, this.isWarned, this.note] = [true, false, ""];
    this.#draft.keep({ isOpen: true, basis }, text);
  }

  /** Gives what keeps the text from being made into a program. Most findings do not. */
  check(): Diagnostic | undefined {
    const found = this.core.use((_, wasm) => wasm.checkListing(this.text));
    this.machine = found?.machine ?? this.machine;
    return found?.error;
  }

  async proofread(): Promise<void> {
    const proof = await this.proofreading.update();
    if (proof?.text) this.machine = proof.machine;
  }

  /** Whether the editor stays open when the program with this tag starts. */
  staysFor(tag: number | undefined): boolean {
    return this.#isStarting || this.testing.isReturningTo(tag);
  }

  /** Shows the replay of a fault that the test has found. */
  async watch(fault: number): Promise<void> {
    if (this.ui.loader.loading) return;
    this.#isStarting = true;
    const isShown = await this.testing.watch(fault, this.name);
    this.#isStarting = false;
    const [{ item }, { identity = "" } = {}] = [this.#draft, this.ui.loader.program];
    if (!isShown) return;
    // The draft must be found from the replay too, after a reload or once the panel has been closed.
    if (item) this.#draft.keep({ programs: [...(item.programs?.slice(0, 2) ?? []), identity] });
    this.ui.panel.makeWay();
  }

  /** A version of a program from a tape or a disk starts with all that came with it. Any other text runs by itself. */
  async run(): Promise<void> {
    const { core, text, ui } = this;
    const isVersion = core.use((emulator) => emulator.isVersionOfFile(text));
    const restart = () => ui.loader.restart({ text }).catch(() => undefined);
    this.#isStarting = true;
    const hasStarted =
      (isVersion ? await restart() : undefined) ??
      (await ui.loader.open({
        link: { basic: core.use((_, wasm) => wasm.packText(text)), title: this.name, keys: ui.loader.link?.keys },
      }));
    this.#isStarting = false;
    if (!hasStarted) return;
    dismissWarning(ui);
    this.#isInMachine(text);
  }

  /** Puts the text in the running program's place. */
  carryOn(): void {
    const [debug, { text }] = [this.debug(), this];
    const warning = this.isWarned ? undefined : debug?.warningFor({ warnOfListing: text });
    [this.isWarned, this.note] = [!!warning, warning ?? ""];
    if (warning) return;
    if (debug?.change({ replaceListing: text })) {
      debug.go("continue");
      this.#isInMachine(text);
    } else this.note = debug?.message?.text ?? "";
  }

  /** As it stands, faults and all. */
  downloadText(): void {
    if (this.text.trim()) saveFile(this.text.replace(/\n?$/, "\n"), this.name, ".bas");
    else this.note = "Type or paste a listing first.";
  }

  download(): void {
    const type = isTs1000(this.machine) ? "p" : "tap";
    try {
      this.core.use((_, wasm) => saveFile(wasm.makeTape(this.text, this.name, type), this.name, `.${type}`));
    } catch (error) {
      this.note = (error as Error).message;
    }
  }

  /** `show` puts the program in the machine into the editor. The draft stays among the earlier versions in Saves. */
  discard(show: (text: string) => void): void {
    if (this.#draft.item) this.#draft.keep({ isDiscarded: true });
    this.#running = this.#inMemory();
    this.#draft = this.#newDraft(this.#running);
    [this.changed, this.note] = [false, ""];
    show(this.#running);
  }

  close(): void {
    this.#draft.setOpen(false);
  }

  #newDraft(text: string, item?: Item): Draft {
    const picture = () => (this.#picture ??= this.core.use((emulator) => thumbnail(emulator.frame())));
    return new Draft(this.ui, picture, text, item);
  }

  #inMemory(): string {
    return this.core.use((emulator) => emulator.listingText()) ?? "";
  }

  #isInMachine(text: string): void {
    const [{ item }, { identity = "", title = "" } = {}] = [this.#draft, this.ui.loader.program];
    const programs = [...(item?.programs?.slice(0, 1) ?? []), identity];
    // One that was begun from nothing belongs from now on to the program that it has made.
    const place = item?.basis === hash("") && { identity, title, link: plainLink(this.ui.loader.link ?? {}) };
    if (item) this.#draft.keep({ programs, basis: hash(this.#inMemory()), ...place });
    [this.#running, this.#picture, this.note] = [text, undefined, ""];
    this.ui.host.focus();
  }
}

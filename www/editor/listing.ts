import { observed, watch } from "../common/observed.ts";
import type { Core } from "../core/core.ts";
import type { Ui } from "../player/ui.ts";
import { Debugger } from "./debugger.ts";
import { findDraft, fingerprint } from "./drafts.ts";
import { Editing } from "./editing.ts";

/** What the Listing panel holds while it is open: a debugger for each program that starts, and perhaps the editor. */
export class Listing {
  @observed debug: Debugger | undefined;
  @observed editing: Editing | undefined;
  /** The full build or the editor could not be fetched. */
  @observed failed = false;
  /** The tags of the programs whose link has had its `line=` obeyed. */
  readonly #stoppedAtLine = new Set<number>();

  constructor(
    private readonly core: Core,
    private readonly ui: Ui,
  ) {
    watch(
      () => this.#tag,
      () => this.#follow(),
    );
  }

  async edit(): Promise<void> {
    if (!this.debug) await this.#follow();
    const isThere = this.debug && (await import("./views/editor.ts").catch(() => undefined));
    const { full } = this.core;
    this.failed = !isThere;
    if (isThere && full && this.debug && !this.editing) this.showEditor(new Editing(full, this.ui, () => this.debug));
  }

  showEditor(editing: Editing | undefined): void {
    this.editing = editing;
    this.ui.panel.wide = !!editing;
    if (editing) this.debug?.showCode(false);
  }

  /** The program on show, if the panel is open. */
  get #tag(): number | undefined {
    return this.ui.panel.open === "listing" ? this.ui.loader.program?.tag : undefined;
  }

  async #follow(): Promise<void> {
    const { core, ui } = this;
    const tag = this.#tag;
    // The editor carries on through its own Run, and makes way for any other program.
    if (tag === undefined || !this.editing?.isStarting) this.showEditor(undefined);
    this.debug?.close();
    this.debug = undefined;
    if (tag === undefined) return;
    const full = await core.loadFull().catch(() => undefined);
    this.failed = !full;
    if (!full || tag !== this.#tag || this.debug) return;
    const debug = new Debugger(full, ui, () => !!this.editing);
    const line = ui.loader.program?.request.link.line;
    this.debug = debug;
    if (line !== undefined && !this.#stoppedAtLine.has(tag)) {
      this.#stoppedAtLine.add(tag);
      debug.toggleLine(line);
      debug.tell("startAgain");
      debug.showLine(line);
    } else if (!this.editing && !ui.loader.loading && findDraft(fingerprint(full))?.open) await this.edit();
  }
}

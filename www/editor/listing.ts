import { observed, watch } from "../common/observed.ts";
import type { Core } from "../core/core.ts";
import type { Spot } from "../player/layout/panel-choice.ts";
import type { Ui } from "../player/ui.ts";
import type { Item } from "../work/item.ts";
import { work } from "../work/store.ts";
import { Debugger } from "./debugger.ts";
import { Draft, findDraft } from "./drafts.ts";
import { Editing } from "./editing.ts";

const topic = "debugger";

/** What the Listing panel holds: a debugger for each program that starts, and perhaps the editor. */
export class Listing {
  @observed debug: Debugger | undefined;
  @observed editing: Editing | undefined;
  /** The full build or the editor could not be fetched. */
  @observed failed = false;
  /** The tags of the programs whose link has had its `line=` obeyed. */
  readonly #stoppedAtLine = new Set<number>();
  /** The tag of the program that `debug` is for. */
  #debugged: number | undefined;
  /** The last editor to have opened. A wish for one that is older than this has been met, and must not outlast Done. */
  #lastOpened: Editing | undefined;

  constructor(
    private readonly core: Core,
    private readonly ui: Ui,
  ) {
    watch(
      () => `${this.#isShown} ${this.#tag}`,
      () => this.#follow(),
    );
    watch(
      () => !this.#isShown && !!this.debug?.state?.stopped,
      (isHeldUnseen) => this.#explainStop(isHeldUnseen),
    );
    watch(
      () => this.debug && typeof ui.panel.target === "object" && ui.panel.target,
      (target) => target && ("from" in target ? this.edit(target.draft, target) : this.edit(target)),
    );
    ui.panel.hasUnrunText = () => !!this.editing?.hasUnrunText;
  }

  /** Opens the editor with a draft that the visitor has chosen, or else with this program's own if it has one. */
  async edit(chosen?: Item, spot?: Spot): Promise<void> {
    const before = this.#lastOpened;
    if (!this.debug) await this.#follow();
    const { debug, ui } = this;
    const isThere = debug && (await import("./views/editor.ts").catch(() => undefined));
    const { full } = this.core;
    this.failed = !isThere;
    if (!isThere || !full) return;
    const item = chosen ?? (await findDraft(full, ui));
    const entry = item && (await work.get(item).catch(({ message }) => void ui.notices.show({ text: message })));
    if (chosen || spot) ui.panel.target = undefined;
    const isMet = !chosen && (this.editing || this.#lastOpened !== before);
    if (debug !== this.debug || !this.#isShown) return;
    const kept = entry && { item: entry.item, text: new TextDecoder().decode(entry.data) };
    if (!isMet) this.showEditor(new Editing(full, ui, () => this.debug, kept));
    if (spot && this.editing) this.editing.spot = spot;
  }

  showEditor(editing: Editing | undefined): void {
    this.editing?.testing.stop();
    this.editing = editing;
    this.#lastOpened = editing ?? this.#lastOpened;
    this.ui.panel.wide = !!editing;
    if (editing) this.debug?.showCode(false);
  }

  get #isShown(): boolean {
    return this.ui.panel.open === "listing";
  }

  get #tag(): number | undefined {
    return this.ui.loader.program?.tag;
  }

  #close(): void {
    this.debug?.close();
    this.debug = undefined;
  }

  #explainStop(isHeldUnseen: boolean): void {
    const { notices, panel } = this.ui;
    const actions = { Show: () => panel.show("listing"), "Play on without it": () => this.#close() };
    if (isHeldUnseen) notices.show({ text: "The debugger is holding the machine.", topic, actions, sticky: true });
    else notices.dismissTopic(topic);
  }

  async #follow(): Promise<void> {
    const { core, ui } = this;
    const [tag, isShown] = [this.#tag, this.#isShown];
    // The editor carries on through its own Run and Watch, and makes way for any other program.
    if (!isShown || !this.editing?.staysFor(tag)) this.showEditor(undefined);
    // One that nobody is using would only slow the machine.
    if (tag !== this.#debugged || (!isShown && !this.debug?.isInUse)) this.#close();
    if (tag === undefined || !isShown) return;
    const full = await core.loadFull().catch(() => undefined);
    this.failed = !full;
    if (!full || tag !== this.#tag || !this.#isShown) return;
    this.#debugged = tag;
    const debug = this.debug ?? new Debugger(full, ui, () => !!this.editing);
    const line = ui.loader.program?.request.link.line;
    this.debug = debug;
    if (line !== undefined && !this.#stoppedAtLine.has(tag)) {
      this.#stoppedAtLine.add(tag);
      debug.toggleLine(line);
      debug.tell("startAgain");
      debug.showLine(line);
    } else if (!this.editing && !ui.loader.loading && !debug.state?.stopped) {
      const before = this.#lastOpened;
      const draft = await findDraft(full, ui);
      if (draft && Draft.isOpen(draft) && debug === this.debug && this.#lastOpened === before) await this.edit();
    }
  }
}

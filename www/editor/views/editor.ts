/** `<ts-editor>`: CodeMirror, with buttons above it and the text's faults below. Fires `ts-done`. */
import { isolateHistory, undo } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { type ChangeDesc, ChangeSet } from "@codemirror/state";
import { EditorView } from "@codemirror/view";
import { html, nothing, type TemplateResult } from "lit";
import { MACHINE_NAMES } from "../../common/machines.ts";
import { watch } from "../../common/observed.ts";
import { define, themed, View } from "../../common/view.ts";
import type { MarkedMend } from "../../core/types.ts";
import type { Spot } from "../../player/layout/panel-choice.ts";
import type { Ui } from "../../player/ui.ts";
import type { Editing } from "../editing.ts";
import type { Proof } from "../proofreading.ts";
import { keepCursorInView, setUp } from "./codemirror.ts";
import commonCss from "./common.css?inline";
import "./drawer.ts";
import type { Drawer } from "./drawer.ts";
import editorCss from "./editor.css?inline";
import { basic, machineChanged } from "./language.ts";

const PROOFREAD_AFTER_MS = 400;

class Editor extends View {
  static override styles = themed(commonCss, editorCss);

  declare readonly ui: Ui;
  declare readonly editing: Editing;
  #view!: EditorView;
  /** What has been typed since the findings on show were made. */
  #since: ChangeDesc | undefined;

  readonly #actions: Drawer["actions"] = {
    goTo: ({ from }) => this.#show(this.#since?.mapPos(from) ?? from),
    goToLine: (line) => this.#showLine(line),
    mend: (mends) => this.#mend(mends),
    undo: () => undo(this.#view) && this.editing.proofread(),
    watch: (fault) => this.editing.watch(fault),
    goBack: () => this.ui.loader.loading || this.ui.games.undo(),
  };

  protected override firstUpdated(): void {
    const { editing, ui } = this;
    let timer = 0;
    const edited = EditorView.updateListener.of(({ changes, docChanged, state }) => {
      if (!docChanged) return;
      editing.setText(state.doc.toString());
      [this.#since, this.#drawer.mended] = [this.#since?.composeDesc(changes), 0];
      clearTimeout(timer);
      timer = setTimeout(() => editing.proofread(), PROOFREAD_AFTER_MS);
    });
    const view = new EditorView({
      parent: this.renderRoot.querySelector(".text") as HTMLElement,
      doc: editing.text,
      extensions: [setUp(this.#ifSound(() => editing.run())), basic(editing), edited],
    });
    const goToLine = (target: unknown): void => {
      if (typeof target !== "number") return;
      this.#showLine(target);
      ui.panel.target = undefined;
    };
    this.#view = view;
    const room = keepCursorInView(view);
    this.onLeaving(
      watch(
        () => editing.proofreading.proof,
        (proof) => this.#underline(proof),
      ),
      watch(
        () => editing.machine,
        () => view.dispatch({ effects: machineChanged.of(null) }),
      ),
      watch(() => ui.panel.target, goToLine),
      watch(
        () => editing.spot,
        (spot) => spot && this.#showSpot(spot),
      ),
      () => clearTimeout(timer),
      () => room.disconnect(),
      () => view.destroy(),
    );
    editing.proofread();
    this.#focus();
  }

  protected override render(): TemplateResult {
    const { editing } = this;
    const { changed, isWarned, machine, note } = editing;
    return html`<div class="bar row">
        <button class="button main" aria-keyshortcuts="Control+Enter" @click=${this.#ifSound(() => editing.run())}>Run <kbd aria-hidden="true">Ctrl+Enter</kbd></button>
        <button class="button" title="Keep the variables, code and graphics, and go on from the same place" @click=${this.#ifSound(() => editing.carryOn())}>${isWarned ? "Carry on anyway" : "Carry on"}</button>
        <button class="button" title="Play it unattended, to find where it fails" @click=${this.#ifSound(() => this.#test())}>Test it</button>
        <button class="button end" @click=${() => this.dispatchEvent(new Event("ts-done"))}>Done</button>
      </div>
      <div class="text"></div>
      <p class="note" role="status">${note || nothing}</p>
      <ts-drawer .editing=${editing} .actions=${this.#actions}></ts-drawer>
      <div class="foot">
        <span class="said"><slot></slot></span>
        ${changed ? html`<button class="link" title="Go back to the program in the machine" @click=${this.#discard}>Discard draft</button>` : nothing}
        <button class="link" title="As a tape" @click=${this.#ifSound(() => editing.download())}>Download</button>
        <button class="link" @click=${() => editing.downloadText()}>Download as text</button>
        <span class="machine">${MACHINE_NAMES[machine]}</span>
      </div>`;
  }

  get #drawer(): Drawer {
    return this.renderRoot.querySelector("ts-drawer") as Drawer;
  }

  #underline(proof: Proof | undefined): void {
    const { state } = this.#view;
    this.#since = proof?.text ? ChangeSet.empty(state.doc.length) : undefined;
    const marks = proof?.findings.map(({ from, to, severity, message }) => ({ from, to, severity, message }));
    this.#view.dispatch(setDiagnostics(state, marks ?? []));
  }

  /** All of them are one step of Undo. */
  async #mend(wanted: MarkedMend[]): Promise<void> {
    const [{ editing }, view] = [this, this.#view];
    const { text, mends } = await editing.proofreading.stillRight(wanted);
    const [first] = mends;
    if (!this.isConnected) return;
    if (!first || text !== editing.plainText) {
      editing.note = "The text has changed there, so nothing was mended.";
      return;
    }
    view.dispatch({
      changes: mends.map((mend) => ({ from: mend.from, to: mend.from + mend.old.length, insert: mend.new })),
      annotations: isolateHistory.of("full"),
    });
    this.#show(first.from);
    this.#drawer.mended = mends.length;
    await editing.proofread();
  }

  #test(): void {
    this.#drawer.page = "test";
    this.editing.testing.start(this.editing.plainText);
  }

  /** A listener that acts only if the text makes a program. If not, the cursor goes to what stops that. */
  #ifSound(act: () => void): () => void {
    const { editing } = this;
    return () => {
      const error = editing.text.trim() ? editing.check() : null;
      if (error === undefined) return act();
      editing.note = error ? `Put this right first: ${error.message}` : "Type or paste a listing first.";
      if (!error) return;
      const { doc } = this.#view.state;
      const row = doc.line(Math.min(error.row, doc.lines));
      this.#show(Math.min(row.from + error.column - 1, row.to));
      this.#revealFinding();
    };
  }

  #showSpot({ text, from, line }: Spot): void {
    if (text === this.editing.plainText) this.#show(from);
    else if (line) this.#showLine(line);
    this.editing.spot = undefined;
    if (from > 0) this.#revealFinding();
  }

  /** Brings the list to the cursor's row. */
  async #revealFinding(): Promise<void> {
    await this.editing.proofread();
    const { doc, selection } = this.#view.state;
    if (this.isConnected) this.#drawer.reveal(doc.lineAt(selection.main.head).from);
  }

  #showLine(number: number): void {
    const text = this.editing.plainText;
    // A page's listing may have its lines run together.
    const before = RegExp(`^ *(?=${number}(?!\\d))`, "m").exec(text) ?? RegExp(` (?=${number} [A-Z]{2})`).exec(text);
    if (before) this.#show(before.index + before[0].length);
  }

  #show(at: number): void {
    this.#view.dispatch({ selection: { anchor: at }, effects: EditorView.scrollIntoView(at, { y: "center" }) });
    this.#focus();
  }

  /** On a phone, focus would raise the keyboard over the text before it has been read. */
  #focus(): void {
    if (!this.ui.layout.touch) this.#view.focus();
  }

  #discard(): void {
    const view = this.#view;
    this.editing.discard((insert) => view.dispatch({ changes: { from: 0, to: view.state.doc.length, insert } }));
    view.focus();
  }
}

define("ts-editor", Editor);

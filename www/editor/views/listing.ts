/** `<ts-listing>`: the program in memory as it runs, with the debugger and the way into the editor. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { observed, watch } from "../../common/observed.ts";
import { define, onSubmit, themed, View } from "../../common/view.ts";
import type { LineView } from "../../core/types.ts";
import type { Ui } from "../../player/ui.ts";
import type { Debugger } from "../debugger.ts";
import type { Listing } from "../listing.ts";
import { actions, steps, variables } from "./basic.ts";
import "./code.ts";
import commonCss from "./common.css?inline";
import debuggerCss from "./debugger.css?inline";
import { lineRow, markLines } from "./lines.ts";
import listingCss from "./listing.css?inline";

/** A row gets its true height only once it is near the view, so a scroll is checked over this many frames. */
const SCROLL_CORRECTIONS = 4;

/** Where the program is, or how it ended, as a link to the line. */
function whereabouts({ machine }: Ui, debug: Debugger | undefined): TemplateResult | string {
  const { stopped, place, search, isMoving } = debug?.state ?? {};
  const { report, status } = machine.view ?? {};
  const link = (line: number, words: string) =>
    html`<button class="link" @click=${() => debug?.showLine(line)}>${words}</button>`;
  if (search === "searching") return "Looking back…";
  if (stopped?.words) return stopped.words;
  const doing = stopped ? "Stopped at" : isMoving ? "Waiting to stop, in" : "Running";
  if (place) return html`${doing} ${link(place.line, `line ${place.line}`)}`;
  if (report?.line) {
    const where = report.statement ? `${report.line}:${report.statement}` : report.line;
    const back = html` <button class="link" @click=${() => debug?.tell({ back: "statement" })}>Step back to it</button>`;
    return html`${link(report.line, `${report.code} ${report.text}, ${where}`)}${status === "error" ? back : nothing}`;
  }
  const count = debug?.lines.length;
  return count === 1 ? "1 line" : count ? `${count} lines` : "";
}

function message(debug: Debugger): TemplateResult {
  const { text, time, goAhead } = debug.message ?? {};
  const back =
    time !== undefined &&
    html` <button class="link" @click=${() => debug.tell({ backToTime: time })}>Go back to then</button>`;
  return html`<p class="message" role="status">${text || nothing}${back || nothing}${goAhead ? html` <button class="link" @click=${goAhead}>Change it anyway</button>` : nothing}</p>`;
}

class ListingPanel extends View {
  static override styles = themed(commonCss, debuggerCss, listingCss);

  declare readonly ui: Ui;
  declare readonly listing: Listing;
  /** The places of the lines whose machine code is on show. */
  @observed private unfolded: number[] = [];
  @observed private showsVariables = matchMedia("(min-height: 700px)").matches;
  #sought: number | undefined;
  #correction = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    const { listing, signal } = this;
    const { host, screen } = this.ui;
    screen.canvas.addEventListener("click", (event) => listing.debug?.whoDrew(...screen.cellAt(event)), { signal });
    host.addEventListener("keydown", (event) => this.#shortcut(event), { signal });
    const forget = (): void => {
      [this.unfolded, this.#sought] = [[], undefined];
    };
    const follow = (stop?: { line?: number }) => stop && this.updateComplete.then(() => this.#scrollTo(stop.line));
    this.onLeaving(
      watch(() => listing.debug, forget),
      watch(() => listing.debug?.stop, follow),
    );
  }

  protected override render(): TemplateResult {
    const { ui, listing } = this;
    const { debug, editing } = listing;
    if (editing)
      return html`${keyed(editing, html`<ts-editor .ui=${ui} .editing=${editing} @ts-done=${this.#leaveEditor}>${whereabouts(ui, debug)}</ts-editor>`)}`;
    const failure = html`<span role="alert">This part of TSPlay could not be fetched. Check the connection, and press Edit to try again.</span>`;
    return html`<div class="bar row">
        <span class="said">${listing.failed ? failure : whereabouts(ui, debug)}</span>
        <button class="button" ?disabled=${!debug} @click=${() => debug?.showCode(!debug.inCode)}>${debug?.inCode ? "BASIC" : "Z80"}</button>
        <button class="button end" @click=${() => listing.edit()}>Edit</button>
      </div>
      ${debug && html`${steps(debug)}${message(debug)}${debug.inCode ? html`<ts-code .debug=${debug}></ts-code>` : this.#basic(debug)}`}`;
  }

  /** A line that was asked for is brought into view, or the next one if there is none with that number. */
  protected override updated(): void {
    const [{ debug, editing }, { panel }] = [this.listing, this.ui];
    const { target } = panel;
    if (!debug || editing) return;
    if (typeof target === "number") this.#sought = debug.lines.find((line) => line.number >= target)?.number;
    markLines(this.renderRoot, debug, this.#sought);
    if (typeof target !== "number") return;
    if (debug.inCode) debug.showCode(false);
    else {
      panel.target = undefined;
      this.#scrollTo(this.#sought)?.focus({ preventScroll: true });
    }
  }

  #basic(debug: Debugger): TemplateResult {
    const { lines } = debug;
    const row = (line: LineView, place: number) =>
      lineRow(line, debug, this.unfolded.includes(place), () => {
        this.unfolded = [...this.unfolded, place];
      });
    const toggled = ({ target }: Event): void => {
      this.showsVariables = (target as HTMLDetailsElement).open;
    };
    const enter = onSubmit((text = "") => debug.enterLine(text));
    const cell = onSubmit((row, column) => debug.whoDrew(Number(row), Number(column)));
    return html`${
      lines.length
        ? html`<div class="lines" tabindex="0" role="group" aria-label="The program's lines">${guard([lines, this.unfolded], () => lines.map(row))}</div>`
        : html`<p class="empty">There is no BASIC program in memory. Press Edit to write one, or to paste a listing.</p>`
    }
      <details ?open=${this.showsVariables} @toggle=${toggled}><summary>Variables</summary>
        ${this.showsVariables ? variables(debug) : nothing}
        <form @submit=${enter}><input name="line" aria-label="A line to change" placeholder="Change a line: 40 LET a=1" autocapitalize="off" spellcheck="false" required /><button class="button">Enter</button></form>
        <form @submit=${cell}><input name="row" type="number" min="0" max="23" aria-label="Row" placeholder="Row" required />
          <input name="column" type="number" min="0" max="31" aria-label="Column" placeholder="Column" required /><button class="button" title="Or click the picture">Who drew it?</button></form>
      </details>`;
  }

  #scrollTo(line: number | undefined, corrections = SCROLL_CORRECTIONS): HTMLElement | null {
    const row = this.renderRoot.querySelector<HTMLElement>(`[data-line="${line}"]`);
    const list = row?.parentElement;
    const top = (row?.offsetTop ?? 0) - (list?.offsetTop ?? 0);
    const isInView = list && top >= list.scrollTop && top + row.offsetHeight <= list.scrollTop + list.clientHeight;
    if (!isInView) list?.scrollTo({ top: top - list.clientHeight / 3 });
    cancelAnimationFrame(this.#correction);
    if (corrections > 0) this.#correction = requestAnimationFrame(() => this.#scrollTo(line, corrections - 1));
    return row;
  }

  #shortcut(event: KeyboardEvent): void {
    const { debug } = this.listing;
    const action = debug && actions(debug).find(({ key }) => key === (event.shiftKey ? "Shift+" : "") + event.key);
    if (!action) return;
    event.preventDefault();
    action.act();
  }

  async #leaveEditor(): Promise<void> {
    this.listing.editing?.close();
    this.listing.showEditor(undefined);
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(".end")?.focus();
  }
}

define("ts-listing", ListingPanel);

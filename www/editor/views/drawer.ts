/** `<ts-drawer>`: under the editor's text, either the findings or the result of a test. */
import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { observed } from "../../common/observed.ts";
import { define, themed, View } from "../../common/view.ts";
import type { MarkedFinding } from "../../core/types.ts";
import type { Editing } from "../editing.ts";
import drawerCss from "./drawer.css?inline";
import { counted, type FindingActions, findingRow, tally } from "./findings.ts";
import { type ResultActions, results, verdict } from "./test-results.ts";

/** A longer list is slow to redraw as one types. */
const MOST_FINDINGS = 100;
/** So many are added in each frame, since a phone takes a millisecond or two to lay out one. */
const FINDINGS_IN_A_FRAME = 8;

type Page = "findings" | "test";

export class Drawer extends View {
  static override styles = themed(drawerCss);

  declare readonly editing: Editing;
  declare readonly actions: FindingActions & ResultActions & { undo(): void; goBack(): void };
  @observed page: Page | undefined = "findings";
  /** How many mends the last change made. A phone has no key for Undo, so it is offered here. */
  @observed mended = 0;
  @observed private most = MOST_FINDINGS;
  @observed private drawn = FINDINGS_IN_A_FRAME;
  #drawing = 0;

  constructor() {
    super();
    // The rows move when one is mended, so the second half of a double click would land on some other button.
    this.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
    this.addEventListener("mousedown", (event) => event.detail > 1 && event.preventDefault());
  }

  /** Scrolls to the first finding from a place in the text on. Not with `scrollIntoView`, which moves a host's page. */
  async reveal(from: number): Promise<void> {
    const index = this.editing.proofreading.proof?.findings.findIndex((finding) => finding.from >= from) ?? -1;
    [this.page, this.drawn] = ["findings", Math.max(this.drawn, index + FINDINGS_IN_A_FRAME)];
    this.most = Math.max(this.most, this.drawn);
    await this.updateComplete;
    const list = this.renderRoot.querySelector("ul");
    list?.scrollTo(0, (list.children[index] as HTMLElement | undefined)?.offsetTop ?? 0);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (this.editing.testing.result) this.page = "test";
  }

  protected override updated(): void {
    this.toggleAttribute("open", !!this.renderRoot.querySelector("ul"));
    const wanted = Math.max(
      FINDINGS_IN_A_FRAME,
      Math.min(this.most, this.editing.proofreading.proof?.findings.length ?? 0),
    );
    const drawn = Math.min(wanted, this.drawn + FINDINGS_IN_A_FRAME);
    cancelAnimationFrame(this.#drawing);
    if (drawn !== this.drawn) this.#drawing = requestAnimationFrame(() => (this.drawn = drawn));
  }

  protected override render(): TemplateResult | typeof nothing {
    const { editing, actions, mended, page } = this;
    const { proof, failure: unread } = editing.proofreading;
    const { progress, result, failure, canGoBack } = editing.testing;
    const findings = proof?.findings ?? [];
    const mends = findings.flatMap(({ mend }) => mend ?? []);
    const hasTest = progress !== undefined || !!result || !!failure;
    const isStale = !!result && result.text !== editing.plainText;
    const test = () =>
      progress !== undefined ? "Testing" : failure || !result ? "Test" : `Test: ${isStale ? "stale" : verdict(result)}`;
    const shown = page === "test" && !hasTest ? "findings" : page;
    const tab = (name: Page, words: string) =>
      html`<button class="tab" aria-expanded=${shown === name} @click=${() => (this.page = shown === name ? undefined : name)}><span aria-live="polite">${words}</span></button>`;
    const list = (label: string, rows: unknown) => keyed(label, html`<ul aria-label=${label}>${rows}</ul>`);
    return html`<div class="head">
        ${unread ? html`<p role="alert">${unread}</p>` : nothing}
        ${findings.length > 0 ? tab("findings", tally(findings)) : mended ? html`<span class="quiet">No findings</span>` : nothing}
        ${hasTest ? tab("test", test()) : nothing}
        <span class="gap"></span>
        ${mended ? html`<button class="link" aria-label="Undo ${counted(mended, "mend")}" @click=${actions.undo}>Undo</button>` : nothing}
        ${shown === "findings" && mends.length > 1 ? html`<button class="link" @click=${() => actions.mend(mends)}>Mend all ${mends.length}</button>` : nothing}
        ${shown === "test" && canGoBack ? html`<button class="link" @click=${actions.goBack}>Back to my game</button>` : nothing}
      </div>
      ${
        shown === "findings" && findings.length > 0
          ? list(
              "Findings",
              guard([findings, this.drawn, this.most], () => this.#findings(findings)),
            )
          : nothing
      }
      ${shown === "test" ? list("The test", this.#test(isStale)) : nothing}`;
  }

  #findings(findings: MarkedFinding[]): TemplateResult {
    const rest = findings.length - this.most;
    const more = html`<li><button class="words link" @click=${() => (this.most *= 2)}>Show more of the other ${rest}</button></li>`;
    return html`${findings.slice(0, this.drawn).map((finding) => findingRow(finding, this.actions))}${rest > 0 && this.drawn >= this.most ? more : nothing}`;
  }

  #test(isStale: boolean): TemplateResult | undefined {
    const { testing } = this.editing;
    const { progress, result, failure } = testing;
    if (progress !== undefined)
      return html`<li><div class="offer going">
        <progress aria-label="Progress of the test" value=${progress}></progress>
        <button class="button" aria-label="Stop the test" @click=${() => testing.stop()}>Stop</button>
      </div></li>`;
    if (failure) return html`<li class="notable"><p role="alert">${failure}</p></li>`;
    return result && results(result, isStale, this.actions);
  }
}

define("ts-drawer", Drawer);

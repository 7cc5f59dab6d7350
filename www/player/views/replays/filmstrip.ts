import { html, nothing, type TemplateResult } from "lit";
import { define, fieldOf, themed, View } from "../../../common/view.ts";
import type { Ui } from "../../ui.ts";
import "./clip.ts";
import filmstripCss from "./filmstrip.css?inline";

/** The moments that rewind has kept. */
class Filmstrip extends View {
  static override styles = themed(filmstripCss);

  declare readonly ui: Ui;

  protected override firstUpdated(): void {
    this.renderRoot.querySelector("input")?.focus();
  }

  protected override render(): TemplateResult {
    const { layout, rewind } = this.ui;
    const { at, mode, now, points } = rewind;
    const isFloating = this.toggleAttribute(
      "floating",
      mode === "key" || layout.room.shape === "sides" || layout.room.tight,
    );
    const when = at < points.length ? `${points[at]?.toFixed(1)} s ago` : "Now";
    if (mode === "key") return html`<section><output>Rewinding: ${when}</output></section>`;
    const nearest = rewind.frames.findLast(({ index }) => index <= at);
    const frames = rewind.frames.map(
      (frame) => html`<button tabindex="-1" aria-label="${Math.round(points[frame.index] ?? 0)} seconds ago"
        aria-pressed=${frame === nearest} @click=${() => rewind.show(frame.index)}>${frame.canvas}</button>`,
    );
    return html`<section aria-label="Rewind" @keydown=${this.#key}>
      ${frames.length > 0 && !isFloating ? html`<div class="frames">${frames}</div>` : nothing}
      <input type="range" aria-label="Moment" aria-valuetext=${when} max=${points.length} .value=${String(at)}
        @input=${(event: Event) => rewind.show(fieldOf(event).valueAsNumber)} />
      <ts-clip .ui=${this.ui} .earliest=${now - (points[0] ?? 0)} .shown=${now - (points[at] ?? 0)}></ts-clip>
      <div class="row">
        <output>${when}</output>
        <button class="button" @click=${() => this.#close(false)}>Cancel</button>
        <button class="button main" @click=${() => this.#close(true)}>Play from here</button>
      </div>
    </section>`;
  }

  #key(event: KeyboardEvent): void {
    const isChosen = event.key === "Enter" && event.target instanceof HTMLInputElement;
    if (!isChosen && event.key !== "Escape") return;
    event.preventDefault();
    this.#close(isChosen);
  }

  #close(isChosen: boolean): void {
    const { games, host, rewind, runner } = this.ui;
    rewind.close(isChosen);
    if (isChosen && rewind.at < rewind.points.length) games.offerUndo("Went back.");
    if (isChosen) runner.resume();
    host.focus();
  }
}

define("ts-filmstrip", Filmstrip);

import { html, nothing, type TemplateResult } from "lit";
import { observed } from "../../../common/observed.ts";
import { clock } from "../../../common/time.ts";
import { define, themed, View } from "../../../common/view.ts";
import { Clips } from "../../replays/clips.ts";
import type { Ui } from "../../ui.ts";
import clipCss from "./clip.css?inline";

const USUAL_SECONDS = 10;

/** Saves the ten seconds up to the moment on show, or the stretch between it and a mark. */
class Clip extends View {
  static override styles = themed(clipCss);

  declare readonly ui: Ui;
  /** Seconds on the machine's clock. */
  @observed earliest = 0;
  @observed shown = 0;
  @observed private mark: number | undefined;

  protected override render(): TemplateResult {
    const clips = this.ui.part(Clips);
    if (clips.done !== undefined) {
      return html`<div class="row"><progress aria-label="Making the clip" .value=${clips.done}></progress>
        <button class="button" @click=${() => clips.stop()}>Stop</button></div>`;
    }
    const other = this.mark ?? Math.max(this.earliest, this.shown - USUAL_SECONDS);
    const [from, until] = [Math.min(other, this.shown), Math.max(other, this.shown)];
    const save = (label: string, asVideo: boolean) =>
      html`<button class="button" ?disabled=${until <= from} @click=${() => clips.save({ from, until }, asVideo)}>${label}</button>`;
    const toggleMark = (): void => {
      this.mark = this.mark === undefined ? this.shown : undefined;
    };
    return html`<div class="row" role="group" aria-label="Clip">
      <span>Clip, ${clock(until - from)}</span>
      <button class="button" title="A clip runs from the mark to the moment on show" @click=${toggleMark}>
        ${this.mark === undefined ? "Mark start" : "Unmark"}
      </button>
      ${save("GIF", false)}${"AudioEncoder" in window ? save("Video", true) : nothing}
    </div>`;
  }
}

define("ts-clip", Clip);

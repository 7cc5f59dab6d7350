import { html, nothing, type TemplateResult } from "lit";
import { observed } from "../../../common/observed.ts";
import { clock } from "../../../common/time.ts";
import { define, fieldOf, themed, View } from "../../../common/view.ts";
import { Replay } from "../../replays/replay.ts";
import type { Ui } from "../../ui.ts";
import barCss from "./bar.css?inline";
import "./clip.ts";

const SPEEDS = [1, 2, 4, 0.5];

/** The controls of a replay, under the picture. After the viewer takes over, only the way back is left. */
class ReplayBar extends View {
  static override styles = themed(barCss);

  declare readonly ui: Ui;
  @observed private showsClip = false;

  protected override render(): TemplateResult | typeof nothing {
    const { host, layout, machine, runner, settings } = this.ui;
    const replay = this.ui.part(Replay);
    this.toggleAttribute("floating", layout.room.shape === "sides");
    if (!machine.view?.replay) return nothing;
    const { start, end, now, isWatched, isOver, fault, pressed } = machine.view.replay;
    const watchAgain = () => replay.watchAgain();
    if (!isWatched) return html`<button class="button back" @click=${watchAgain}>Watch again</button>`;
    const [shown, length] = [(replay.wanted ?? now) - start, Math.ceil(end - start)];
    const { speed } = settings.values;
    const faster = () => settings.apply({ speed: SPEEDS[SPEEDS.indexOf(speed) + 1] ?? 1 });
    const toggleClip = (): void => {
      this.showsClip = !this.showsClip;
    };
    return html`<div class="pressed" aria-hidden="true">${pressed.map((key) => html`<kbd>${key}</kbd>`)}</div>
    <section aria-label="Replay">
      ${fault ? html`<p role="alert">${fault}</p>` : nothing}
      <div class="row">
        <input type="range" aria-label="Place in the replay" aria-valuetext=${clock(shown)} max=${length}
          .value=${String(isOver && !fault && replay.wanted === undefined ? length : shown)}
          @input=${(event: Event) => replay.seek(start + fieldOf(event).valueAsNumber)} />
        <time>${clock(shown)} of ${clock(end - start)}</time>
      </div>
      <div class="row">
        <button class="button" @click=${isOver ? watchAgain : () => runner.toggle()}>${isOver ? "Watch again" : runner.paused ? "Play" : "Pause"}</button>
        <button class="button" title="Speed of the replay" @click=${faster}>${speed === Infinity ? "Max" : `${speed}×`}</button>
        <button class="button" aria-expanded=${this.showsClip} @click=${toggleClip}>Clip</button>
        <span class="grow"></span>
        <button class="button main" @click=${() => replay.takeOver().then(() => host.focus())}>Take over</button>
      </div>
      ${this.showsClip ? html`<ts-clip .ui=${this.ui} .earliest=${start} .shown=${now}></ts-clip>` : nothing}
    </section>`;
  }
}

define("ts-replay-bar", ReplayBar);

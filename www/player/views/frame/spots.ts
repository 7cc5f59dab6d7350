import { css, html, nothing, type TemplateResult } from "lit";
import { observed } from "../../../common/observed.ts";
import { define, View } from "../../../common/view.ts";
import { isInput, type ProgramKey } from "../../input/mapping.ts";
import type { Ui } from "../../ui.ts";

/** How far from an option a fingertip may land, in CSS pixels. */
const REACH = 22;

/** Lets the options that the screen prints be tapped or clicked where they stand. */
class Spots extends View {
  static override styles =
    css`div{position:absolute;padding:1px;margin:-1px;outline:2px solid var(--ring);box-shadow:0 0 0 3px #000;border-radius:2px;pointer-events:none}`;

  declare readonly ui: Ui;
  @observed private mouse: PointerEvent | undefined;
  /** What the pointer went down on, so that an option which has appeared since is not chosen. */
  #aimed: ProgramKey | undefined;
  #last: string | undefined;

  override connectedCallback(): void {
    super.connectedCallback();
    const [{ canvas }, { signal }] = [this.ui.screen, this];
    const hover = (event?: PointerEvent) => (this.mouse = event?.pointerType === "mouse" ? event : undefined);
    canvas.addEventListener("pointermove", hover, { signal });
    canvas.addEventListener("pointerleave", () => hover(), { signal });
    canvas.addEventListener("pointerdown", (event) => (this.#aimed = this.#keyAt(event)), { signal });
    canvas.addEventListener("click", (event) => this.#choose(event), { signal });
    this.onLeaving(() => (canvas.style.cursor = ""));
  }

  protected override render(): TemplateResult | typeof nothing {
    const { canvas } = this.ui.screen;
    const spot = this.mouse && this.#keyAt(this.mouse)?.spot;
    canvas.style.cursor = spot ? "pointer" : "";
    if (!spot) return nothing;
    const [x, y, width, height] = this.#scaled(spot);
    return html`<div .style=${`left:${canvas.offsetLeft + x}px;top:${canvas.offsetTop + y}px;width:${width}px;height:${height}px`}></div>`;
  }

  /** From the frame's pixels to the canvas's, of which the border may be out of sight. */
  #scaled([x, y, width, height]: NonNullable<ProgramKey["spot"]>): [number, number, number, number] {
    const { clientWidth, clientHeight } = this.ui.screen.canvas;
    const [across, down] = [clientWidth / 640, clientHeight / 240];
    return [x * across, y * down, width * across, height * down];
  }

  #keyAt(event: PointerEvent): ProgramKey | undefined {
    const { keys, kind } = this.ui.keys.found;
    const isFinger = event.pointerType !== "mouse";
    const [across, down] = this.ui.screen.shareAt(event);
    const [left, top] = this.#scaled([across * 640, down * 240, 0, 0]);
    // Beside the listing, a click asks which line drew there.
    if (!this.ui.runner.running || this.ui.panel.open === "listing") return undefined;
    let nearest = isFinger && kind === "any-key" ? keys[0] : undefined;
    // Where a miss means "any key", only a tap that is nearly on an option chooses it.
    let least = isFinger && !nearest ? REACH : 3;
    for (const key of keys) {
      if (!key.spot) continue;
      const [x, y, width, height] = this.#scaled(key.spot);
      const gap = (at: number, size: number) => Math.max(-at, at - size, 0);
      const distance = Math.hypot(gap(left - x, width), gap(top - y, height));
      if (distance < least) [nearest, least] = [key, distance];
    }
    return nearest;
  }

  #choose({ detail }: MouseEvent): void {
    const { input, keys } = this.ui;
    const key = this.#aimed;
    this.#aimed = undefined;
    if (!key || !keys.found.keys.some((now) => now.key === key.key)) return;
    // The second half of a double tap would land on the next screen's option.
    if (detail > 1 && key.key !== this.#last) return;
    this.#last = key.key;
    if (isInput(keys.found)) input.answer(key.name);
    else input.press("spot", key.key);
    input.release("spot");
  }
}

define("ts-spots", Spots);

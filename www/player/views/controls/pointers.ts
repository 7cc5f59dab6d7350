import { observed } from "../../../common/observed.ts";
import type { Chord } from "../../../core/types.ts";
import type { Ui } from "../../ui.ts";
import { type Way, waysAt } from "./pad.ts";
import { Shifts } from "./shifts.ts";

function keyOf(event: Event): HTMLElement | null {
  return (event.target as Element).closest("[data-chord],.fire,.stick");
}

/** Fingers and the mouse on the drawn keys and the pad. */
export class Pointers {
  /** The shifts that are latched or held, and the ways that the pad is steered. */
  @observed shifts = new Set<Chord>();
  @observed ways: Way[] = [];
  readonly #shifts = new Shifts();
  #steering: { pointer: number; disc: DOMRect } | undefined;

  constructor(
    private readonly ui: Ui,
    root: EventTarget,
    signal: AbortSignal,
  ) {
    root.addEventListener("pointerdown", (event) => this.#down(event as PointerEvent), { signal });
    root.addEventListener("click", (event) => this.#activate(event as PointerEvent), { signal });
    root.addEventListener("contextmenu", (event) => keyOf(event) && event.preventDefault(), { signal });
    // On the window, so that a key is released even if it was redrawn under the finger.
    window.addEventListener("pointermove", (event) => this.#steer(event), { signal });
    window.addEventListener("pointerup", (event) => this.#up(event.pointerId), { signal });
    window.addEventListener("pointercancel", (event) => this.#up(event.pointerId), { signal });
    signal.addEventListener("abort", () => ui.input.releaseAll());
  }

  #down(event: PointerEvent): void {
    const key = keyOf(event);
    if (!key || event.button !== 0) return;
    event.preventDefault();
    this.ui.host.focus();
    if (key.matches(".stick")) {
      this.#steering = { pointer: event.pointerId, disc: key.getBoundingClientRect() };
      this.#steer(event);
    } else this.#press(key, event.pointerId);
  }

  /** A screen reader, or Enter on a focused button, clicks without any pointer going down. */
  #activate(event: PointerEvent): void {
    const key = keyOf(event);
    if (!key || event.detail > 0 || event.pointerType) return;
    this.#press(key, -1);
    this.#up(-1);
  }

  #press(key: HTMLElement, pointer: number): void {
    const { input, keys, machine, runner } = this.ui;
    const [holder, editor, { chord }] = [`pointer ${pointer}`, machine.view?.editor, key.dataset];
    runner.resume();
    if (!chord) input.steer(holder, "fire");
    else if (key.hasAttribute("data-shift")) {
      // A game may use a shift as a key in its own right, and then it must not latch.
      const ownKey = !editor && keys.buttons.some((button) => button.chord === chord);
      const both = !ownKey && this.#shifts.down(pointer, chord);
      if (both || !editor) input.press(holder, both ? "CAPS+SYM" : chord);
    } else input.press(holder, key.closest(".program") ? chord : this.#shifts.apply(chord));
    this.shifts = this.#shifts.active;
  }

  #steer(event: PointerEvent): void {
    if (this.#steering?.pointer === event.pointerId) this.#setWays(waysAt(this.#steering.disc, event));
  }

  #setWays(ways: Way[]): void {
    if (ways.join() === this.ways.join()) return;
    for (const way of ways) if (!this.ways.includes(way)) this.ui.input.steer(`stick ${way}`, way);
    for (const way of this.ways) if (!ways.includes(way)) this.ui.input.release(`stick ${way}`);
    this.ways = ways;
  }

  #up(pointer: number): void {
    if (this.#steering?.pointer === pointer) {
      this.#setWays([]);
      this.#steering = undefined;
    }
    this.ui.input.release(`pointer ${pointer}`);
    this.#shifts.up(pointer);
    this.shifts = this.#shifts.active;
  }
}

/** The box around a frame. A frame that is moved starts again, so the box stays in its poster and only looks moved. */
import { addStyles, make } from "../make.ts";
import type { Pressed } from "../poster.ts";
import BOX_CSS from "./box.css?inline";

/** In its poster's "place"; over the page as a "panel" or a "mini" picture; filling a phone's "window"; or "away". */
export type Form = "place" | "panel" | "mini" | "window" | "away";

const WIDEST_SCROLLBAR = 20;

export class Box {
  form: Form = "away";
  /** A dialog that was a popover itself would take the focus each time that the reader scrolled. */
  readonly #outer = make("div", { className: "box away" });
  readonly #dialog: HTMLDialogElement;
  readonly #buttons = make("div", { className: "buttons" });
  /** Where the poster was in the window when that was covered. */
  #top = 0;

  constructor(
    private readonly poster: Pressed,
    overlays: HTMLElement[],
    on: { close(): void; tap(): void },
  ) {
    const heading = make("div", { className: "strip" }, make("span", {}, poster.title), this.#buttons);
    const body = make("div", { className: "body", onclick: () => void on.tap() }, make("slot", {}), ...overlays);
    this.#dialog = make("dialog", { ariaLabel: poster.title }, heading, body);
    // Escape, or a phone's Back.
    this.#dialog.onclose = () => this.form === "window" && !this.#dialog.open && on.close();
    const root = poster.host.shadowRoot as ShadowRoot;
    addStyles(root, BOX_CSS);
    this.#outer.append(this.#dialog);
    root.append(this.#outer);
    addEventListener("resize", () => this.#measure());
    // A player that fills the window stays put, so that the visitor can zoom into it.
    for (const name of ["resize", "scroll"])
      visualViewport?.addEventListener(name, () => this.form === "mini" && this.#measure());
  }

  /** Each of `actions` that is given becomes a button in the heading. */
  offer(actions: Record<string, (() => void) | false | undefined>): void {
    const old = [...this.#buttons.children] as HTMLElement[];
    const buttons = Object.entries(actions).flatMap(([label, action]) => {
      const button = old.find((each) => each.textContent === label) ?? make("button", {}, label);
      // The second half of a double click may land on a button that the first half brought.
      return action ? Object.assign(button, { onclick: ({ detail }: MouseEvent) => detail < 2 && action() }) : [];
    });
    if (buttons.length !== old.length || buttons.some((each, at) => each !== old[at]))
      this.#buttons.replaceChildren(...buttons);
  }

  show(form: Form): void {
    const [outer, dialog, { host, key }, old] = [this.#outer, this.#dialog, this.poster, this.form];
    if (form === old) return;
    this.form = form;
    const { top, left, right } = host.getBoundingClientRect();
    const floats = form === "panel" || form === "mini";
    if (dialog.open) dialog.close();
    // Only the top layer is safe from a box that is scaled or clipped. Safari before 17 has no popovers.
    if (outer.popover && !floats) outer.popover = null;
    // A column of keys must stay within reach.
    outer.className = `box ${form} ${left + right > innerWidth * 1.1 ? "left" : "right"}`;
    (key.parentElement as HTMLElement).inert = form === "place";
    this.#measure();
    if (form === "window") dialog.showModal();
    if (floats && !outer.popover && host.isConnected && "showPopover" in outer) {
      outer.popover = "manual";
      outer.showPopover();
    }
    if (form === "window") this.#top = top;
    // The phone may have been turned meanwhile.
    if (old === "window") scrollBy({ top: host.getBoundingClientRect().top - this.#top, behavior: "instant" });
  }

  /** On a phone, a page with one long row is wider than the window or is zoomed out, and so is all that is fixed to it. */
  #measure(): void {
    if (!visualViewport || this.form === "away" || this.form === "place") return;
    const { offsetLeft: x, offsetTop: y, width, height, scale } = visualViewport;
    const isAskew = Math.abs(scale - 1) > 0.01 || innerWidth - width > WIDEST_SCROLLBAR;
    const { classList, style } = this.#outer;
    classList.toggle("askew", isAskew);
    for (const [name, value] of Object.entries({ x, y, width, height })) style.setProperty(`--${name}`, `${value}px`);
    style.setProperty("--scale", String(scale));
  }
}

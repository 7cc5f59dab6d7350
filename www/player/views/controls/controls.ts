import { adoptStyles, html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { observed } from "../../../common/observed.ts";
import { define, onSubmit, themed, View } from "../../../common/view.ts";
import type { HintedKey as Button } from "../../../core/types.ts";
import { DIRECTION_SIGNS } from "../../input/mapping.ts";
import type { Ui } from "../../ui.ts";
import { icon, KEYBOARD } from "../icons.ts";
import controlsCss from "./controls.css?inline";
import keyboardsCss from "./keyboards.css?inline";
import { type KeyboardState, phoneKeyboard } from "./keyboards.ts";
import { boardOf } from "./legends.ts";
import padCss from "./pad.css?inline";
import { stick, triggers } from "./pad.ts";
import { Pointers } from "./pointers.ts";

/** More would be too narrow for a thumb, and the keyboard has the rest. */
const MOST_BUTTONS = { phone: 7, desk: 12, sides: 12 };
const BUTTONS_BESIDE_KEYBOARD = 4;

/** Everything under the strip that a finger or a mouse can press: the program's buttons, the keyboard and the pad. */
class Controls extends View {
  static override styles = themed(controlsCss, keyboardsCss, padCss);

  declare readonly ui: Ui;
  @observed private query = "";
  @observed private real: typeof import("./real-keyboard.ts") | undefined;
  #pointers!: Pointers;

  override connectedCallback(): void {
    super.connectedCallback();
    this.#pointers = new Pointers(this.ui, this.renderRoot, this.signal);
  }

  /** The field has a place of its own in the template, so that it keeps its text and its focus in any room. */
  protected override render(): TemplateResult {
    const { controls, layout } = this.ui;
    const isFloating = layout.room.shape === "sides" || !controls.showsButtons;
    return html`${controls.typing ? this.#field(isFloating ? "floating" : "") : nothing}${this.#case()}`;
  }

  #case(): TemplateResult | typeof nothing {
    const { shown: controls, showsButtons } = this.ui.controls;
    const { shape, tight } = this.ui.layout.room;
    const state = this.#keyboardState();
    const buttons = this.#buttons();
    const pad = (...parts: TemplateResult[]) => html`<div class="pad">${parts}</div>`;
    const disc = stick(this.#pointers.ways);

    if (shape === "sides") {
      const sides = this.#share(buttons).map((own, half) => {
        const shown = controls === "none" ? own : own.slice(0, BUTTONS_BESIDE_KEYBOARD - half);
        return html`<div class="case ${half ? "right" : "left"}">
          ${this.#band(shown, half === 1, controls === "none")}
          ${controls === "keyboard" ? phoneKeyboard(state, half as 0 | 1) : nothing}
          ${controls === "pad" ? pad(half ? triggers() : disc) : nothing}
        </div>`;
      });
      return html`${sides}`;
    }
    if (!showsButtons && controls === "none") return nothing;
    const real = shape === "desk" && !tight && controls === "keyboard";
    return html`<div class="case ${real || controls === "none" ? "" : "tall"}">
      ${showsButtons ? this.#band(buttons, true, false) : nothing}
      ${controls === "keyboard" ? (real ? this.#realKeyboard(state) : phoneKeyboard(state)) : nothing}
      ${controls === "pad" ? pad(disc, triggers()) : nothing}
    </div>`;
  }

  #keyboardState(): KeyboardState {
    const { input, loader, machine } = this.ui;
    const board = boardOf(loader.program?.plan.machine);
    return {
      board,
      cursor: machine.view?.editor ? machine.view.cursor : null,
      shifts: this.#pointers.shifts,
      lit: new Set([...input.lit, ...(machine.view?.keysDown ?? [])]),
    };
  }

  #buttons(): Button[] {
    const { keys, layout, machine } = this.ui;
    const buttons = keys.buttons.slice(0, MOST_BUTTONS[layout.room.shape]);
    const enter = machine.view?.editor === "input" && !buttons.some(({ chord }) => chord === "ENTER");
    return enter ? [...buttons, { label: "ENTER", chord: "ENTER" }] : buttons;
  }

  /** Directions go under the left thumb and the rest under the right. With no directions, each gets half. */
  #share(buttons: Button[]): [Button[], Button[]] {
    const steering = (["up", "left", "right", "down"] as const).flatMap((way) =>
      buttons.filter(({ chord }) => this.ui.keys.directionOf(chord) === way),
    );
    const left = steering.length > 0 ? steering : buttons.slice(0, buttons.length >> 1);
    return [left, buttons.filter((button) => !left.includes(button))];
  }

  #band(buttons: Button[], type: boolean, roomy: boolean): TemplateResult {
    const keys = buttons.map(({ label, chord }) => {
      const way = this.ui.keys.directionOf(chord);
      const sign = way && way !== "fire" && DIRECTION_SIGNS[way] !== label ? DIRECTION_SIGNS[way] : null;
      return html`<button class="cell ${label.length > 2 ? "word" : ""}" data-chord=${chord} data-way=${way ?? nothing} aria-label=${label}>
        <span class="cap">${label}${sign ? html`<small>${sign}</small>` : nothing}</span>
      </button>`;
    });
    const typeButton = html`<button class="cell type ${this.ui.machine.view?.editor === "input" ? "wanted" : ""}" @click=${() => this.#setTyping(true)}>
      <span class="cap">${icon(KEYBOARD)}${buttons.length > 0 || this.ui.layout.room.shape === "sides" ? "Type" : "Type with your own keyboard"}</span>
    </button>`;
    return html`<div class="program ${roomy ? "roomy" : ""}" ?inert=${this.ui.controls.typing && this.ui.layout.room.shape !== "sides"} .style=${`--rows:${Math.ceil(buttons.length / 2) + 1}`}
      role="group" aria-label="This program's keys">${keys}${type ? typeButton : nothing}</div>`;
  }

  /** A real text field brings up the phone's own keyboard, and lets it correct and compose as it likes. */
  #field(kind: string): TemplateResult {
    const send = onSubmit((text = "") => {
      // Outside the editor a program wants the keys alone, unless ENTER is all that was sent.
      this.ui.input.paste(this.ui.machine.view?.editor || !text ? `${text}\n` : text);
      this.#setTyping(false);
    });
    return html`<form class=${kind} @submit=${send}>
      <input name="text" aria-label="Text to type" placeholder="Type here" enterkeyhint="send" autocapitalize="off" autocomplete="off" autocorrect="off" spellcheck="false" />
      <button class="button">Send</button>
      <button class="button" type="button" @click=${() => this.#setTyping(false)}>Cancel</button>
    </form>`;
  }

  #realKeyboard(state: KeyboardState): unknown {
    const fetch = async (): Promise<void> => {
      const real = await this.ui.notices.fetched(import("./real-keyboard.ts"));
      if (real) adoptStyles(this.renderRoot as ShadowRoot, [...Controls.styles, real.styles]);
      this.real = real;
    };
    return this.real?.realKeyboard(state, this.query, (query) => (this.query = query)) ?? guard([], () => void fetch());
  }

  #setTyping(typing: boolean): void {
    this.ui.controls.typing = typing;
    // A phone opens its keyboard only for a focus given during the tap itself.
    this.performUpdate();
    if (typing) this.renderRoot.querySelector<HTMLElement>("form input")?.focus();
    else this.ui.host.focus();
  }
}

define("ts-controls", Controls);

/** `<ts-code>`: the debugger's view of machine code. */
import { html, noChange, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { chooseFile } from "../../common/files.ts";
import { define, fieldOf, onSubmit, themed, View } from "../../common/view.ts";
import type { CodeView, Trigger } from "../../core/types.ts";
import type { Debugger } from "../debugger.ts";
import codeCss from "./code.css?inline";
import debuggerCss from "./debugger.css?inline";

const TRIGGERS: Record<Trigger, string> = { run: "Run", read: "Read", write: "Write", in: "IN", out: "OUT" };
const BYTES_IN_A_ROW = 8;

const hex = (value: number, digits = 4): string => value.toString(16).toUpperCase().padStart(digits, "0");

class Code extends View {
  static override styles = themed(debuggerCss, codeCss);

  declare readonly debug: Debugger;

  #toggle(address: number): void {
    const { codeBreaks } = this.debug;
    const others = codeBreaks
      .filter((each) => each.point[0] !== "run" || each.address !== address)
      .map(({ point }) => point);
    this.debug.setCodeBreaks(others.length < codeBreaks.length ? others : [...others, ["run", `$${hex(address)}`, ""]]);
  }

  #rows({ rows, pc }: CodeView): TemplateResult[] {
    const stops = this.debug.codeBreaks.filter(({ point }) => point[0] === "run").map(({ address }) => address);
    return rows.map(
      ({ address, label, text, operand }) => html`${label ? html`<div class="label">${label}:</div>` : nothing}
        <button aria-current=${address === pc} aria-pressed=${stops.includes(address)} title="Breakpoint" @click=${() => this.#toggle(address)}>
          <b>${hex(address)}</b><span>${text}</span><i>${operand}</i></button>`,
    );
  }

  #breakpoints(): TemplateResult {
    const points = this.debug.codeBreaks.map(({ point }) => point);
    const add = onSubmit((trigger, at = "", condition = "") =>
      this.debug.setCodeBreaks([...points, [trigger as Trigger, at, condition]]),
    );
    const rows = points.map((point) => {
      const words = `${TRIGGERS[point[0]]} ${point[1]}${point[2] && ` if ${point[2]}`}`;
      const remove = () => this.debug.setCodeBreaks(points.filter((other) => other !== point));
      return html`<p>${words} <button class="link" aria-label="Remove ${words}" @click=${remove}>Remove</button></p>`;
    });
    return html`${rows}<form @submit=${add}>
      <select name="trigger" aria-label="Stop on">${Object.entries(TRIGGERS).map(([value, name]) => html`<option value=${value}>${name}</option>`)}</select>
      <input name="at" aria-label="Address, range or port" placeholder="$4000..$57FF" required />
      <input name="if" aria-label="Condition" placeholder="a=5" /><button class="button">Add</button></form>`;
  }

  #memoryRows({ memory, memoryStart }: CodeView): TemplateResult[] {
    return Array.from({ length: memory.length / BYTES_IN_A_ROW }, (_, row) => {
      const address = (memoryStart + row * BYTES_IN_A_ROW) & 0xffff;
      const bytes = memory.slice(row * BYTES_IN_A_ROW, (row + 1) * BYTES_IN_A_ROW).map((byte) => hex(byte, 2));
      const poke = (event: Event) => {
        const typed = fieldOf(event)
          .value.trim()
          .split(/[\s,]+/);
        if (!typed.every((byte) => /^[\da-f]{1,2}$/i.test(byte))) this.debug.say("Write each byte in hex, such as 3E.");
        else this.debug.change({ poke: [address, typed.map((byte) => Number.parseInt(byte, 16))] });
      };
      // A running program must not overwrite what is being typed.
      const shown = this.debug.editing === hex(address) ? noChange : live(bytes.join(" "));
      return html`<label class="bytes"><b>${hex(address)}</b>
        <input .value=${shown} spellcheck="false" @focus=${() => this.debug.edit(hex(address))} @blur=${() => this.debug.edit()} @change=${poke} /></label>`;
    });
  }

  protected override render(): TemplateResult | typeof nothing {
    const { debug } = this;
    const view = debug.code;
    if (!view) return nothing;
    const { registers, flags, stack, chips, beam } = view;
    const cell = (name: string, value: string) => html`<span><span class="name">${name}</span> ${value}</span>`;
    const section = (title: string, body: unknown) => html`<details><summary>${title}</summary>${body}</details>`;
    return html`<div class="grid" role="group" aria-label="Registers">${registers.map(([name, value]) => cell(name, hex(value)))}</div>
      <p>${flags} · the beam is on line ${beam[1]} of the picture</p>
      <div class="rows" role="group" aria-label="Instructions">${this.#rows(view)}</div>
      <form @submit=${onSubmit((start) => debug.showCode(true, { start: start || undefined }))}>
        <input name="start" aria-label="Show code at" placeholder="Address or name" /><button class="button">Show</button>
        <button type="button" class="button" @click=${() => chooseFile((file) => debug.loadSymbols(file))}>Symbols…</button></form>
      ${section("Breakpoints", this.#breakpoints())}
      ${section("Stack", html`<div class="grid wide">${stack.map(([word, name]) => cell(hex(word), name ?? ""))}</div>`)}
      ${section(
        "Memory",
        html`<form @submit=${onSubmit((memory = "") => debug.showCode(true, { memory }))}>
          <input name="memory" aria-label="Show memory at" value="$4000" /><button class="button">Show</button></form>${this.#memoryRows(view)}`,
      )}
      ${
        chips &&
        html`${section(
          "Banks and ports",
          html`<div class="grid wide">${chips.banks.map((bank, chunk) => cell(hex(chunk * 0x2000), bank.join(" ")))}</div>
            <div class="grid">${chips.ports.map(([name, value]) => cell(name, hex(value, 2)))}</div>`,
        )}${section("AY", html`<div class="grid">${chips.ay.map((value, register) => cell(`R${register}${register === chips.aySelected ? "*" : ""}`, hex(value, 2)))}</div>`)}`
      }`;
  }
}

define("ts-code", Code);

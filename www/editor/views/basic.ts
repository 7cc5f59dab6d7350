/** The debugger's controls, and BASIC's variables and GO SUBs. */
import { html, noChange, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { fieldOf } from "../../common/view.ts";
import type { Motion, VariableView } from "../../core/types.ts";
import type { Debugger } from "../debugger.ts";

const IN_BASIC: Motion[] = ["statement", "overStatement", "outOfGoSub"];
const IN_CODE: Motion[] = ["instruction", "overInstruction", "outOfCall"];

interface Action {
  label: string;
  key: string;
  meaning: string;
  act(): void;
}

export function actions(debug: Debugger): Action[] {
  const { inCode } = debug;
  const action = (label: string, key: string, meaning: string, act: () => void) => ({ label, key, meaning, act });
  const [into = "statement", over = into, out = into] = inCode ? IN_CODE : IN_BASIC;
  const thing = inCode ? "instruction" : "statement";
  return [
    debug.state?.stopped
      ? action("Continue", "F8", "Run until a breakpoint", () => debug.go("continue"))
      : action("Stop", "F8", `Stop at the next ${thing}`, () => debug.go({ step: into })),
    action("Back", "Shift+F7", `Go back one ${thing}`, () => debug.tell({ back: into })),
    action("Step", "F7", `Run one ${thing}`, () => debug.go({ step: into })),
    action("Over", "F10", `Run one ${thing}, with all that it calls`, () => debug.go({ step: over })),
    action("Out", "Shift+F10", "Run until this subroutine returns", () => debug.go({ step: out })),
    action("Run back", "Shift+F8", "Run backwards until a breakpoint", () => debug.tell({ back: undefined })),
  ];
}

export function steps(debug: Debugger): TemplateResult {
  const isOutermost = !debug.inCode && !debug.state?.goSubs.length;
  const buttons = actions(debug).map(
    ({ label, key, meaning, act }, place) => html`<button class="button ${place ? "" : "main"}"
      title="${meaning} (${key})" aria-keyshortcuts=${key} ?disabled=${label === "Out" && isOutermost} @click=${act}>${label}</button>`,
  );
  return html`<div class="steps" role="group" aria-label="Debugger">${buttons}</div>`;
}

function variableRows(debug: Debugger, variable: VariableView): TemplateResult {
  const { name, value, isArray, forLoop, elements } = variable;
  const change = (event: Event) => debug.change({ setVariable: [name, fieldOf(event).value] });
  // A running program must not overwrite what is being typed.
  const isTyping = debug.editing === name;
  const shown = isArray
    ? html`<button class="link" aria-expanded=${elements.length > 0} @click=${() => debug.toggleArray(name)}>${value}</button>`
    : html`<input aria-label="Value of ${name}" autocapitalize="off" spellcheck="false" .value=${isTyping ? noChange : live(value)}
        @focus=${() => debug.edit(name)} @blur=${() => debug.edit()} @change=${change} />`;
  return html`<dt>${name}</dt><dd>${shown}${forLoop ? html`<small>${forLoop}</small>` : nothing}
      <button class="small" aria-label="Watch ${name}" title="Stop when it changes" aria-pressed=${debug.watched.includes(name)} @click=${() => debug.toggleWatch(name)}>Watch</button>
      <button class="small" aria-label="Why? Go back to where ${name} last changed" title="Go back to where it last changed" @click=${() => debug.tell({ backToChange: name })}>Why?</button>
    </dd>${elements.map((element) => variableRows(debug, element))}`;
}

export function variables(debug: Debugger): TemplateResult {
  const calls = (debug.state?.goSubs ?? []).map(
    ({ line }, depth) =>
      html`${depth ? ", from " : ""}<button class="link" @click=${() => debug.showLine(line)}>line ${line}</button>`,
  );
  return html`${calls.length > 0 ? html`<p class="calls">In a GO SUB from ${calls}</p>` : nothing}
    <dl>${debug.state?.variables.map((variable) => variableRows(debug, variable))}</dl>`;
}

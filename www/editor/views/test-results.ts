/** What "Test it" has found. */
import { html, nothing, type TemplateResult } from "lit";
import { clock } from "../../common/time.ts";
import type { Blame, Fault } from "../../core/types.ts";
import type { Tested } from "../testing.ts";
import { counted } from "./findings.ts";

export interface ResultActions {
  goToLine(line: number): void;
  watch(fault: number): void;
}

/** In characters. The last keys are those that matter. */
const MOST_KEYS_SHOWN = 100;

const WHOSE: Record<Blame, string> = {
  program: "The program's fault",
  answer: "After a senseless answer",
  machine: "Our choice of machine",
};

export function verdict({ outcome: { faults, noise } }: Tested): string {
  return faults.length > 0 ? counted(faults.length, "fault") : noise ? "only noise" : "no fault";
}

function pressed(keys: string, seconds: number): TemplateResult {
  const last = keys.length > MOST_KEYS_SHOWN ? `…${keys.slice(-MOST_KEYS_SHOWN).replace(/^[^{]*}/, "")}` : keys;
  return html`Pressed${seconds >= 1 ? `, in ${clock(seconds)} of play` : ""}: <code title=${keys}>${last}</code>`;
}

function faultRow(
  { cause, report, message, keys, seconds }: Fault,
  index: number,
  actions: ResultActions,
): TemplateResult {
  const line = report?.line;
  const place =
    line && html`, in <button class="link" @click=${() => actions.goToLine(line)}>BASIC line ${line}</button>`;
  return html`<li class=${cause === "program" ? "error" : "warning"}>
    <p><b>${WHOSE[cause]}</b>${place || nothing}. ${message}</p>
    <div class="offer">
      <span class="keys quiet">${keys ? pressed(keys, seconds) : "No key was pressed."}</span>
      <button class="button" aria-label="Watch fault ${index + 1}" @click=${() => actions.watch(index)}>Watch</button>
    </div>
  </li>`;
}

export function results({ outcome, missingRoms }: Tested, isStale: boolean, actions: ResultActions): TemplateResult {
  const { faults, noise, reached, statements, unreached } = outcome;
  const note = (words: string) => html`<li class="notable"><p>${words}</p></li>`;
  const link = (line: number) =>
    html` <button class="link line" aria-label="BASIC line ${line}" @click=${() => actions.goToLine(line)}>${line}</button>`;
  return html`${isStale ? note("The text has changed since this test. Test it again.") : nothing}
    ${missingRoms.length > 0 ? note(`The test had to do without ${missingRoms.join(" and ")}, which could not be fetched.`) : nothing}
    ${noise ? note("The picture was never anything but noise.") : nothing}
    ${faults.map((fault, index) => faultRow(fault, index, actions))}
    <li><p>${faults.length > 0 || noise ? "" : "No fault was found. "}Play reached ${reached} of ${counted(statements, "statement")}.
      ${unreached.length > 0 ? html`It never reached ${unreached.length === 1 ? "this line" : "these lines"}:${unreached.map(link)}` : nothing}</p></li>`;
}

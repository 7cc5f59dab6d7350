/** The list of findings under the text, each with its mend. */
import { html, nothing, type TemplateResult } from "lit";
import type { MarkedFinding, MarkedMend } from "../../core/types.ts";

export interface FindingActions {
  goTo(finding: MarkedFinding): void;
  mend(mends: MarkedMend[]): void;
}

export const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? "" : "s"}`;

/** Such as "3 errors, 1 warning". */
export function tally(findings: MarkedFinding[]): string {
  const counts = ["error", "warning"].map(
    (kind) => [findings.filter((it) => it.severity === kind).length, kind] as const,
  );
  return counts.flatMap(([count, kind]) => (count ? counted(count, kind) : [])).join(", ");
}

function mendRow({ place }: MarkedFinding, mend: MarkedMend, actions: FindingActions): TemplateResult {
  const changes = mend.changes.map(
    (change) =>
      html`${change.kept}${change.old && html`<del>${change.old}</del>`}${change.new && html`<ins>${change.new}</ins>`}`,
  );
  return html`<div class="offer">
    <code>${changes}</code>
    <button class="button" aria-label="Mend ${place}" title=${mend.new} @click=${() => actions.mend([mend])}>Mend</button>
  </div>`;
}

export function findingRow(finding: MarkedFinding, actions: FindingActions): TemplateResult {
  const { severity, place, column, message, mend } = finding;
  return html`<li class=${severity}>
    <button class="words" @click=${() => actions.goTo(finding)}><b>${severity === "error" ? "Error" : "Warning"} in ${place},</b> <span class="quiet">column ${column}.</span> ${message}</button>
    ${mend ? mendRow(finding, mend, actions) : nothing}
  </li>`;
}

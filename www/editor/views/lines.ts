/** Draws a program's lines, with graphics as the machine shows them. */
import { html, svg, type TemplateResult } from "lit";
import type { LineView, Span } from "../../core/types.ts";
import type { Debugger } from "../debugger.ts";

/** A REM with more codes than this is machine code or data, which nobody wants to scroll past. */
const MOST_CODES = 40;

/** The REM keyword, if what follows it is machine code. */
export function machineCodeAfter(spans: Span[]): Span | undefined {
  const at = spans.findIndex(({ kind, text }) => kind === "keyword" && text.toUpperCase() === "REM");
  const escapes = at < 0 ? [] : spans.slice(at).filter(({ kind }) => kind === "escape");
  return escapes.flatMap(({ text }) => text.match(/\\/g) ?? []).length > MOST_CODES ? spans[at] : undefined;
}

export function lineRow(
  { number, statements }: LineView,
  debug: Debugger,
  unfolded: boolean,
  unfold: () => void,
): TemplateResult {
  const folded = unfolded ? undefined : machineCodeAfter(statements.flat());
  const upToFold = (spans: Span[]) =>
    folded && spans.includes(folded) ? spans.slice(0, spans.indexOf(folded) + 1) : spans;
  // A long listing would otherwise be hundreds of stops for Tab. The arrows move between the numbers.
  const move = (event: KeyboardEvent) => {
    const row = (event.target as Element).parentElement;
    const next = { ArrowDown: row?.nextElementSibling, ArrowUp: row?.previousElementSibling }[event.key];
    if (next) event.preventDefault();
    next?.querySelector("button")?.focus();
  };
  return html`<div class="line" data-line=${number} tabindex="-1"><button class="gutter" aria-label="Breakpoint at line ${number}" tabindex="-1"
    @click=${() => debug.toggleLine(number)} @keydown=${move}>${number}</button><span class="escaped"> </span><code>${statements.map(
      (spans) => html`<span>${upToFold(spans).map(span)}</span>`,
    )}${folded ? html` <button class="folded" @click=${unfold}>Show the machine code</button>` : ""}</code></div>`;
}

/** What changes as the program runs is set in place, so that the rows need not be drawn again. */
export function markLines(root: ParentNode, { state, lineBreaks }: Debugger, sought?: number): void {
  const times = new Map(state?.profile?.map((time) => [time.line, time]));
  const total = [...times.values()].reduce((sum, { seconds }) => sum + seconds, 0);
  const rows = [...root.querySelectorAll<HTMLElement>(".line")];
  const tabStop = sought ?? state?.place?.line;
  const hasTabStop = rows.some((row) => Number(row.dataset.line) === tabStop);
  root.querySelector(".running")?.classList.remove("running");
  for (const [index, row] of rows.entries()) {
    const number = Number(row.dataset.line);
    const [time, gutter] = [times.get(number), row.firstElementChild as HTMLElement];
    const [isCurrent, share] = [number === state?.place?.line, Math.round((100 * (time?.seconds ?? 0)) / (total || 1))];
    const marks = [isCurrent && "current", number === sought && "sought", times.size > 0 && !time && "unrun"];
    const title = time ? `${share}% of the time` : "It has not run";
    const look = [...marks, title, lineBreaks.includes(number), hasTabStop ? number === tabStop : index === 0];
    if (isCurrent) row.querySelector("code")?.children[(state?.place?.statement ?? 1) - 1]?.classList.add("running");
    if (row.dataset.look === look.join()) continue;
    row.dataset.look = look.join();
    row.className = ["line", ...marks.filter(Boolean)].join(" ");
    row.style.setProperty("--heat", `${Math.round(10 * Math.sqrt(share))}%`);
    Object.assign(gutter, { title, ariaPressed: String(lineBreaks.includes(number)), tabIndex: look.at(-1) ? 0 : -1 });
  }
}

function span({ kind, text, rows }: Span): TemplateResult {
  if (kind !== "glyph") return html`<span class=${kind}>${text}</span>`;
  // The escape stays in the text, unseen, so that a copy of the listing still compiles.
  if (rows) return html`<span class="glyph" title=${text}>${picture(rows)}<span class="escaped">${text}</span></span>`;
  if (text.startsWith("%")) return html`<span class="inverse"><span class="escaped">%</span>${text.slice(1)}</span>`;
  return html`<span class="escape">${text}</span>`;
}

function picture(rows: number[]): TemplateResult {
  const dots = rows.flatMap((row, y) => rows.map((_, x) => ((row << x) & 0x80 ? `M${x} ${y}h1v1h-1z` : "")));
  return html`<svg viewBox="0 0 8 8" aria-hidden="true">${svg`<path d=${dots.join("")}/>`}</svg>`;
}

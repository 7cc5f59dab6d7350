/** The keys of a drawn keyboard; and the phone's, which shows what each key gives now. */
import { html, nothing, svg, type TemplateResult } from "lit";
import type { Chord, View } from "../../../core/types.ts";
import { type Board, capOf, chordName, givesNow, type Legend } from "./legends.ts";

export interface KeyboardState {
  board: Board;
  /** Null unless the ROM's editor is reading the keys. */
  cursor: View["cursor"] | null;
  /** Shifts that are latched or held. */
  shifts: Set<Chord>;
  lit: Set<Chord>;
  /** The keys that make the keyword being looked up. */
  found?: Set<Chord>;
}

type Part = TemplateResult | typeof nothing;

export function graphic(quarters: string | undefined): Part {
  if (!quarters) return nothing;
  const squares = [...quarters].map((ink, at) =>
    ink === "."
      ? nothing
      : svg`<rect x=${at % 2} y=${at >> 1} width="1" height="1" opacity=${ink === "%" ? 0.45 : 1}></rect>`,
  );
  return html`<svg class="graphic" viewBox="0 0 2 2">${squares}</svg>`;
}

/** The whole cell is the target. The physical keyboard does the same job, so Tab passes these by. */
export function cell(state: KeyboardState, chord: Chord, kind: string, face: TemplateResult): TemplateResult {
  const shift = chord === "CAPS" || (chord === "SYM" && !state.board.ts1000);
  const on = state.lit.has(chord) || state.shifts.has(chord);
  return html`<button class="cell ${kind} ${on ? "on" : ""} ${state.found?.has(chord) ? "found" : ""}" tabindex="-1"
    data-chord=${chord} ?data-shift=${shift} aria-pressed=${shift ? state.shifts.has(chord) : nothing}>${face}</button>`;
}

export function named(
  state: KeyboardState,
  chord: Chord,
  kind: string,
  name = chordName(state.board, chord),
  second = "",
): TemplateResult {
  const face = html`<span class="cap"><span class="name">${name}</span>${second ? html`<span class="band">${second}</span>` : nothing}</span>`;
  return cell(state, chord, `named ${kind}`, face);
}

function phoneKey(state: KeyboardState, legend: Legend): TemplateResult {
  const { board, cursor, shifts } = state;
  const shorten = (word?: string) => word?.replace("GRAPHICS", "GRAPH");
  const now = shorten(givesNow(board, legend, cursor ?? "L", shifts));
  const symbol = shorten(legend.symbol);
  const block = cursor === "G" && (!board.ts1000 || shifts.size > 0) ? graphic(legend.graphic) : nothing;
  const cap = cursor === "L" && !board.ts1000 && shifts.size === 0 ? capOf(legend).toLowerCase() : capOf(legend);
  const size = (text = "") => (text.length > 5 ? "tiny" : text.length > 2 ? "word" : "");
  const main =
    block !== nothing ? block : now ? html`<small>${cap}</small><b class=${size(now)}>${now}</b>` : html`<b>${cap}</b>`;
  const face = html`<span class="cap"><span class="now">${main}</span><span class="band ${size(symbol)}">${symbol}</span></span>`;
  return cell(state, legend.key, "", face);
}

/** `half` takes five of the ten columns, for the two sides of a phone in landscape. */
export function phoneKeyboard(state: KeyboardState, half?: 0 | 1): TemplateResult {
  const { ts1000, rows } = state.board;
  const [digits = [], top = [], middle = [], bottom = []] = rows.map((row) =>
    row.map((legend) => phoneKey(state, legend)),
  );
  const ends = ts1000
    ? [named(state, "SPACE", "", "BREAK")]
    : [named(state, "SYM", "dark"), named(state, "CAPS+SPACE", "", "BREAK")];
  const space = named(state, "SPACE", "triple");
  const edit = named(state, "CAPS+1", half === 0 ? "" : "double", "EDIT");
  const extend = named(state, ts1000 ? "CAPS+ENTER" : "CAPS+SYM", half === 0 ? "" : "double", ts1000 ? "FUNC" : "EXT");
  const erase = named(state, "CAPS+0", "double", "DELETE");
  const lines = [
    digits,
    top,
    [...middle, named(state, "ENTER", "")],
    [named(state, "CAPS", "shift"), ...bottom, ...ends],
  ];
  const keys = lines.map((line) => (half === undefined ? line : line.slice(half * 5, half * 5 + 5)));
  const foot =
    half === undefined
      ? [edit, extend, named(state, "SPACE", "bar"), erase]
      : half
        ? [space, erase]
        : [edit, extend, space];
  return html`<div class="thumbs ${ts1000 ? "ts1000" : ""}" role="group" aria-label="Keyboard">${keys}${foot}</div>`;
}

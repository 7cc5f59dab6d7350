/** The touch joystick: a disc that steers eight ways, and a fire button. */
import { html, svg, type TemplateResult } from "lit";
import type { Direction } from "../../input/mapping.ts";

/** As shares of the disc's radius and of the finger's distance from its centre. */
const DEAD_ZONE = 0.2;
const DIAGONAL = 0.45;
const TURNS = { up: 0, right: 90, down: 180, left: 270 };

export type Way = Exclude<Direction, "fire">;

/** The ways that a finger at this point steers. */
export function waysAt(disc: DOMRect, pointer: PointerEvent): Way[] {
  const x = (2 * (pointer.clientX - disc.x)) / disc.width - 1;
  const y = (2 * (pointer.clientY - disc.y)) / disc.height - 1;
  const least = Math.max(DEAD_ZONE, Math.hypot(x, y) * DIAGONAL);
  const pulls: Record<Way, number> = { up: -y, down: y, left: -x, right: x };
  return (Object.keys(pulls) as Way[]).filter((way) => pulls[way] > least);
}

export function stick(ways: Way[]): TemplateResult {
  const arms = Object.entries(TURNS).map(
    ([way, turn]) =>
      svg`<path class=${ways.includes(way as Way) ? "on" : ""} transform="rotate(${turn})" d="M0-6-14-20v-22h28v22z"></path>`,
  );
  return html`<svg class="stick" viewBox="-50 -50 100 100" role="img" aria-label="Joystick">${arms}</svg>`;
}

export function triggers(): TemplateResult {
  const key = (chord: string) =>
    html`<button class="cell named" tabindex="-1" data-chord=${chord}><span class="cap"><span class="name">${chord}</span></span></button>`;
  return html`<div class="triggers">${key("SPACE")}${key("ENTER")}<button class="fire" tabindex="-1">Fire</button></div>`;
}

import type { Chord } from "../core/types.ts";
import type { Input } from "./input.ts";
import { DIRECTIONS, type Direction } from "./mapping.ts";

export const DIRECTION_SIGNS: Record<Direction, string> = { up: "↑", down: "↓", left: "←", right: "→", fire: "●" };

/** The direction that presses this key in the running program, if one does. */
export function directionOf(input: Input, chord: Chord): Direction | undefined {
  return DIRECTIONS.find((direction) => input.chordFor(direction) === chord);
}

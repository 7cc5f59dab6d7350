import { observed } from "../../common/observed.ts";
import type { Chord, HintedKey, Mapping } from "../../core/types.ts";
import { storedSettings } from "../../work/stored-settings.ts";
import type { Session } from "../session/session.ts";

/** In the order of the joystick's bits. */
export const DIRECTIONS = ["up", "down", "left", "right", "fire"] as const;
export type Direction = (typeof DIRECTIONS)[number];

export const DIRECTION_SIGNS: Record<Direction, string> = { up: "↑", down: "↓", left: "←", right: "→", fire: "●" };

/** In place of a chord: move the joystick. */
export const STICK = "STICK";

/** The program's keys: those that the core has found, under the visitor's or the link's own choice. */
export class Keys {
  @observed mapping: Mapping = {};

  constructor(private readonly session: Session) {
    session.loader.events.on("start", ({ request, identity }) =>
      this.#read(request.link.keys ?? storedSettings().mappings?.[identity] ?? ""),
    );
  }

  /** The keys worth a button of their own. */
  get buttons(): HintedKey[] {
    const found = this.session.core.view?.hints.keys ?? [];
    const named = (chord: Chord) => found.find((key) => key.chord === chord) ?? { chord, label: chord };
    return this.mapping.buttons?.map(named) ?? found;
  }

  get usesStick(): boolean {
    return !!this.session.core.view?.hints.joystick || Object.values(this.mapping).includes(STICK);
  }

  /** The key that a direction presses in this program, if any. */
  chordFor(direction: Direction): Chord | undefined {
    const chord = this.mapping[direction] ?? this.session.core.view?.hints.arrows[direction];
    return chord === STICK ? undefined : chord;
  }

  /** The direction that presses this key in this program, if one does. */
  directionOf(chord: Chord): Direction | undefined {
    return DIRECTIONS.find((direction) => this.chordFor(direction) === chord);
  }

  #read(keys: string): void {
    const { core, notices } = this.session;
    const { mapping = {}, bad = [] } = core.use((_, wasm) => wasm.parseMapping(keys)) ?? {};
    this.mapping = mapping;
    if (bad.length > 0) notices.show({ text: `The link's keys could not all be read: ${bad.join(", ")}.` });
  }
}

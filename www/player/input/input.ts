import { createNanoEvents } from "nanoevents";
import { observed, watch } from "../../common/observed.ts";
import type { Chord } from "../../core/types.ts";
import type { Session } from "../session/session.ts";
import { DIRECTIONS, type Direction, type Keys } from "./mapping.ts";

const ARROWS: Record<string, Direction> = { ArrowUp: "up", ArrowDown: "down", ArrowLeft: "left", ArrowRight: "right" };
const NAMED_KEYS: Record<string, Chord> = { " ": "SPACE", Shift: "CAPS", Alt: "SYM" };

/** Turns the keyboard, touch and gamepads into the core's inputs, and remembers how to let go of each. */
export class Input {
  /** "use" comes with each thing that the visitor does to the program, and says how many keys that was. */
  readonly events = createNanoEvents<{ use(keys: number): void }>();
  /** The machine's keys that match the physical ones now down. */
  @observed lit: Chord[] = [];
  readonly #held = new Map<string, () => void>();
  #stick = 0;
  /** Text that came during a load. It is for the program that is there afterwards. */
  readonly #early: (() => void)[] = [];

  constructor(
    private readonly session: Session,
    private readonly keys: Keys,
  ) {
    const { loader, notices, runner } = session;
    runner.events.on("stop", () => this.releaseAll());
    loader.events.on("leave", () => this.releaseAll());
    watch(
      () => !loader.loading,
      () => this.#early.splice(0).map((send) => notices.attempt(send)),
    );
  }

  /** Types a script, with `{ENTER}` and the like. */
  type(script: string): void {
    if (this.session.loader.loading) return void this.#early.push(() => this.type(script));
    this.session.core.use((emulator) => emulator.typeKeys(script));
    this.events.emit("use", script.length);
  }

  /** Types text as it stands. */
  paste(text: string): void {
    if (this.session.loader.loading) return void this.#early.push(() => this.paste(text));
    const warnings = this.session.core.use((emulator) => emulator.paste(text));
    this.events.emit("use", text.length);
    if (warnings?.length) this.session.notices.show({ text: warnings.join(" ") });
  }

  /** Presses a key until `release(holder)`. A holder is whatever does the pressing: a finger, a key, a button. */
  press(holder: string, chord: Chord): void {
    this.#hold(holder, chord, 0);
  }

  steer(holder: string, direction: Direction): void {
    const chord = this.keys.chordFor(direction);
    this.#hold(holder, chord, chord && this.keys.mapping[direction] ? 0 : 1 << DIRECTIONS.indexOf(direction));
  }

  release(holder: string): void {
    this.#held.get(holder)?.();
    this.#held.delete(holder);
  }

  releaseAll(): void {
    for (const holder of this.#held.keys()) this.release(holder);
  }

  /** True if the machine took the key, so that the browser must not. */
  keyDown(event: KeyboardEvent): boolean {
    const { code, key, shiftKey, altKey, ctrlKey } = event;
    // Windows reports AltGr as Ctrl with Alt.
    const altGraph = event.getModifierState("AltGraph") || (ctrlKey && altKey);
    if (event.metaKey || (ctrlKey && !altGraph) || /^(Tab|F\d+)$/.test(key)) return false;
    const holder = code || key;
    if (event.repeat) return this.#held.has(holder);

    const direction = this.#direction(event);
    if (direction) this.steer(holder, direction);
    else this.release(holder);
    // With a joystick the space bar fires, but a program may still ask for a space.
    if (direction && (direction !== "fire" || this.keys.mapping.fire)) return true;

    const set = (down: boolean) =>
      this.session.core.use((emulator) => emulator.hostKey(code, key, shiftKey, altKey && !altGraph, down));
    if (!set(true)) return false;
    const unsteer = this.#held.get(holder);
    const light = NAMED_KEYS[key] ?? key.toUpperCase();
    this.lit = [...this.lit, light];
    this.#held.set(holder, () => {
      unsteer?.();
      this.lit = this.lit.filter((other) => other !== light);
      set(false);
    });
    this.events.emit("use", 1);
    return true;
  }

  keyUp({ code, key }: KeyboardEvent): void {
    // A Mac sends no release for a key that goes up while Command is down.
    if (key === "Meta") this.releaseAll();
    else this.release(code || key);
  }

  #direction({ code, key }: KeyboardEvent): Direction | undefined {
    const { keys } = this;
    const direction = code === "Space" ? "fire" : ARROWS[key];
    if (!direction || this.session.core.use((emulator) => emulator.view().editor)) return undefined;
    const known = direction === "fire" ? keys.mapping.fire : keys.chordFor(direction);
    return known || keys.usesStick ? direction : undefined;
  }

  #hold(holder: string, chord: Chord | undefined, stickBit: number): void {
    const set = (down: boolean): void => {
      this.#stick = down ? this.#stick | stickBit : this.#stick & ~stickBit;
      this.session.core.use((emulator) => {
        if (chord) emulator.button(chord, down);
        if (stickBit) emulator.joystick(0, this.#stick);
      });
    };
    this.release(holder);
    set(true);
    this.#held.set(holder, () => set(false));
    this.events.emit("use", 1);
  }
}

import { effect } from "@lit-labs/preact-signals";
import { createNanoEvents } from "nanoevents";
import { observed, watch } from "../../common/observed.ts";
import { announce, Turn } from "../../common/turns.ts";
import type { Core } from "../../core/core.ts";
import type { PlayerEmulator } from "../../core/types.ts";
import type { Screen } from "../screen/screen.ts";
import type { Speaker } from "../sound/speaker.ts";
import type { Loader } from "./loader.ts";
import type { Settings } from "./settings.ts";

/** Reasons, other than the visitor's pause, for the machine to stand still. */
type Hold = "unseen" | "rewind" | "seek" | "dialog";

/** Milliseconds of each refresh that may go to warping through a loader or a wait. */
const WARP_MS = 9;

/** Runs the machine for each refresh of the display. While it stands still, nothing at all is scheduled. */
export class Runner {
  /** "frame" comes before each refresh's work. "chosen" says when this became the page's one player to run. */
  readonly events = createNanoEvents<
    Record<"go" | "frame" | "stop" | "pause", () => void> & { chosen(at: number): void }
  >();
  @observed paused = false;
  @observed private holds: Hold[] = [];
  readonly #turn = new Turn({ taken: (at) => this.events.emit("chosen", at), lost: () => this.pause() });
  #isUnasked = false;
  #request = 0;

  constructor(
    private readonly core: Core,
    private readonly loader: Loader,
    private readonly settings: Settings,
    private readonly screen: Screen,
    private readonly speaker: Speaker,
  ) {
    loader.events.on("ask", () => this.#isUnasked || this.choose());
    // Until then the old program stays paused, as the load may fail.
    core.events.on("started", () => (this.paused &&= !this.#turn.isHeld));
    effect(() => speaker.set(this.running && !settings.values.muted, settings.values.volume));
    effect(() => {
      const { speed, keywordEntry, skipWaits } = settings.values;
      const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)").matches;
      const preferences = { speed, keywordEntry, skipWaits, reducedMotion, rewind: true };
      // The system's setting is read again whenever the machine starts to run.
      void this.running;
      core.use((emulator) => emulator.setPreferences(preferences));
    });
    watch(
      () => this.running,
      (running) => this.#startOrStop(running),
    );
  }

  get running(): boolean {
    return !!this.loader.program && !this.paused && !this.loader.loading && this.holds.length === 0;
  }

  /** Pauses the page's other players, since this one is to run its next program. `at` is when that was asked for. */
  choose(at?: number): void {
    this.#turn.take(at);
  }

  /** The same for a program that starts by itself. It pauses the others only once it is seen to run. */
  chooseWhenSeen(at: number): void {
    this.#turn.at = at;
    announce();
  }

  /** Begins a load that has been chosen already, or never was, and so must not undo a pause. */
  unasked<T>(begin: () => T): T {
    this.#isUnasked = true;
    try {
      return begin();
    } finally {
      this.#isUnasked = false;
    }
  }

  resume(at?: number): void {
    this.choose(at);
    this.paused = !this.#turn.isHeld;
  }

  pause(): void {
    this.#turn.isHeld = false;
    this.paused = true;
    this.events.emit("pause");
  }

  toggle(): void {
    if (this.paused) this.resume();
    else this.pause();
  }

  hold(reason: Hold, isHeld: boolean): void {
    this.holds = [...this.holds.filter((other) => other !== reason), ...(isHeld ? [reason] : [])];
  }

  #startOrStop(running: boolean): void {
    cancelAnimationFrame(this.#request);
    if (running) {
      this.#request = requestAnimationFrame(this.#refresh);
      this.core.use((emulator) => emulator.resetPace());
    }
    this.events.emit(running ? "go" : "stop");
    if (running && !this.#turn.isHeld) this.choose(this.#turn.at);
  }

  readonly #refresh = (now: number): void => {
    this.#request = requestAnimationFrame(this.#refresh);
    this.speaker.watchClock(now);
    this.events.emit("frame");
    this.core.use((emulator) => this.#tick(emulator, now));
    this.core.update();
  };

  #tick(emulator: PlayerEmulator, now: number): void {
    const { screen, speaker } = this;
    const until = performance.now() + WARP_MS;
    emulator.setAudio(speaker.sampleRate, this.settings.values.stereo);
    emulator.tick(now, speaker.queuedFrames, speaker.wantedFrames);
    while (performance.now() < until && emulator.warp());
    const changed = emulator.paint();
    if (changed) screen.draw(emulator.picture(), [changed >> 8, changed & 255]);
    if (speaker.sampleRate) speaker.play(emulator.takeAudio());
  }
}

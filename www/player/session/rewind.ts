import { scaled, THUMBNAIL } from "../../common/canvas.ts";
import { observed } from "../../common/observed.ts";
import type { Games } from "../work/games.ts";
import type { Session } from "./session.ts";

type Mode = "filmstrip" | "key";

const FRAMES = 8;
/** Moments are half a second apart, so a held key goes back at five times the speed of play. */
const HELD_STEP_MS = 100;

/**
 * Rewinding, by the filmstrip or by a held key. The machine stands still while the picture shows a kept moment, and
 * nothing is forgotten until the visitor plays on from one.
 */
export class Rewind {
  @observed mode: Mode | undefined;
  /** Which of `points` is on show. The place after the last is now. */
  @observed at = 0;
  /** Seconds ago, oldest first. */
  points: number[] = [];
  /** Seconds on the machine's clock. */
  now = 0;
  frames: { index: number; canvas: HTMLCanvasElement }[] = [];
  #timer = 0;

  constructor(
    private readonly session: Session,
    private readonly games: Games,
  ) {
    const { core, loader } = session;
    loader.events.on("leave", () => this.close());
    core.events.on("trap", () => this.close());
  }

  open(mode: Mode): void {
    const { core, loader, runner } = this.session;
    if (this.mode || !loader.program) return;
    core.use((emulator) => {
      this.points = [...emulator.rewindPoints()];
      this.now = emulator.view().seconds;
      const count = mode === "key" ? 0 : Math.min(FRAMES, this.points.length);
      this.frames = Array.from({ length: count }, (_, place) => {
        const index = Math.round((place * (this.points.length - 1)) / Math.max(1, count - 1));
        return { index, canvas: scaled(emulator.rewindPicture(index), THUMBNAIL.width, THUMBNAIL.height) };
      });
      [this.at, this.mode] = [this.points.length, mode];
      runner.hold("rewind", true);
    });
    if (this.mode !== "key") return;
    this.show(this.at - 1);
    this.#timer = setInterval(() => this.show(this.at - 1), HELD_STEP_MS);
  }

  show(index: number): void {
    const { core, screen } = this.session;
    const at = Math.max(0, index);
    this.at = at;
    core.use((emulator) => screen.draw(at < this.points.length ? emulator.rewindPicture(at) : emulator.frame()));
  }

  /** With `goBack`, the game goes on from the moment on show. */
  close(goBack = false): void {
    const { core, runner } = this.session;
    if (!this.mode) return;
    clearInterval(this.#timer);
    this.mode = undefined;
    const isBack = goBack && this.at < this.points.length;
    if (isBack) this.games.branch(true);
    core.command((emulator) => isBack && emulator.rewindTo(this.at));
    if (isBack) this.games.use();
    runner.hold("rewind", false);
  }
}

import { batch } from "@lit-labs/preact-signals";
import { createNanoEvents } from "nanoevents";
import { observed } from "../common/observed.ts";
import { type BuildName, compiled } from "./builds.ts";
import { codeOf, coreError, FAULT, release } from "./errors.ts";
import { instantiate, owners } from "./instance.ts";
import { type JobOptions, type JobResult, prepareJobs, runJob } from "./jobs/run.ts";
import type { Emulator, FullWasm, Order, PlayEvent, PlayerEmulator, PlayerWasm, View } from "./types.ts";

type Events = { [Event in PlayEvent as Event["kind"]]: (event: Event) => void } & {
  /** About ten times a second while the machine runs, and after each command. */
  view(view: View): void;
  /** The picture may have changed, though no time has run. */
  jump(): void;
  trap(): void;
};

/** The core once it is known to be in the full build. */
export interface FullCore extends Pick<Core, "events" | "job" | "refresh"> {
  use<T>(work: (emulator: Emulator, wasm: FullWasm) => T): T | undefined;
  command<T>(work: (emulator: Emulator) => T): T | undefined;
}

/** One player's emulator: which build holds it, what it has to show, and what has happened in it. */
export class Core {
  readonly events = createNanoEvents<Events>();
  /** What to show. It is not replaced when only `seconds` or `line` has moved, so read those from the "view" event. */
  @observed view: View | undefined;
  @observed private live: { build: BuildName; wasm: PlayerWasm; emulator: PlayerEmulator } | undefined;
  /** The build that was last in use. */
  #usual: BuildName | undefined;
  readonly #loading = new Map<BuildName, Promise<void>>();

  get isStarted(): boolean {
    return this.live !== undefined;
  }

  /** This same core, if it is in the full build already. */
  get full(): FullCore | undefined {
    return this.#has("full") ? (this as unknown as FullCore) : undefined;
  }

  /** Calls the emulator. Nothing comes back before there is one, or from a trap, which the "trap" event reports. */
  use<T>(work: (emulator: PlayerEmulator, wasm: PlayerWasm) => T): T | undefined {
    try {
      return this.live && work(this.live.emulator, this.live.wasm);
    } catch (error) {
      if (codeOf(error) !== "trap") throw error;
      return void this.#trapped();
    }
  }

  /** The same, for a call whose result must show at once. */
  command<T>(work: (emulator: PlayerEmulator) => T): T | undefined {
    const result = this.use(work);
    this.refresh();
    return result;
  }

  /** Shows the machine as it is now, after a jump in its history. */
  refresh(): void {
    this.update();
    this.events.emit("jump");
  }

  /** Passes on the emulator's news, if it has any. */
  update(): void {
    const news = this.use((emulator) => emulator.update());
    if (!news) return;
    batch(() => {
      if (news.isChanged || !this.view) this.view = news.view;
      this.events.emit("view", news.view);
      for (const event of news.events) this.events.emit(event.kind, event as never);
    });
  }

  /** Makes sure of an emulator. A guess at a small build counts only the first time, since `read` mends a wrong one. */
  async start(guess: BuildName = "ts2068"): Promise<void> {
    if (guess !== "full") this.#usual ??= guess;
    const build = guess === "full" ? guess : (this.#usual ?? guess);
    if (this.#has(build)) return;
    const loading = this.#loading.get(build) ?? this.#moveTo(build).finally(() => this.#loading.delete(build));
    this.#loading.set(build, loading);
    await loading;
  }

  async loadFull(): Promise<FullCore> {
    await this.start("full");
    return this as unknown as FullCore;
  }

  /** Does some work on a file or a text; and does it again in the full build, if only that can read it. */
  async read<T>(work: (wasm: PlayerWasm, build: BuildName) => T | Promise<T>): Promise<T> {
    await this.start();
    const { live } = this;
    try {
      if (live) return await work(live.wasm, live.build);
    } catch (error) {
      if (codeOf(error) === "no-reader" && live?.build !== "full") return this.loadFull().then(() => this.read(work));
      if (codeOf(error) !== "trap") throw error;
      if (live === this.live) this.#trapped();
    }
    throw coreError("stopped", FAULT, true);
  }

  job(order: Order, input: Uint8Array | undefined, options: JobOptions = {}): Promise<JobResult> {
    return this.read((wasm, build) => runJob({ wasm, build }, order, input, options));
  }

  #has(build: BuildName): boolean {
    return this.live?.build === build || this.live?.build === "full";
  }

  /** A game moves between one frame and the next, and goes on exactly as it would have. */
  async #moveTo(build: BuildName): Promise<void> {
    prepareJobs(build);
    const code = await compiled(build);
    const wasm = await instantiate<PlayerWasm>(code);
    if (this.#has(build)) return;
    this.update();
    const game = this.view && this.use((emulator) => emulator.handOver());
    const emulator = game ? (wasm as FullWasm).Emulator.resume(game) : new wasm.Emulator();
    if (this.live) release(this.live.emulator);
    this.#usual = build;
    this.live = { build, wasm, emulator };
    owners.register(this.live, { module: code.module, wasm }, emulator);
  }

  #trapped(): void {
    if (!this.live) return;
    owners.unregister(this.live.emulator);
    release(this.live.emulator);
    batch(() => {
      this.live = this.view = undefined;
      this.events.emit("trap");
    });
  }
}

import { createCore, NOT_DOWNLOADED } from "../core/core.ts";
import type { Activity, Core, CoreError, KeyHints } from "../core/types.ts";
import type { Status } from "../player-api.ts";
import { toolsUrl, wasmUrl } from "../source/assets.ts";
import type { SourceError } from "../source/error.ts";
import type { Link } from "../source/link.ts";
import { preloadRoms } from "../source/roms.ts";
import { Input } from "./input.ts";
import { Loop } from "./loop.ts";
import { formatMapping, type Mapping, parseMapping } from "./mapping.ts";
import { Notices } from "./notices.ts";
import { type Program, type Progress, type Request, startProgram } from "./program.ts";
import { Screen } from "./screen.ts";
import { loadSettings, type Settings, storeSettings } from "./settings.ts";
import { Speaker } from "./speaker.ts";

export interface Failure {
  message: string;
  retry?: () => void;
  downloadUrl?: string;
}

/**
 * "change" is for anything that a view might show. "start" follows each program's start, and "leave" comes
 * before it is replaced or stops running. "frame" comes with each refresh, and "poll" ten times a second.
 */
type SessionEvent = "change" | "start" | "leave" | "frame" | "poll" | "report" | "fail";

/** Reasons, other than the visitor's pause, for the machine to stand still. */
type Hold = "unseen" | "rewind";

const POLL_MS = 100;
const POLLS_PER_HINTS = 5;
const MAPPINGS_KEPT = 100;
const NO_HINTS: KeyHints = { keys: [], arrows: {}, joystick: null, shuffle: false };

/** A trap is dealt with where the core reports it, and not by whoever happened to be calling. */
function isTrap(error: unknown): boolean {
  return (error as Partial<CoreError> | null)?.code === "trap";
}

/** One machine and all that is known about it. The element and its panels are views of this. */
export class Session {
  readonly changed = (): void => {
    this.#sync();
    this.#emit("change");
  };
  readonly screen = new Screen(() => this.program && this.refresh());
  readonly speaker = new Speaker(this.changed);
  readonly notices = new Notices(this.changed);
  readonly input = new Input(this);
  settings = loadSettings();
  core: Core | null = null;
  program: Program | null = null;
  activity: Activity | null = null;
  hints = NO_HINTS;
  loading: Progress | null = null;
  failure: Failure | null = null;
  paused = false;
  /** What `undo` would bring back. */
  previous: Program | null = null;
  /** Whether the visitor had touched that program. */
  leftInPlay = false;

  readonly #events = new EventTarget();
  readonly #loop = new Loop((now) => this.#step(now));
  readonly #holds = new Set<Hold>();
  #starting: Promise<Core> | null = null;
  #job: AbortController | null = null;
  #lastRequest: Request = { link: {} };
  #polledAt = 0;
  #polls = 0;
  #shown = "";
  #audio = "";

  on(event: SessionEvent, listener: () => void, signal?: AbortSignal): void {
    this.#events.addEventListener(event, listener, { signal });
  }

  get status(): Status {
    if (this.loading) return "loading";
    return this.failure ? "failed" : (this.activity?.status ?? "idle");
  }

  get running(): boolean {
    return this.#loop.on;
  }

  /** A link that opens this program; null if it needs a file of the visitor's. */
  get link(): Link | null {
    const request = this.program?.request;
    return request && !request.file && !request.cartridge ? request.link : null;
  }

  /** The core, made on first use and again after a trap. */
  needCore(): Promise<Core> {
    if (!this.#starting) preloadRoms();
    this.#starting ??= createCore(wasmUrl, toolsUrl, () => this.#trapped()).then(
      (core) => {
        this.core = core;
        this.#configure();
        return core;
      },
      (error) => {
        this.#starting = null;
        throw Object.assign(error, { retry: true });
      },
    );
    return this.#starting;
  }

  /** The core, with the part that writes tapes, snapshots and listings fetched. */
  async tools(): Promise<Core> {
    const core = await this.needCore();
    await core.loadTools();
    return core;
  }

  /** Of several that overlap, the last wins. False if it failed or was overtaken; the old program then goes on. */
  async open(request: Request, reuse: Program | null = null): Promise<boolean> {
    this.#job?.abort();
    const job = new AbortController();
    const { signal } = job;
    const progress = (now: Progress) => {
      if (signal.aborted) return;
      this.loading = now;
      this.changed();
    };
    this.#job = job;
    this.#lastRequest = request;
    this.failure = null;
    progress({ words: "Starting" });
    try {
      const { realTape } = this.settings;
      const program = await startProgram(request, { core: this.needCore(), signal, realTape, reuse, progress });
      // Even if overtaken at the last moment, this is what the core now holds.
      this.previous = this.program;
      if (!signal.aborted) this.loading = null;
      this.#begin(program);
      return !signal.aborted;
    } catch (error) {
      if (signal.aborted) return false;
      job.abort();
      this.loading = null;
      this.fail(error, () => this.open(request, reuse));
      return false;
    }
  }

  openFile(file: File): Promise<boolean> {
    return this.open({ link: {}, file });
  }

  /** Starts the same file again with other options. */
  reopen(change: Link, rest: Partial<Request> = {}): Promise<boolean> {
    const request = this.program?.request ?? this.#lastRequest;
    return this.open({ ...request, ...rest, link: { ...request.link, state: undefined, ...change } }, this.program);
  }

  retry(): Promise<boolean> {
    return this.open(this.#lastRequest);
  }

  cancel(): void {
    this.#job?.abort();
    this.loading = this.failure = null;
    this.changed();
  }

  fail(error: unknown, retry?: () => void): void {
    const cause = error as Partial<SourceError & CoreError>;
    this.failure = {
      message: cause.message ?? String(error),
      retry: cause.retry || cause.code === "needs-tools" ? retry : undefined,
      downloadUrl: cause.downloadUrl ?? undefined,
    };
    this.changed();
    this.#emit("fail");
  }

  /** Runs something that may go wrong without harming the program, and says so if it does. */
  async attempt(action: () => unknown): Promise<void> {
    try {
      await action();
    } catch (error) {
      if (!isTrap(error)) this.notices.show({ text: (error as Error).message });
    }
  }

  /** Gives a lazy chunk; or says that it could not be fetched, and gives nothing. */
  part<T>(importing: Promise<T>): Promise<T | undefined> {
    return importing.catch(() => void this.notices.show({ text: NOT_DOWNLOADED }));
  }

  restart(shuffle = false): void {
    if (!this.program || this.loading) return;
    this.#emit("leave");
    this.input.releaseAll();
    this.core?.restart(shuffle);
    this.previous = this.program;
    this.failure = null;
    this.paused = false;
    this.refresh();
    this.offerUndo(shuffle ? "Shuffled and restarted." : "Restarted.");
  }

  offerUndo(text: string): void {
    this.notices.show({ text, topic: "undo", actions: { Undo: () => this.undo() } });
  }

  undo(): void {
    const { previous } = this;
    this.#emit("leave");
    this.previous = null;
    if (previous && this.core?.undo()) this.#begin(previous);
  }

  setPaused(paused: boolean): void {
    this.paused = paused;
    this.changed();
  }

  hold(reason: Hold, held: boolean): void {
    if (held) this.#holds.add(reason);
    else this.#holds.delete(reason);
    this.changed();
  }

  /** A link's switches are applied without being remembered. */
  configure(change: Partial<Settings>, remember = true): void {
    this.settings = { ...this.settings, ...change };
    if (remember) storeSettings(change);
    this.#configure();
    this.changed();
  }

  setRealTape(realTape: boolean): void {
    this.configure({ realTape });
    this.core?.setRealTape(realTape);
  }

  /** Changes the keys of this program, both in its link and for later visits. */
  remap(mapping: Mapping): void {
    if (!this.program) return;
    const keys = formatMapping(mapping);
    const { request, identity } = this.program;
    const others = Object.entries(loadSettings().mappings).filter(([known]) => known !== identity);
    this.input.mapping = mapping;
    this.program.request = { ...request, link: { ...request.link, keys: keys || undefined } };
    this.configure({ mappings: Object.fromEntries([...others.slice(1 - MAPPINGS_KEPT), [identity, keys]]) });
  }

  /** Shows the machine as it is now, after a jump in its history. */
  refresh(): void {
    if (!this.core) return;
    this.screen.draw(this.core.frame());
    this.activity = this.core.activity();
    this.hints = this.core.keyHints();
    this.changed();
  }

  #begin(program: Program): void {
    const { mapping, bad } = parseMapping(program.request.link.keys ?? this.settings.mappings[program.identity] ?? "");
    this.program = program;
    this.input.mapping = mapping;
    this.leftInPlay = this.input.count > 0;
    this.input.count = 0;
    this.paused = false;
    this.#holds.delete("rewind");
    this.notices.clear();
    this.refresh();
    if (bad.length > 0) this.notices.show({ text: `The link's keys could not all be read: ${bad.join(", ")}.` });
    this.#emit("start");
  }

  #configure(): void {
    const { core, settings } = this;
    core?.setSpeed(settings.speed);
    core?.setKeywordEntry(settings.keywordEntry);
    if (!settings.crt) this.screen.effect = null;
    else {
      this.part(import("./crt.ts")).then((part) => {
        if (part && this.settings.crt) this.screen.effect = part.crt;
      });
    }
  }

  #sync(): void {
    const run = this.program !== null && !this.paused && !this.loading && this.#holds.size === 0;
    this.speaker.set(run && !this.settings.muted, this.settings.volume);
    if (run === this.#loop.on) return;
    this.#loop.on = run;
    if (run) {
      this.core?.resetPace();
      this.core?.setReducedMotion(matchMedia("(prefers-reduced-motion: reduce)").matches);
    } else {
      this.input.releaseAll();
      this.#emit("leave");
    }
  }

  #step(now: number): void {
    const { core, speaker } = this;
    if (!core) return;
    try {
      const audio = `${speaker.sampleRate} ${this.settings.stereo}`;
      if (audio !== this.#audio) core.setAudio(speaker.sampleRate, this.settings.stereo);
      this.#audio = audio;
      this.#emit("frame");
      if (core.tick(now, speaker.queuedFrames, speaker.wantedFrames)) this.screen.draw(core.frame());
      if (speaker.sampleRate) speaker.play(core.takeAudio());
      if (Math.abs(now - this.#polledAt) < POLL_MS) return;
      this.#polledAt = now;
      this.#poll(core);
    } catch (error) {
      if (!isTrap(error)) throw error;
    }
  }

  #poll(core: Core): void {
    const reports = this.activity?.reportCount;
    this.activity = core.activity();
    if (++this.#polls % POLLS_PER_HINTS === 0) this.hints = core.keyHints();
    // The clock and the line change all the time, and views are not redrawn for them.
    const shown = JSON.stringify([{ ...this.activity, seconds: 0, line: 0 }, this.hints]);
    if (shown !== this.#shown) this.changed();
    this.#shown = shown;
    if (this.activity.report && this.activity.reportCount !== reports) this.#emit("report");
    this.notices.age(this.input.count);
    this.#emit("poll");
  }

  #trapped(): void {
    if (!this.core) return;
    const request = this.loading ? this.#lastRequest : (this.program?.request ?? this.#lastRequest);
    this.#job?.abort();
    this.core = this.#starting = this.program = this.previous = this.activity = this.loading = null;
    this.#audio = "";
    this.hints = NO_HINTS;
    this.notices.clear();
    const message = "The emulator stopped because of a fault of its own. Your saves are safe.";
    this.fail({ message, retry: true }, () => this.open(request));
  }

  #emit(event: SessionEvent): void {
    this.#events.dispatchEvent(new Event(event));
  }
}

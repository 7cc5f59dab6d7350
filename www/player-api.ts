/** The lasting interface of `<ts-player>`. It is published as `ts-player.d.ts`, so it imports nothing. */

export type Machine = "ts2068" | "ts1000" | "ts1500" | "spectrum";

export type Status =
  | "idle"
  | "loading"
  | "failed"
  | "running"
  | "waiting"
  | "finished"
  | "error"
  | "needs-tape"
  | "no-program"
  | "crashed";

export interface PlayerState {
  status: Status;
  paused: boolean;
  muted: boolean;
}

export interface LoadOptions {
  /** For a Blob: its file name, which gives the title and any machine tag. */
  name?: string;
  /** One file of a zip. */
  member?: string;
  /** A program's name, or its number counted from 1. */
  program?: string | number;
  machine?: Machine;
}

/** Commands take effect in the order given, even during a load. */
export interface TsPlayerElement extends HTMLElement {
  src: string | null;
  member: string | null;
  program: string | null;
  machine: Machine | null;
  poster: string | null;
  autoplay: boolean;

  readonly status: Status;
  paused: boolean;
  muted: boolean;

  /** Starts a program. It never rejects: false means that it failed, with a `ts-error`, or that a later load won. */
  load(source: string | URL | Blob, options?: LoadOptions | null): Promise<boolean>;
  /** Resumes, or starts what the attributes name. */
  play(): Promise<void>;
  pause(): void;
  restart(): void;
  /** Types each character as a tap, with `{ENTER}`, `{BREAK}` and `{WAIT 2.5}`. */
  type(text: string): void;
  /** A line for each row, as the screen is now. */
  screenText(): string;
  /** A PNG of 640 x 480, with the border. */
  screenshot(): Promise<Blob>;
  /** The whole machine with its media, which `load` restores. */
  saveState(): Blob;
  /** The game since it started or was last restored, with its media, which `load` plays back. */
  saveReplay(): Promise<Blob>;
}

/** All of them bubble, and leave a shadow tree. */
export interface TsPlayerEvents {
  "ts-start": CustomEvent<{ title: string; machine: Machine }>;
  /** BASIC has stopped. `line` is 0 for a direct command. */
  "ts-report": CustomEvent<{ code: string; text: string; line: number; statement: number }>;
  /** The BASIC line that is running has changed. It is looked at ten times a second, and is null when none is. */
  "ts-line": CustomEvent<{ line: number | null }>;
  /** A load has failed, or a command could not be carried out. */
  "ts-error": CustomEvent<{ message: string }>;
  /** `status`, `paused` or `muted` has changed. Each change is told once. */
  "ts-change": CustomEvent<PlayerState>;
}

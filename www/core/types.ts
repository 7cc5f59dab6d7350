/** What the Rust core offers the shell. `core.ts` is the only implementation, and holds every wasm call. */

import type { Machine, Status } from "../player-api.ts";

export type MachineName = Machine;

export type RunStatus = Exclude<Status, "idle" | "loading" | "failed">;

/**
 * A key of the emulated keyboard: "0" to "9", "A" to "Z", "ENTER", "SPACE", "CAPS" (the TS1000's SHIFT) or "SYM"
 * (the TS1000's full stop). Join keys with "+" for a chord, as in "CAPS+5".
 */
export type Chord = string;

/** Thrown by every call that can fail. After "trap" the core is dead, and the shell must make a new one. */
export interface CoreError extends Error {
  code: "bad-input" | "unsupported" | "too-large" | "missing-rom" | "needs-tools" | "trap";
}

export interface OpenOptions {
  /** The file's name, or the zip's name, a slash and the member's. It gives the title and any machine tag. */
  name?: string;
  member?: string;
  /** A program's name, or its number counted from 1. */
  program?: string;
  machine?: MachineName;
  hz?: 50 | 60;
  /** The TS1000's RAM in kilobytes: 1, 2, 16, 32, 48 or 56. */
  memory?: number;
  /** Load from pulses at the speed of a cassette, with stripes and sound. */
  realTape?: boolean;
  /** False puts the tape in the deck and leaves the machine at its prompt. */
  autostart?: boolean;
  /** A cartridge to go beside the tape. */
  cartridge?: Uint8Array;
  /** A `#state=` value to restore on top of these bytes, which must be the file that it was made from. */
  moment?: string;
}

export interface OpenHost {
  /** Fetches a ROM by its name in `roms/manifest.json`; null if it cannot be had. */
  fetchRom(name: string): Promise<Uint8Array | null>;
  progress?(words: string, fraction: number): void;
  /** On abort, `open` rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Member {
  path: string;
  size: number;
}

/** The members of a zip that was only listed. */
export interface Choice {
  /** Those that could run, best first. */
  playable: Member[];
  notes: Member[];
  /** How many of the first playable ones are tape images or cartridges. */
  images: number;
}

/** What was opened, and how it was started. */
export interface Plan {
  kind: "prompt" | "tape" | "cartridge" | "snapshot" | "state" | "screen" | "listing";
  title: string;
  machine: MachineName;
  hz: 50 | 60;
  memory: number;
  /** For a zip: the member in use, and all that could be, best first. */
  member: string | null;
  members: Member[];
  /** A zip's text files, and a tape's own descriptions. */
  notes: { name: string; text: string }[];
  /** The programs on the tape, and the number of the one that was started. */
  programs: { number: number; name: string }[];
  program: number | null;
  /** What was done, in sentences. */
  steps: string[];
  /** The one of them that tells of a change of machine, if the likeliest failed. */
  change: string | null;
  /** Something that the visitor must be told to make sense of the screen. */
  notice: string | null;
  warnings: string[];
  /** Bare code was loaded at this address, and `runCode` will call it. */
  codeAddress: number | null;
  cartridge: boolean;
  /** ROMs that were wanted and could not be had. */
  missingRoms: string[];
}

export interface Report {
  code: string;
  text: string;
  /** 0 for a direct command. */
  line: number;
  statement: number;
}

/** What the machine is doing now. Cheap enough to read ten times a second. */
export interface Activity {
  status: RunStatus;
  /** For example "Loading pelmanism, 2 of 3" or "Stopped: 2 Variable not found, line 40". */
  words: string;
  report: Report | null;
  /** Rises with every report, so that the same one twice can be told apart. */
  reportCount: number;
  /** Whether the ROM's editor is taking a command, or the answer to an INPUT. */
  editor: "command" | "input" | null;
  /** The cursor's letter, which says what a key gives now. */
  cursor: "K" | "L" | "C" | "E" | "G" | "F";
  /** The BASIC line that is running. */
  line: number | null;
  /** Keys that are down, whoever pressed them. */
  keysDown: Chord[];
  /** `block` counts from 0, and equals the number of blocks at the end of the tape. */
  deck: { block: number; fraction: number; playing: boolean } | null;
  printerRows: number;
  /** How many blocks SAVE has recorded. */
  savedBlocks: number;
  /** Emulated seconds since power-on. */
  seconds: number;
}

/** What the program listens to, from its BASIC and from watching it run. It grows as the program is played. */
export interface KeyHints {
  keys: { label: string; chord: Chord }[];
  /** What arrows and fire should press for this program, where that is known. */
  arrows: Partial<Record<"up" | "down" | "left" | "right" | "fire", Chord>>;
  joystick: "timex" | "kempston" | null;
  /** It uses RND and never calls RANDOMIZE, so each start deals the same. */
  shuffle: boolean;
}

/** A key of the visitor's own keyboard, as `KeyboardEvent` describes it. */
export interface HostKey {
  code: string;
  key: string;
  shift: boolean;
  /** Alt, but not AltGr. */
  alt: boolean;
}

export interface Diagnostic {
  severity: "error" | "warning";
  message: string;
  /** Both count from 1, in the text as given; columns are UTF-16 units. */
  line: number;
  column: number;
}

export type TapeFormat = "tap" | "tzx" | "p" | "wav";

/** A stretch of a listed line: text, or an 8x8 picture of a UDG or block whose escape is `text`. */
export interface Span {
  kind: "keyword" | "number" | "string" | "comment" | "text" | "escape" | "glyph";
  text: string;
  rows?: number[];
}

export interface Core {
  /**
   * Fetches the second wasm file, once. `open` and `insertTape` do so by themselves when they must. These throw
   * "needs-tools" until it is there: `savedTape`, `setSavedTape` with bytes, `packMoment`, `exportSzx`, all from
   * `listingText` to `unpackText`, and `saveState` while the deck holds the recording.
   */
  loadTools(): Promise<void>;
  /** Recognises a ROM by its hash and keeps it. Gives the manifest names that the bytes held; none if no ROM. */
  addRom(bytes: Uint8Array): string[];
  /** Opens anything, or a bare prompt for null. Until it succeeds, and if it fails, the running program is intact. */
  open(bytes: Uint8Array | null, options: OpenOptions, host: OpenHost): Promise<Plan>;
  /** Starts the same program afresh; `shuffle` also seeds RND. */
  restart(shuffle?: boolean): void;
  /** Goes back to just before the last `restart` or `open`; null if there is nothing to undo. */
  undo(): Plan | null;
  runCode(): void;
  chooseMembers(members: Member[]): Choice;
  /** Whether a member is an undamaged program. If not, another of the first `images` playable ones may be. */
  isSound(bytes: Uint8Array, name: string): Promise<boolean>;

  /** Runs for one display refresh, warping through loaders. True if there is a new picture. */
  tick(nowMs: number, queuedAudioFrames: number, wantedAudioFrames: number): boolean;
  /** Call after a pause, so that the time away is not made up. */
  resetPace(): void;
  /** 1 is the real machine; Infinity is full throttle. Sound plays from 0.5 to 2. */
  setSpeed(speed: number): void;
  /** 640x240, to be shown at 4:3; the paper is at (64,24), 512x192. A view of wasm memory: use it at once. */
  frame(): ImageData;
  /** Stops FLASH and hides loading stripes. */
  setReducedMotion(on: boolean): void;
  /** A rate of 0 makes no sound. */
  setAudio(sampleRate: number, stereo: boolean): void;
  /** Interleaved left and right samples since the last call, in a buffer that may be transferred. */
  takeAudio(): Float32Array;

  /** The physical keyboard: characters in the ROM's editor, plain keys elsewhere. False if the key is not ours. */
  hostKey(key: HostKey, down: boolean): boolean;
  /** True makes the editor take single-key keywords, as the real machine does. */
  setKeywordEntry(on: boolean): void;
  /** An on-screen key, a mapped arrow or a gamepad button. However short the press, it is one move. */
  button(chord: Chord, down: boolean): void;
  /** Stick 0 or 1; stick 0 is also the Kempston. Bits: 1 up, 2 down, 4 left, 8 right, 16 fire. */
  joystick(stick: 0 | 1, bits: number): void;
  /** Types as `--keys` does, with {ENTER}, {BREAK}, {DELETE} and {WAIT 2.5}. */
  type(script: string): void;
  /** Types text as it stands; a new line is ENTER. Gives warnings, such as characters that the machine lacks. */
  paste(text: string): string[];

  activity(): Activity;
  keyHints(): KeyHints;
  screenText(): string;

  tapeBlocks(): { label: string; seconds: number; damaged: boolean }[];
  deck(command: "play" | "stop" | "eject"): void;
  seek(block: number): void;
  /** Changes the tape, with no reset. Gives warnings. */
  insertTape(bytes: Uint8Array, name: string): Promise<string[]>;
  setRealTape(on: boolean): void;
  /** What SAVE has recorded. TZX holds any machine's; TAP is the 2068's alone, and P the TS1000's last program. */
  savedTape(format: TapeFormat): Uint8Array;
  /** Brings back a recording kept from `savedTape("tzx")`, so that later SAVEs add to it; null erases it. */
  setSavedTape(bytes: Uint8Array | null): void;
  /** The paper from row `from` on, 256 dots wide; null if there is none. */
  printout(from: number): ImageData | null;
  tearOffPaper(): void;

  /** The program in memory, as text that compiles back to the same bytes. */
  listingText(): string;
  listing(): { number: number; spans: Span[] }[];
  variables(): { name: string; value: string }[];
  /** Checks a listing without running it. `open` runs one, given its UTF-8 bytes. */
  checkListing(text: string, machine?: MachineName): { machine: MachineName; diagnostics: Diagnostic[] };
  /** Splits one line of source for highlighting; the spans' texts join to give the line. */
  highlight(line: string, machine: MachineName): Span[];
  keywords(machine: MachineName): string[];
  makeTape(text: string, name: string, format: TapeFormat, machine?: MachineName): Uint8Array;
  /** To and from the value of a `#basic=` link. */
  packText(text: string): string;
  unpackText(packed: string): string;

  /** A whole state with its media, which `open` restores. */
  saveState(): Uint8Array;
  /** The value of a `#state=` link: this moment, less whatever the opened file already holds. */
  packMoment(): string;
  exportSzx(): Uint8Array;
  /** On at first. Off, no more moments are kept. */
  setRewind(on: boolean): void;
  /** How long ago each kept moment was, in seconds, oldest first. */
  rewindPoints(): number[];
  /** The picture at one of those, as `frame` gives it. */
  rewindPicture(index: number): ImageData;
  /** Goes back to one of those, and forgets the later ones. */
  rewindTo(index: number): void;
}

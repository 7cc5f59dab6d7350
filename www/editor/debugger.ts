import { batch } from "@lit-labs/preact-signals";
import { observed } from "../common/observed.ts";
import type { FullCore } from "../core/core.ts";
import type { CodeView, DebugCommand, DebugReply, DebugState, LineView, Motion, Trigger } from "../core/types.ts";
import type { Ui } from "../player/ui.ts";

type CodePoint = [trigger: Trigger, addresses: string, condition: string];

/** How long a search or a catch-up may hold the page before it lets a frame be drawn. */
const WORK_MS = 12;
const LARGEST_SYMBOL_FILE = 2 ** 21;

function toggled<T>(list: readonly T[], item: T): T[] {
  return list.includes(item) ? list.filter((other) => other !== item) : [...list, item];
}

/** What the debugger has been told and has seen. */
export class Debugger {
  @observed state: DebugState | undefined;
  @observed lines: LineView[] = [];
  /** The machine code, while that is on show in place of the BASIC. */
  @observed code: CodeView | undefined;
  /** What went wrong with the last command, or what it found; and a time that it mentions, if that can be gone back to. */
  @observed message: { text: string; time?: number; goAhead?(): void } | undefined;
  /** A new one each time that the machine comes to be held somewhere. */
  @observed stop: { line?: number } | undefined;
  @observed lineBreaks: number[] = [];
  @observed watched: string[] = [];
  @observed codeBreaks: { point: CodePoint; address: number }[] = [];
  /** The variable, or the row of memory, whose value is being typed. */
  @observed editing: string | undefined;
  #codeAt: { start: string | undefined; memory: string } = { start: undefined, memory: "$4000" };
  #unfolded: string[] = [];
  #timer = 0;
  readonly #listeners: (() => void)[];

  constructor(
    private readonly core: FullCore,
    private readonly ui: Ui,
    private readonly isEditing: () => boolean,
  ) {
    this.#listeners = [
      core.events.on("view", () => this.#look()),
      core.events.on("program-changed", () => this.#readLines()),
    ];
    this.#readLines();
    this.#look();
  }

  get inCode(): boolean {
    return !!this.code;
  }

  /** Gives a command, and shows its result. False if it was refused. */
  tell(command: DebugCommand): boolean {
    return !!this.#tell(command);
  }

  /** The same, for a change to the program or its memory, which is then the visitor's work. */
  change(command: DebugCommand): boolean {
    const wasRunning = !this.state?.stopped && !this.state?.isMoving && !this.ui.machine.view?.report;
    const isDone = this.tell(command);
    // A change is made at the start of a statement, and a program that was running need not stay there.
    if (isDone && wasRunning && this.state?.stopped) this.tell("continue");
    this.core.refresh();
    if (isDone) this.ui.games.use(1, true);
    return isDone;
  }

  warningFor(question: DebugCommand): string | undefined {
    return this.#ask(question)?.warning;
  }

  /** Where the change may break the program, it says so first. */
  enterLine(text: string): void {
    const goAhead = () => this.change({ enterLine: text }) && this.say("The line was changed, and all else is kept.");
    const warning = this.warningFor({ warnOfLine: text });
    if (warning) this.message = { text: warning, goAhead };
    else goAhead();
  }

  /** Whether closing it would lose anything: a place where the machine is held, or the means to hold it. */
  get isInUse(): boolean {
    const { codeBreaks, lineBreaks, state, watched } = this;
    return !!(state?.stopped || state?.isMoving) || [codeBreaks, lineBreaks, watched].some(({ length }) => length > 0);
  }

  /** The player may have been paused, and a step that takes long needs it to run. */
  go(command: "continue" | { step: Motion }): void {
    this.ui.runner.resume();
    this.tell(command);
  }

  say(text: string, time?: number): void {
    this.message = { text, time };
  }

  edit(name?: string): void {
    this.editing = name;
  }

  showLine(line: number): void {
    this.showCode(false);
    this.ui.panel.target = line;
  }

  /** An address that cannot be read leaves the view as it was, with a message. */
  showCode(isShown: boolean, at: { start?: string; memory?: string } = {}): void {
    const code = { ...this.#codeAt, ...at };
    const view = isShown ? this.#ask({ code })?.code : undefined;
    if (isShown && !view) return;
    [this.code, this.#codeAt] = [view, code];
    this.ui.screen.showBeam(this.state?.stopped && view?.beam);
  }

  toggleLine(line: number): void {
    this.lineBreaks = toggled(this.lineBreaks, line);
    this.tell({ breakAtLines: this.lineBreaks });
  }

  toggleWatch(name: string): void {
    const watched = toggled(this.watched, name);
    if (this.#ask({ breakOnChanges: watched })) this.watched = watched;
  }

  toggleArray(name: string): void {
    this.#unfolded = toggled(this.#unfolded, name);
    this.#look();
  }

  setCodeBreaks(points: CodePoint[]): void {
    const addresses = this.#tell({ breakInCode: points })?.addresses;
    if (addresses) this.codeBreaks = points.map((point, place) => ({ point, address: addresses[place] ?? 0 }));
  }

  whoDrew(row: number, column: number): void {
    if (this.isEditing() || !(row >= 0 && row < 24 && column >= 0 && column < 32)) return;
    const drawn = this.#ask({ whoDrew: { row, column } })?.drawn;
    const answer = drawn ? `was drawn by line ${drawn.place.line}` : "has not been drawn by BASIC";
    this.say(`Row ${row}, column ${column} ${answer}.`, drawn?.time);
    if (drawn) this.showLine(drawn.place.line);
  }

  async loadSymbols(file: File): Promise<void> {
    if (file.size > LARGEST_SYMBOL_FILE) return this.say("The file is too large to be a symbol file.");
    const count = this.#tell({ symbols: [...new Uint8Array(await file.arrayBuffer())] })?.symbols;
    if (count) this.say(`${count} symbols were read.`);
  }

  close(): void {
    clearTimeout(this.#timer);
    for (const stopListening of this.#listeners) stopListening();
    this.showCode(false);
    this.#ask("close");
  }

  /** A fault in what was asked becomes the message. */
  #ask(command: DebugCommand): DebugReply | undefined {
    try {
      return this.core.use((emulator) => emulator.debug(command));
    } catch (error) {
      return void this.say((error as Error).message);
    }
  }

  #tell(command: DebugCommand): DebugReply | undefined {
    this.message = undefined;
    const reply = this.#ask(command);
    this.#readLines();
    this.#look(true);
    return reply;
  }

  /** The same lines are left alone, since drawing a long listing takes milliseconds. */
  #readLines(): void {
    const lines = this.#ask("lines")?.lines ?? [];
    if (JSON.stringify(lines) !== JSON.stringify(this.lines)) this.lines = lines;
  }

  /** Each look also takes a step of any search backwards, or of the catch-up that makes the profile. */
  #look(hasMoved = false): void {
    clearTimeout(this.#timer);
    const until = performance.now() + WORK_MS;
    const isWorking = (state: DebugState) => state.search === "searching" || !state.profile;
    let state: DebugState | undefined;
    do state = this.#ask({ look: { unfolded: this.#unfolded } })?.state;
    while (state && isWorking(state) && performance.now() < until);
    if (!state) return;
    const { search, stopped, place } = state;
    const hasStopped = stopped && (hasMoved || !this.state?.stopped || search === "found");
    if (isWorking(state)) this.#timer = setTimeout(() => this.#look(), 0);
    if (search === "notFound") this.say("There is no such place in what can still be gone back to.");
    batch(() => {
      this.state = state;
      if (!hasStopped) return this.showCode(this.inCode);
      // Stepping into USR, and out of it, crosses from one view to the other.
      this.showCode(stopped.inCode && !this.isEditing(), { start: undefined });
      this.stop = { line: place?.line };
      this.core.refresh();
    });
  }
}

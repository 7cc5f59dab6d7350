import { observed, onChange } from "../../common/observed.ts";
import { release } from "../../core/errors.ts";
import type { SendingGuide, SendingOffer, TapeToSend } from "../../core/types.ts";
import type { Item } from "../../work/item.ts";
import { work } from "../../work/store.ts";
import type { Session } from "../session/session.ts";
import { LineOut } from "../sound/line-out.ts";
import type { Ui } from "../ui.ts";
import { Recording } from "../work/recording.ts";
import { keepAwake } from "./wake-lock.ts";

/** One of the core's programs, by its place; or a file that SAVE wrote, by its id. */
export type Choice = number | string;

const SLICE_MS = 12;
const TOPIC = "sending";

/** Plays a program out of the headphone socket, for a real machine to load. */
export class Sender {
  /** Whether the Tape panel shows this in place of the deck. */
  @observed isOpen = false;
  @observed offer: SendingOffer | undefined;
  @observed choice: Choice | undefined;
  /** Set once the choice is ready to send. */
  @observed guide: SendingGuide | undefined;
  /** Why it never will be. */
  @observed problem: string | undefined;
  @observed part = 0;
  /** The seconds of the part that have been played, while it plays. */
  @observed played: number | undefined;
  /** How the last sending ended. */
  @observed outcome: { part: number; fault?: string } | undefined;
  @observed mayFallAsleep = false;
  #tape: TapeToSend | undefined;
  #preparing = new AbortController();
  #playing = new AbortController();
  /** The BASIC has changed since the tape was made. */
  #isStale = false;

  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {
    const { core, loader, runner } = session;
    // Whatever runs here or in another player would be heard over the tape.
    for (const event of ["chosen", "go"] as const)
      runner.events.on(event, () => this.#interrupt("The sending was stopped, so that the program here could run."));
    runner.events.on("pause", () => this.#interrupt("The sending was stopped, since this player was paused."));
    core.events.on("trap", () => this.close());
    core.events.on("program-changed", () => {
      this.#isStale = true;
      this.#refresh();
    });
    onChange(
      () => loader.program?.tag,
      () => this.close(),
    );
    onChange(
      () => ui.panel.open === "tape",
      () => this.#refresh(),
    );
    onChange(
      () => this.isPlaying && ui.panel.open !== "tape",
      (isUnseen) => (isUnseen ? this.#remind("Sending to a real machine.", true) : ui.notices.dismissTopic(TOPIC)),
    );
  }

  get isPlaying(): boolean {
    return this.played !== undefined;
  }

  /** The files that this program has saved, oldest first. */
  get saved(): Item[] {
    return [...this.ui.files.onTape, ...this.ui.part(Recording).onDisk].reverse();
  }

  /** What follows the choice on its tape. */
  get next(): Choice | undefined {
    const { choice, guide, saved } = this;
    return typeof choice === "string" ? saved[saved.findIndex(({ id }) => id === choice) + 1]?.id : guide?.next;
  }

  open(): void {
    this.isOpen = true;
    this.choose(undefined);
  }

  close(): void {
    this.#forget();
    this.isOpen = false;
    this.offer = undefined;
  }

  /** With no choice, it is the program that is running. */
  async choose(choice: Choice | undefined): Promise<void> {
    this.#forget();
    const { signal } = this.#preparing;
    this.choice = choice;
    try {
      await this.#prepare(signal);
    } catch (error) {
      if (!signal.aborted) this.problem = (error as Error).message;
    }
  }

  choosePart(part: number): void {
    this.stop();
    [this.part, this.outcome] = [part, undefined];
  }

  /** Call it in a gesture. */
  send(): void {
    const { core, notices, runner, speaker } = this.session;
    const tape = this.#tape;
    if (!tape || !this.guide || this.isPlaying) return;
    notices.attempt(() => {
      const context = speaker.newContext({ latencyHint: "playback" });
      // It keeps the page's turn, so that the other players pause, and it hears when one of them is chosen.
      runner.choose();
      runner.paused = true;
      core.use(() => tape.cue(this.part, context.sampleRate));
      const line = new LineOut(context, {
        read: (count) => core.use(() => tape.read(count)),
        played: (seconds) => {
          this.played = seconds;
          if (!this.ui.host.isConnected) this.stop();
        },
        ended: (isWhole) => (isWhole ? this.#finish() : this.#interrupt("The browser interrupted the sound.")),
      });
      this.#playing = new AbortController();
      const { signal } = this.#playing;
      signal.addEventListener("abort", () => line.stop());
      [this.played, this.outcome, this.mayFallAsleep] = [0, undefined, false];
      keepAwake(signal, () => (this.mayFallAsleep = true));
      line.play();
    });
  }

  stop(fault = "The sending was stopped."): void {
    if (!this.isPlaying) return;
    this.#playing.abort();
    [this.played, this.outcome] = [undefined, { part: this.part, fault }];
  }

  #interrupt(fault: string): void {
    if (!this.isPlaying) return;
    this.stop(fault);
    this.#remind(fault);
  }

  #finish(): void {
    const { guide, part } = this;
    this.stop();
    this.outcome = { part };
    const isLast = part + 1 === guide?.parts.length;
    if (!isLast) this.part++;
    this.#remind(isLast ? "It has all been sent." : `Part ${part + 1} has been sent, and the next is waiting.`);
  }

  /** The sound goes on when the panel is closed, so a notice stands in for it. */
  #remind(text: string, canStop = false): void {
    const { notices, panel } = this.ui;
    if (panel.open === "tape") return;
    const actions = { Show: () => panel.show("tape"), ...(canStop && { Stop: () => this.stop() }) };
    notices.show({ text, actions, topic: TOPIC, sticky: true });
  }

  #forget(): void {
    this.stop();
    this.#preparing.abort();
    this.#preparing = new AbortController();
    if (this.#tape) release(this.#tape);
    this.#tape = this.guide = this.problem = this.outcome = undefined;
    [this.part, this.#isStale] = [0, false];
  }

  /** Makes the tape again if the visitor's lines have changed. A program that only pokes itself is sent as it came. */
  #refresh(): void {
    const { machine, panel } = this.ui;
    if (!this.isOpen || !this.#isStale || !machine.view?.edit || panel.open !== "tape" || this.isPlaying) return;
    if (typeof this.choice !== "string") this.choose(this.choice === this.offer?.running ? undefined : this.choice);
  }

  async #prepare(signal: AbortSignal): Promise<void> {
    const full = await this.session.core.loadFull();
    signal.throwIfAborted();
    const offer = full.use((emulator) => emulator.programsToSend());
    const choice = this.choice ?? (offer?.names.length ? offer.running : this.saved[0]?.id);
    [this.offer, this.choice] = [offer, choice];
    if (choice === undefined) return;

    const file = this.saved.find(({ id }) => id === choice);
    const bytes = file && (await work.get(file)).data;
    signal.throwIfAborted();
    const tape = full.use((emulator) =>
      bytes ? emulator.fileToSend(bytes, file.kind === "disk") : emulator.programToSend(Number(choice)),
    );
    this.#tape = tape;
    while (tape && !signal.aborted && !this.guide) {
      const until = performance.now() + SLICE_MS;
      do this.guide = full.use(() => tape.prepare());
      while (!this.guide && !signal.aborted && performance.now() < until);
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
}

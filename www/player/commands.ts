/** What a script can tell a player, by the element's methods and attributes or by messages to its frame. */
import { batch } from "@lit-labs/preact-signals";
import { watch } from "../common/observed.ts";
import { now, TICK } from "../common/turns.ts";
import type { Link } from "../core/types.ts";
import type { LoadOptions, TsPlayerElement } from "../player-api.ts";
import type { Request } from "./session/program.ts";
import type { Ui } from "./ui.ts";

export const NOT_STARTED = "No program has started yet.";

type Attributes = Pick<TsPlayerElement, "src" | "member" | "program" | "machine" | "autoplay">;

/** A command that needs the machine. A "load" replaces it, an "action" changes it, and a "question" reads it. */
interface Step {
  kind: "load" | "action" | "question";
  /** The outcome is `false` for a step that is overtaken. */
  finish(outcome: unknown): void;
  run(): unknown;
}

let fromMarkup = 0;

/**
 * Commands take effect in the order given. Steps wait for any load before them. Whether the player is to run or pause
 * is settled at once, so that a step which runs later cannot undo it. `at` is the time of a command that came late.
 */
export class Commands {
  readonly #steps: Step[] = [];
  #isAnswering = false;
  /** What the attributes said at the last load, so that only a change to them loads again. */
  #attributesLoaded: string | undefined;
  /** An element that was there before its script counts as being as old as the page. */
  readonly #markupTime: number | undefined;

  constructor(
    private readonly element: Attributes & Node,
    private readonly ui: Ui,
  ) {
    if (element.isConnected) this.#markupTime = performance.timeOrigin + ++fromMarkup * TICK;
    // Deferred, so that the end of one load is told before the next begins.
    watch(
      () => !ui.loader.loading,
      () => queueMicrotask(() => this.#runSteps()),
    );
  }

  /** Loads what the attributes name, if they have changed or say `autoplay`. */
  followAttributes(): void {
    const { src, autoplay } = this.element;
    if (this.#attributesLoaded) {
      if (src && this.#attributes() !== this.#attributesLoaded) this.open(this.#named());
    } else if (autoplay) {
      this.ui.runner.chooseWhenSeen(this.#markupTime ?? now());
      this.#load(this.#named());
    }
  }

  load(source: string | URL | Blob, options?: LoadOptions | null, at?: number): Promise<boolean> {
    return this.open(requestFor(source, options), at);
  }

  open(request: Request, at?: number): Promise<boolean> {
    this.ui.runner.choose(at);
    return this.#load(request);
  }

  /** Resumes; or with nothing to resume, loads. */
  async play(at?: number): Promise<void> {
    const { loader, runner } = this.ui;
    await batch(() => {
      runner.resume(at);
      if (loader.program || loader.loading || this.#steps.some(({ kind }) => kind === "load")) return undefined;
      return this.#attributesLoaded ? this.#give("load", () => loader.retry()) : this.#load(this.#named());
    });
  }

  pause(): void {
    this.ui.runner.pause();
  }

  mute(muted: boolean): void {
    this.ui.settings.apply({ muted });
  }

  restart(at?: number): Promise<boolean> {
    this.ui.runner.choose(at);
    return this.#act(() => this.ui.games.restart());
  }

  type(text: string): Promise<boolean> {
    return this.#act(() => {
      this.ui.input.type(String(text ?? ""));
      return true;
    });
  }

  /** Reads the machine once the commands before have taken effect. */
  ask<T>(read: () => T | Promise<T>): Promise<T> {
    return this.#give("question", read) as Promise<T>;
  }

  /** The same for a question that takes time, during which the machine must not be replaced. */
  askAtLength<T>(read: () => Promise<T>): Promise<T> {
    return this.ask(() => {
      this.#isAnswering = true;
      return read().finally(() => {
        this.#isAnswering = false;
        this.#runSteps();
      });
    });
  }

  #attributes(): string {
    const { src, member, program, machine } = this.element;
    return JSON.stringify([src, member, program, machine]);
  }

  #named(): Request {
    const { src, member, program, machine } = this.element;
    return requestFor(src ?? "", { member, program, machine } as LoadOptions);
  }

  #load(request: Request): Promise<boolean> {
    this.#attributesLoaded = this.#attributes();
    return this.#give("load", () => this.ui.loader.open(request));
  }

  #act(action: () => boolean | Promise<boolean>): Promise<boolean> {
    return this.#give("action", () => {
      if (!this.ui.loader.program) throw new Error(NOT_STARTED);
      return action();
    });
  }

  #give<T>(kind: Step["kind"], run: () => T | Promise<T>): Promise<T | false> {
    return new Promise((finish) => {
      // A load leaves no trace of the steps before it, so it need wait for them only if one has an answer to give.
      const overtakes = kind === "load" && !this.#steps.some((step) => step.kind === "question");
      if (overtakes) for (const step of this.#steps.splice(0)) step.finish(false);
      this.#steps.push({ kind, run, finish: finish as Step["finish"] });
      if (this.#steps.length === 1) this.#runSteps(overtakes);
    });
  }

  #runSteps(overtakes = false): void {
    const { loader, runner } = this.ui;
    for (let isDue = overtakes || !loader.loading; isDue; isDue = !loader.loading) {
      const step = this.#isAnswering ? undefined : this.#steps.shift();
      if (!step) return;
      // As one change, so that a listener's own commands come after this step and not in the middle of it.
      step.finish(batch(() => runner.unasked(async () => step.run())));
    }
  }
}

function requestFor(source: string | URL | Blob, options: LoadOptions | null | undefined): Request {
  const { name, member, program, machine } = options ?? {};
  const given = Object.entries({ member, machine, program }).filter(([, value]) => value || value === 0);
  const link: Link = Object.fromEntries(given.map(([part, value]) => [part, String(value)]));
  if (!(source instanceof Blob)) return { link, address: String(source) || undefined };
  return { link, file: new File([source], name ?? (source as File).name ?? "Program") };
}

import type { Program } from "../program.ts";
import type { Session } from "../session.ts";
import { ago, autosaves, capture, newestFirst, newKey, reportUnsaved, restore } from "./store.ts";

/** How soon a save follows something that the visitor did, and how often one is made regardless. */
const AFTER_INPUT_MS = 1500;
const REGARDLESS_MS = 10_000;
/** Kept for each program, so that two tabs and a false start all survive; and kept in all. */
const KEPT_EACH = 3;
const KEPT = 30;

interface Run {
  program: Program;
  key: string;
  /** The count of inputs when it was last saved. */
  savedInput: number;
  savedAt: number;
}

/** Keeps each run of a program that the visitor has touched, and offers the newest on the next visit. */
export class Autosave {
  readonly #session: Session;
  #run: Run | null = null;
  #warned = false;

  constructor(session: Session) {
    this.#session = session;
    session.on("leave", () => this.#save());
    session.on("poll", () => {
      const run = this.#run;
      if (!run) return;
      const { count } = session.input;
      if (performance.now() - run.savedAt > (count === run.savedInput ? REGARDLESS_MS : AFTER_INPUT_MS)) this.#save();
    });
  }

  async begin(): Promise<void> {
    const session = this.#session;
    const { program } = session;
    if (!program) return;
    this.#run = {
      program,
      key: newKey(),
      savedInput: 0,
      savedAt: performance.now(),
    };

    const all = newestFirst(await autosaves.entries());
    const ours = all.filter(({ identity }) => identity === program.identity);
    for (const { key } of [...ours.slice(KEPT_EACH), ...all.slice(KEPT)]) autosaves.delete(key);
    const [last] = ours;
    if (!last || program.restored || session.previous?.identity === program.identity || session.program !== program)
      return;
    session.notices.show({
      text: `You were here ${ago(last.time)}.`,
      actions: { Continue: () => restore(session, last) },
      sticky: true,
    });
  }

  async #save(): Promise<void> {
    const session = this.#session;
    const run = this.#run;
    if (!run || run.program !== session.program || session.input.count === 0) return;
    run.savedInput = session.input.count;
    run.savedAt = performance.now();
    await session.attempt(async () => {
      const save = capture(session, run.key, null);
      if (!save || (await autosaves.set(run.key, save)) || this.#warned) return;
      this.#warned = true;
      reportUnsaved(session);
    });
  }
}

import { ago } from "../../common/time.ts";
import type { Input } from "../input/input.ts";
import type { Program } from "../session/program.ts";
import type { Session } from "../session/session.ts";
import type { Saves } from "./saves.ts";
import { autosaves, newestFirst, newKey } from "./stores.ts";

/** How soon a save follows something that the visitor did, and how often one is made regardless. */
const AFTER_INPUT_MS = 1500;
const REGARDLESS_MS = 10_000;
/** Kept for each program, so that two tabs and a false start all survive; and kept in all. */
const KEPT_EACH = 3;
const KEPT = 30;

/** Keeps each run of a program that the visitor has touched, and offers the newest on the next visit. */
export function startAutosave({ loader, notices, runner }: Session, input: Input, saves: Saves): void {
  let key = "";
  let timer = 0;
  let [isSoon, hasWarned] = [false, false];

  function saveAfter(milliseconds: number): void {
    clearTimeout(timer);
    isSoon = milliseconds === AFTER_INPUT_MS;
    if (runner.running) timer = setTimeout(save, milliseconds);
  }

  function save(): void {
    saveAfter(REGARDLESS_MS);
    if (!input.isUsed) return;
    notices.attempt(async () => {
      if ((await saves.write(key, null)) || hasWarned) return;
      hasWarned = true;
      saves.reportUnsaved();
    });
  }

  async function begin({ tag, identity, restored }: Program): Promise<void> {
    key = newKey();
    const all = await newestFirst(autosaves);
    const ours = all.filter((save) => save.identity === identity);
    for (const old of [...ours.slice(KEPT_EACH), ...all.slice(KEPT)]) autosaves.delete(old.key);
    const [last] = ours;
    if (!last || restored || loader.previous?.identity === identity || loader.program?.tag !== tag) return;
    const actions = { Continue: () => saves.restore(last) };
    notices.show({ text: `You were here ${ago(last.time)}.`, actions, sticky: true });
  }

  loader.events.on("start", begin);
  loader.events.on("leave", save);
  runner.events.on("stop", save);
  runner.events.on("go", () => saveAfter(REGARDLESS_MS));
  input.events.on("use", () => isSoon || saveAfter(AFTER_INPUT_MS));
}

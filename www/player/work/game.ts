import { type Entry, newId, versionOf } from "../../work/item.ts";
import { work } from "../../work/store.ts";
import { remember } from "../../work/tab.ts";
import type { Session } from "../session/session.ts";
import { capture, type Unplaced } from "./capture.ts";

/** A longer gap between two keys is not time played. */
const LONGEST_THOUGHT_MS = 30_000;
/** A machine that is part way through NEW still seems to have its BASIC, but not for this many emulated seconds. */
const NEW_SECONDS = 2;

type GameItem = Unplaced & { keys: number; seconds: number };

function itemAfter(from?: Unplaced): GameItem {
  const { keys = 0, seconds = 0, isKept, moment } = from ?? {};
  const follows = from?.kind === "game" ? versionOf(from) : undefined;
  return { id: newId(), kind: "game", time: Date.now(), keys, seconds, isKept, moment, follows };
}

/** One line of play of one program. */
export class Game {
  item: GameItem;
  /** The visitor has done something in it, so it is worth storing. */
  isUsed = false;
  /** With fewer keys than this, it is a false start. */
  keysToCount = 0;
  /** The last moment at which the visitor's BASIC was surely in no danger. */
  #safe: Entry | undefined;
  /** A later one, which is safe if the BASIC outlives it. */
  #unproven: { entry: Entry; seconds: number } | undefined;

  /** `from` is the stored game or save that it goes on from. */
  constructor(
    private readonly session: Session,
    from?: Unplaced,
  ) {
    this.item = itemAfter(from);
  }

  use(keys: number, isTyped: boolean): void {
    const [{ item }, now] = [this, Date.now()];
    if (this.isUsed) item.seconds += Math.min(Math.max(0, now - item.time), LONGEST_THOUGHT_MS) / 1000;
    [item.time, this.isUsed] = [now, true];
    item.keys += keys;
    item.isKept ||= isTyped;
  }

  /** Gives the machine as it is now, and stores that if the game is worth it. */
  store(hasNewLine = false): Entry | undefined {
    const { core } = this.session;
    const view = core.view && core.use((emulator) => emulator.view());
    if (!view) return undefined;
    if (this.#safe && !view.edit) {
      // NEW, a LOAD or a crash has taken the visitor's BASIC. The item that has it ends here, and another goes on.
      work.put(this.#safe);
      [this.item, this.#safe] = [itemAfter(), undefined];
    }
    const { item } = this;
    item.isEdited = !!view.edit;
    item.isKept ||= item.isEdited;
    item.isFalseStart = item.keys < this.keysToCount && !item.isEdited;
    const entry = capture(this.session, item);
    if (!entry || !this.isUsed) return entry;
    // NEW changes the program too, but clears the screen first.
    const isEntered = hasNewLine && !!core.use((emulator) => emulator.screenText())?.trim();
    if (view.edit) this.#noteSafe(entry, view.seconds, isEntered);
    remember(`edited ${entry.item.identity}`, view.edit && item.id);
    remember(`made ${item.id}`);
    work.put(entry);
    return entry;
  }

  #noteSafe(entry: Entry, seconds: number, hasNewLine: boolean): void {
    const earlier = this.#unproven;
    if (hasNewLine || !this.#safe) this.#safe = entry;
    else if (earlier && seconds - earlier.seconds > NEW_SECONDS) this.#safe = earlier.entry;
    else if (earlier && earlier.entry !== this.#safe) return;
    this.#unproven = { entry, seconds };
  }
}

import { type Entry, newId, versionOf } from "../../work/item.ts";
import { work } from "../../work/store.ts";
import { remember } from "../../work/tab.ts";
import type { Session } from "../session/session.ts";
import { capture, type Unplaced } from "./capture.ts";

/** A longer gap between two keys is not time played. */
const LONGEST_THOUGHT_MS = 30_000;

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

  /** Gives the machine as it is now, or at a `moment` that has the visitor's BASIC. Stores it if the game is worth it. */
  store(moment?: number): Entry | undefined {
    const [{ core }, { item }] = [this.session, this];
    const view = core.view && core.use((emulator) => emulator.view());
    if (!view) return undefined;
    item.isEdited = !!view.edit || moment !== undefined;
    item.isKept ||= item.isEdited;
    item.isFalseStart = item.keys < this.keysToCount && !item.isEdited;
    const entry = capture(this.session, item, { moment });
    if (!entry || !this.isUsed) return entry;
    remember(`edited ${entry.item.identity}`, view.edit && item.id);
    remember(`made ${item.id}`);
    work.put(entry);
    return entry;
  }

  /** The visitor's BASIC has gone. The item that has it ends at `moment`, and another goes on. */
  rescue(moment: number): void {
    this.store(moment);
    this.item = itemAfter();
  }
}

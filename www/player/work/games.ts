import { createNanoEvents } from "nanoevents";
import { observed } from "../../common/observed.ts";
import type { View } from "../../core/types.ts";
import type { Entry, Item } from "../../work/item.ts";
import { remember } from "../../work/tab.ts";
import type { Input } from "../input/input.ts";
import type { Restart } from "../session/loader.ts";
import type { Program, Saved } from "../session/program.ts";
import type { Session } from "../session/session.ts";
import { scheduleAutosave } from "./autosave.ts";
import { Game } from "./game.ts";

/** Emulated seconds within which a second click is taken to be part of the first. */
const DOUBLE_CLICK_SECONDS = 2;
/** Enough of a moment's link to tell it from any other, since its checksum comes first. */
const MOMENT_LENGTH = 24;

/** A game that something has replaced. */
interface Past {
  program: Program;
  game: Game;
  entry: Entry;
  view: View;
}

export const savedOf = ({ item: { title, identity }, data, media }: Entry): Saved => ({
  state: data,
  media,
  title,
  identity,
});

/** The game that is being played, and those before it, which Undo walks back through. */
export class Games {
  /** "open" comes when a program has begun from a link or a file. `left` is the one that the visitor had been using. */
  readonly events = createNanoEvents<{ open(program: Program, left?: Program): void }>();
  @observed past: readonly Past[] = [];
  current: Game;
  #left: Past | undefined;
  /** What began the current game, which is a kind of restart or a stored item's id; and when, on the machine's clock. */
  #began: { cause?: string; seconds: number } = { seconds: 0 };
  /** Whether the visitor has done anything since then. A changed program is worth storing even if they have not. */
  #isTouched = false;
  /** What each restore that is under way goes on from. */
  readonly origins = new WeakMap<object, Item | Past>();
  readonly #storeSoon: () => void;

  constructor(
    private readonly session: Session,
    input: Input,
  ) {
    const { core, loader } = session;
    this.current = new Game(session);
    this.#storeSoon = scheduleAutosave(session, () => this.current.isUsed && this.current.store());
    core.events.on("edit-lost", ({ moment }) => this.current.rescue(moment));
    loader.events.on("leave", () => this.#leave());
    loader.events.on("restart", (how) => this.#restarted(how));
    loader.events.on("start", (program, saved) => this.#started(program, saved));
    input.events.on("use", (keys) => this.use(keys, keys > 1 || !!core.view?.editor));
  }

  /** The visitor has done something to the machine. */
  use(keys = 0, isTyped = false): void {
    this.current.use(keys, isTyped);
    this.#isTouched = true;
    this.#storeSoon();
  }

  /** Call before a jump that is no load, so that it can be undone. A rewind keeps to the same line of play. */
  branch(isRewind: boolean): void {
    this.#leave();
    const { item, isUsed, keysToCount } = this.current;
    this.#begin(new Game(this.session, isUsed && isRewind ? item : undefined));
    [this.current.item.moment, this.current.keysToCount] = [item.moment, keysToCount];
  }

  async restart(how: Restart = {}): Promise<boolean> {
    const { core, loader, notices } = this.session;
    const Original = () => this.restart({ original: true });
    try {
      if (!(await loader.restart(how))) return false;
      if (core.view?.edit) this.offerUndo("Restarted with your changes.", { Original });
      else this.offerUndo(how.shuffle ? "Shuffled and restarted." : "Restarted.");
      return true;
    } catch (error) {
      const actions = core.view?.edit && !how.original ? { "Restart the original": Original } : undefined;
      notices.show({ text: `It cannot be restarted. ${(error as Error).message}`, actions });
      return false;
    }
  }

  offerUndo(text: string, more?: Record<string, () => unknown>): void {
    this.session.notices.show({ text, topic: "undo", actions: { Undo: () => this.undo(), ...more } });
  }

  async undo(): Promise<void> {
    const past = this.past.at(-1);
    if (!past) return;
    const { program, entry, view } = past;
    // A state would not go on playing back.
    const saved = view.replay?.isWatched ? undefined : { ...savedOf(entry), program };
    const request = { ...program.request, link: { ...program.request.link }, saved };
    this.origins.set(saved ?? request.link, past);
    if ((await this.session.loader.open(request, program)) && this.past.length > 0) this.offerUndo("Undone.");
  }

  #view(): View | undefined {
    return this.session.core.use((emulator) => emulator.view());
  }

  #leave(): void {
    const { core, loader } = this.session;
    core.update();
    const [{ program }, game] = [loader, this.current];
    const [entry, view] = program ? [game.store(), this.#view()] : [];
    this.#left = program && entry && view && { program, game, entry, view };
  }

  #begin(game: Game, cause?: string): void {
    const [left, began] = [this.#left, this.#began];
    const isBrief = left && !this.#isTouched && left.view.seconds - began.seconds < DOUBLE_CLICK_SECONDS;
    if (left && !(isBrief && cause && cause === began.cause)) this.past = [...this.past, left];
    [this.current, this.#left, this.#began] = [game, undefined, { cause, seconds: this.#view()?.seconds ?? 0 }];
    this.#isTouched = false;
  }

  #restarted(how: Restart): void {
    const { core, loader } = this.session;
    const { item, keysToCount } = this.current;
    this.#begin(new Game(this.session), `restart ${JSON.stringify(how)}`);
    if (item.keys < keysToCount) this.current.keysToCount = keysToCount;
    // A reload must bring back the changes, or the original, whichever was chosen last.
    if (core.view?.edit) this.use(0, true);
    else remember(`edited ${loader.program?.identity}`);
    this.#isTouched = false;
  }

  #started(program: Program, saved: Saved | undefined): void {
    const { link } = program.request;
    const [origin, left] = [this.origins.get(saved ?? link), this.#left];
    const item = origin && "entry" in origin ? origin.entry.item : origin;
    if (origin && "entry" in origin) {
      [this.past, this.#left] = [this.past.filter((past) => past !== origin), undefined];
      this.#begin(origin.game);
      // It is once more the last to have been played.
      if (origin.game.isUsed) this.use();
    } else this.#begin(new Game(this.session, origin), origin?.id);
    if (item) remember(`edited ${program.identity}`, item.isEdited ? item.id : "");
    else {
      this.current.item.moment = (link.replay ?? link.state)?.slice(0, MOMENT_LENGTH);
      this.events.emit("open", program, left?.game.isUsed ? left.program : undefined);
    }
  }
}

/** Offers the game that the visitor was playing last time. */

import { ago } from "../../common/time.ts";
import { type Item, latest } from "../../work/item.ts";
import { thin } from "../../work/removal.ts";
import { work } from "../../work/store.ts";
import { recall } from "../../work/tab.ts";
import type { Program } from "../session/program.ts";
import type { Ui } from "../ui.ts";
import { plainLink } from "../work/capture.ts";
import { restore } from "../work/restoring.ts";

/** A game that is begun over the offer is a false start until it has as many keys as that one, or this many. */
const KEYS_THAT_COUNT = 20;
/** A program with no more games than this has none to thin out. */
const FEW_GAMES = 3;

const isOurs = ({ id }: Item): boolean => recall(`made ${id}`) !== null;

/** The newest game, with this tab's own before any other's. A false start gives way to a longer one. */
function toContinue(games: Item[]): Item | undefined {
  const [last, ...rest] = [...games.filter(isOurs), ...games];
  const isLonger = ({ keys = Infinity, isFalseStart }: Item) => !isFalseStart && keys > (last?.keys ?? 0);
  return (last?.isFalseStart && rest.find(isLonger)) || last;
}

export async function offerToContinue(ui: Ui, { identity, restored }: Program): Promise<void> {
  const { games, notices, panel } = ui;
  const [isFirst, previous, { moment }] = [games.past.length === 0, games.past.at(-1)?.program, games.current.item];
  const all = work.items.filter((item) => item.kind === "game" && item.identity === identity);
  if (all.length > FEW_GAMES) thin(identity);

  const edited = all.find(({ id }) => id === recall(`edited ${identity}`));
  if (
    edited &&
    isFirst &&
    !games.current.isUsed &&
    (!restored || edited.moment === moment) &&
    (await ui.runner.unasked(() => restore(ui, edited)))
  ) {
    const actions = { Original: () => games.restart({ original: true }) };
    return notices.show({ text: "This is the program as you changed it.", actions });
  }
  const earlier = latest(all).filter(
    (game) => game.id !== games.current.item.id && (!restored || game.moment === moment),
  );
  const game = toContinue(earlier);
  if (!game || (previous?.identity === identity && !restored)) return;
  games.current.keysToCount = Math.min(game.keys ?? Infinity, KEYS_THAT_COUNT);
  const others = earlier.length > 1 && { "Other games": () => panel.show("saves") };
  const text = `You ${game.isEdited ? "changed this program" : "were here"} ${ago(game.time)}.`;
  notices.show({ text, actions: { Continue: () => restore(ui, game), ...others }, sticky: true });
}

/** A game holds its program, so it can go on when that cannot be fetched. */
export function offerDespiteFailure(ui: Ui): void {
  const { loader } = ui;
  const link = plainLink(loader.wanted.link);
  const game = toContinue(latest(work.items).filter((item) => item.kind === "game" && link && item.link === link));
  if (game && loader.failure) loader.failure = { ...loader.failure, resume: () => restore(ui, game) };
}

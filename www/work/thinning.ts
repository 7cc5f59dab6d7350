/** Which automatic games can go. Nothing else is ever taken out of storage unasked. */
import { type Item, latest } from "./item.ts";

/** A game with so many keys or seconds of play is long, and stays. */
const LONG = { keys: 30, seconds: 300 };
/** For each program: the short games that stay, and the earlier stages of games that were continued. */
const KEPT = { newest: 3, costliest: 5, stages: 2 };

/** 1 is a long game. */
const cost = ({ keys = Infinity, seconds = 0 }: Item): number => Math.max(keys / LONG.keys, seconds / LONG.seconds);

/** `games` are those of one program, newest first. */
export function surplus(games: readonly Item[]): Item[] {
  const ends = new Set(latest(games));
  const untyped = games.filter(({ isKept }) => !isKept);
  const stages = untyped.filter((game) => !ends.has(game));
  const short = untyped.filter((game) => ends.has(game) && cost(game) < 1).slice(KEPT.newest);
  return [...stages.slice(KEPT.stages), ...short.sort((a, b) => cost(b) - cost(a)).slice(KEPT.costliest)];
}

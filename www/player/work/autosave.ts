import type { Session } from "../session/session.ts";

/** A game is stored this soon after the keys rest, or at the latest this long after one; and then ever less often. */
const AFTER_REST_MS = 250;
const AT_LATEST_MS = 2000;
const SELDOM_MS = 10_000;

/** Chooses when to call `store`. Gives what to call at each thing that the visitor does. */
export function scheduleAutosave({ runner }: Session, store: () => void): () => void {
  let [timer, dueAt] = [0, Infinity];

  function storeAfter(milliseconds: number): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      dueAt = Infinity;
      store();
      if (runner.running) storeAfter(Math.min(SELDOM_MS, 4 * Math.max(milliseconds, AFTER_REST_MS)));
    }, milliseconds);
  }

  // A page that is hidden or closing stops first.
  runner.events.on("stop", () => {
    clearTimeout(timer);
    dueAt = Infinity;
    store();
  });
  runner.events.on("go", () => dueAt === Infinity && storeAfter(SELDOM_MS));
  return () => {
    dueAt = Math.min(dueAt, performance.now() + AT_LATEST_MS);
    storeAfter(Math.min(AFTER_REST_MS, dueAt - performance.now()));
  };
}

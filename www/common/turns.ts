/**
 * One player of a page runs at a time: the one that was chosen last. Each choice has a time, and the page and its
 * frames pass on the latest that they know of, so it does not matter which of them hears of it first.
 */

const SITE = new URL(import.meta.url).origin;
const NEWS = "tsplay-turn";
/** Well above the precision of today's date in milliseconds. */
export const TICK = 0.001;

let latest = 0;
let lastTold = 0;
/** Weak, so that a player that has been removed can be freed. */
let holder: WeakRef<Turn> | undefined;

/**
 * The time of a choice: later than any that is known, with a fraction to settle a tie. Choices that had to wait give
 * the time at which they were `made`, and are kept in order.
 */
export function now(made?: number): number {
  lastTold = Math.max(lastTold + TICK, made ?? Math.max(Date.now() + Math.random(), latest + TICK));
  return lastTold;
}

function ownFrames(): (Window | null)[] {
  const isOurs = ({ src }: HTMLIFrameElement): boolean => src.startsWith(`${SITE}/`) && /\/embed\b/.test(src);
  return [...document.querySelectorAll("iframe")].filter(isOurs).map((frame) => frame.contentWindow);
}

/** Tells the latest choice to the other players. Any that knows of a later one answers with that. */
export function announce(): void {
  const isFramed = parent !== window;
  for (const other of [...ownFrames(), isFramed ? parent : null])
    other?.postMessage({ tsplay: 1, event: "turn", detail: latest }, "*");
  // Frames side by side need no script on their page. This window may hold another copy of this module.
  for (let index = -1; index < (isFramed ? parent.length : 0); index++) {
    try {
      (parent[index] ?? window).dispatchEvent(new CustomEvent(NEWS, { detail: latest }));
    } catch {
      // It is of another origin.
    }
  }
}

function hear(at: unknown, chosen?: Turn): void {
  if (typeof at !== "number" || (at === latest && !chosen)) return;
  if (at >= latest) {
    const before = holder?.deref();
    [latest, holder] = [at, chosen && new WeakRef(chosen)];
    if (before !== chosen) before?.lose();
  }
  announce();
}

addEventListener(NEWS, (event) => hear((event as CustomEvent).detail));
addEventListener("message", ({ source, data }) => {
  if (data?.tsplay && data.event === "turn" && [parent, ...ownFrames()].includes(source as Window)) hear(data.detail);
});

/** One player's claim to run. */
export class Turn {
  isHeld = false;
  /** When it was last chosen. */
  at = 0;

  constructor(private readonly on: { taken?(at: number): void; lost(): void }) {}

  /** A choice that comes late, with the time when it was made, loses to any that has been made since. */
  take(at = now()): void {
    this.at = Math.max(at, this.at);
    this.isHeld = true;
    if (this.at < latest) this.lose();
    else {
      this.on.taken?.(this.at);
      hear(this.at, this);
    }
  }

  lose(): void {
    if (!this.isHeld) return;
    this.isHeld = false;
    this.on.lost();
  }
}

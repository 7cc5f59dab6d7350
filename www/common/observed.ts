/** State that views follow. A view is drawn again when a field that it has read changes. */
import { computed, type Signal, signal } from "@lit-labs/preact-signals";

/** Makes a field a signal. To change an object or a list in it, assign a new one. */
export function observed(prototype: object, name: string): void {
  const signals = new WeakMap<object, Signal<unknown>>();
  const signalOf = (owner: object): Signal<unknown> => {
    if (!signals.has(owner)) signals.set(owner, signal());
    return signals.get(owner) as Signal<unknown>;
  };
  Object.defineProperty(prototype, name, {
    get(): unknown {
      return signalOf(this).value;
    },
    set(value: unknown): void {
      signalOf(this).value = value;
    },
  });
}

/** Calls `act` now, and whenever `read` gives something else. Gives the way to stop. */
export function watch<T>(read: () => T, act: (value: T) => unknown): () => void {
  return computed(read).subscribe(act);
}

/** The same, but not now. */
export function onChange<T>(read: () => T, act: (value: T) => unknown): void {
  let isFirst = true;
  watch(read, (value) => isFirst || act(value));
  isFirst = false;
}

/** Keeps the screen on until the signal aborts. `refused` is called if the browser cannot or will not. */
export function keepAwake(signal: AbortSignal, refused: () => void): void {
  const request = async (): Promise<void> => {
    if (document.hidden) return;
    try {
      const lock = await navigator.wakeLock.request("screen");
      if (signal.aborted) await lock.release();
      else signal.addEventListener("abort", () => lock.release());
    } catch {
      refused();
    }
  };
  // A page loses its lock whenever it is hidden.
  document.addEventListener("visibilitychange", request, { signal });
  request();
}

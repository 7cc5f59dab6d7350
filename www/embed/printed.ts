/** The frame's side of the lit listing: where the host page prints the line that is running. */
import type { Core } from "../core/core.ts";
import { release } from "../core/errors.ts";
import type { FullWasm, PrintedListings, PrintedSpan } from "../core/types.ts";

/** Gives the way to hand over the page's listings. From then on, `tell` hears of each move. */
export function followPrinted(core: Core, tell: (span: PrintedSpan | null) => void): (texts: string[]) => void {
  let texts: string[] = [];
  let read: { wasm: FullWasm; listings: PrintedListings } | undefined;
  let line: number | undefined;
  let told: string | undefined;
  let hasAsked = false;

  const follow = (): void => {
    if (texts.length === 0) return;
    // Only the full build has the compiler. Without it the game goes on, and nothing lights.
    if (line !== undefined && !core.full && !hasAsked) {
      hasAsked = true;
      core.loadFull().then(follow, () => {});
    }
    const span = core.full?.use((emulator, wasm) => {
      if (read?.wasm !== wasm) read = { wasm, listings: new wasm.PrintedListings(texts) };
      return line === undefined ? undefined : read.listings.find(emulator, line);
    });
    const now = JSON.stringify(span ?? null);
    if (now !== told) tell(span ?? null);
    told = now;
  };
  core.events.on("view", (view) => {
    line = view.line ?? undefined;
    follow();
  });

  return (given) => {
    if (read) release(read.listings);
    [texts, read, told, hasAsked] = [given.map(String), undefined, undefined, false];
    follow();
  };
}

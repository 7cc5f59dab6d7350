import type { Core } from "../../core/core.ts";
import { askToKeep, FORGETS, isInMemory, isWebKit } from "../storage/lifetime.ts";
import type { Ui } from "../ui.ts";

/** After so many presses, a game is worth a warning that it will be lost. */
const INPUTS_WORTH_KEEPING = 30;

/** Asks the browser to keep the visitor's work, and warns if it will not. */
export function warnOfStorage(core: Core, { downloads, input, notices }: Ui): void {
  let [hasAsked, inputs] = [false, 0];
  const ask = (): void => {
    // Firefox puts the question to the visitor, which an automatic save is too little to justify.
    if (hasAsked || !input.isUsed || !(isWebKit || core.view?.savedBlocks)) return;
    hasAsked = true;
    askToKeep();
  };
  core.events.on("saved", ask);
  input.events.on("use", () => {
    ask();
    if (isInMemory && ++inputs === INPUTS_WORTH_KEEPING)
      notices.show({ text: FORGETS, actions: { "Download this game": () => downloads.state() } });
  });
}

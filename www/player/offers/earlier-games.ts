import { work } from "../../work/store.ts";
import type { Ui } from "../ui.ts";

/** Only a visitor who has a game fetches the code that offers one. */
async function ifAnyGame({ games }: Ui): Promise<typeof import("./continuing.ts") | undefined> {
  const hasGame = (await work.read()).some(({ id, kind }) => kind === "game" && id !== games.current.item.id);
  return hasGame ? import("./continuing.ts").catch(() => undefined) : undefined;
}

/** Offers the game that has just been left, and those of earlier visits. */
export function offerEarlierGames(ui: Ui): void {
  const { games, loader } = ui;
  loader.events.on("fail", async () => (await ifAnyGame(ui))?.offerDespiteFailure(ui));
  games.events.on("open", async (program, left) => {
    const isEdit = left?.request.link.basic && program.request.link.basic;
    if (left && !isEdit) games.offerUndo(`You left ${left.title}.`);
    const offers = await ifAnyGame(ui);
    if (loader.program?.tag === program.tag && !loader.loading) offers?.offerToContinue(ui, program);
  });
}

import type { Ui } from "../player/ui.ts";
import { Dialog } from "./dialog.ts";
import { ShareChoice } from "./share-choice.ts";

export function showShare(ui: Ui): void {
  const { program } = ui.loader;
  if (program) Dialog.show(ui, `Share ${program.title}`, () => new ShareChoice(ui));
}

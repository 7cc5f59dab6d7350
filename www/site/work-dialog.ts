import { Dialog } from "../library/dialog.ts";
import type { Ui } from "../player/ui.ts";
import "../player/views/work/work.ts";

export function showWork(ui: Ui): void {
  const list = Object.assign(document.createElement("ts-work"), { ui });
  const dialog = Dialog.show(ui, "Your work", () => list);
  dialog?.style.setProperty("--width", "560px");
  for (const name of ["ts-done", "ts-leave"]) list.addEventListener(name, () => dialog?.close());
}

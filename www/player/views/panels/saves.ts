import { html, nothing, type TemplateResult } from "lit";
import { isTs1000 } from "../../../common/machines.ts";
import type { Plan } from "../../../core/types.ts";
import { Exports } from "../../storage/exports.ts";
import type { Ui } from "../../ui.ts";
import { Keeper } from "../../work/keeper.ts";
import "../work/work.ts";
import { button } from "./fields.ts";

/** A second press within this time, with no new name, is part of the first. */
const DOUBLE_PRESS_MS = 700;
const savedAt = new WeakMap<HTMLFormElement, number>();

/** On a phone the list may have been far enough down the page to hide the picture. */
function showPicture({ panel, screen }: Ui): void {
  panel.backToPicture();
  screen.canvas.closest(".tv")?.scrollIntoView({ block: "nearest" });
}

export function savesPanel(ui: Ui, plan: Plan): TemplateResult {
  const save = (event: SubmitEvent): void => {
    const form = event.target as HTMLFormElement;
    const name = String(new FormData(form).get("save")).trim();
    event.preventDefault();
    if (!name && performance.now() - (savedAt.get(form) ?? -Infinity) < DOUBLE_PRESS_MS) return;
    form.reset();
    ui.part(Keeper).save(name || new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" }));
    savedAt.set(form, performance.now());
  };
  return html`<form class="row" @submit=${save}>
      <input class="grow" size="1" name="save" type="text" maxlength="60" autocomplete="off" aria-label="Name of the save" placeholder="Name (optional)" />
      <button class="button main">Save</button>
    </form>
    <ts-work .ui=${ui} @ts-done=${() => showPicture(ui)}></ts-work>
    <h2>This moment as a file</h2>
    <div class="row">
      ${button("Export", () => ui.downloads.state())}
      ${isTs1000(plan.machine) ? nothing : button("Export as SZX", () => ui.part(Exports).szx())}
    </div>`;
}

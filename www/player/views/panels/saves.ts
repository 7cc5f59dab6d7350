import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { scaled } from "../../../common/canvas.ts";
import { STATE_ENDING, saveFile } from "../../../common/files.ts";
import { isTs1000 } from "../../../common/machines.ts";
import { ago } from "../../../common/time.ts";
import { define, onSubmit, themed, View } from "../../../common/view.ts";
import type { Save } from "../../storage/stores.ts";
import type { Ui } from "../../ui.ts";
import { CLOSE, EXPORT, icon } from "../icons.ts";
import fieldsCss from "./fields.css?inline";
import { button, storageNote } from "./fields.ts";
import savesCss from "./saves.css?inline";

function row({ loader, panel, saves }: Ui, save: Save): TemplateResult {
  const { state, thumbnail, time, title } = save;
  const name = save.name ?? "Automatic";
  const picture = guard([save], () => scaled(thumbnail, thumbnail.width, thumbnail.height));
  const load = async (): Promise<void> => {
    if (!(await saves.restore(save))) return;
    loader.offerUndo(`Loaded ${save.name ?? "the automatic save"}.`);
    panel.backToPicture();
  };
  return html`<li>
    <button class="item" @click=${load}>${picture}<span>${name}<small>${title}, ${ago(time)}</small></span></button>
    <button class="small" aria-label="Export ${name}" title="Export" @click=${() => saveFile(state, `${title} ${name}`, STATE_ENDING)}>${icon(EXPORT)}</button>
    <button class="small" aria-label="Delete ${name}" title="Delete" @click=${() => saves.delete(save)}>${icon(CLOSE)}</button>
  </li>`;
}

/** Named saves and automatic ones, this program's first. */
class SavesPanel extends View {
  static override styles = themed(fieldsCss, savesCss);

  declare readonly ui: Ui;

  override connectedCallback(): void {
    super.connectedCallback();
    this.ui.saves.read();
    this.onLeaving(() => {
      this.ui.saves.list = [];
    });
  }

  protected override render(): TemplateResult {
    const { downloads, intake, loader, saves } = this.ui;
    const ours = saves.list.filter(({ identity }) => identity === loader.program?.identity);
    const others = saves.list.filter((save) => !ours.includes(save) && save.name !== null);
    const list = (some: Save[]) => html`<ul class="list">${some.map((save) => row(this.ui, save))}</ul>`;
    const saveNow = onSubmit(async (typed = "") => {
      const name = typed.trim() || new Date().toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
      if (await saves.saveAs(name)) this.renderRoot.querySelector("form")?.reset();
    });
    return html`<form class="row" @submit=${saveNow}>
        <input class="grow" name="save" type="text" maxlength="60" autocomplete="off" aria-label="Name of the save" placeholder="Name (optional)" />
        <button class="button main">Save</button>
      </form>
      ${ours.length > 0 ? list(ours) : html`<p class="quiet">No saves of this program yet. Once you play, your place is also kept automatically.</p>`}
      ${others.length > 0 ? html`<h2>Other programs</h2>${list(others)}` : nothing}
      <h2>Files</h2>
      ${storageNote()}
      <div class="row">
        ${button("Export", () => downloads.state())}${button("Import…", () => intake.pickFile())}
        ${isTs1000(loader.program?.plan.machine) ? nothing : button("Export as SZX", () => downloads.szx())}
      </div>`;
  }
}

define("ts-saves", SavesPanel);

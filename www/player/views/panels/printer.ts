import { html, type TemplateResult } from "lit";
import { define, themed, View } from "../../../common/view.ts";
import { Paper } from "../../devices/paper.ts";
import type { Ui } from "../../ui.ts";
import fieldsCss from "./fields.css?inline";
import { button } from "./fields.ts";
import printerCss from "./printer.css?inline";

/** How far from the end the visitor may have scrolled, and still be following the newest line. */
const NEAR_END = 40;

class Printer extends View {
  static override styles = themed(fieldsCss, printerCss);

  declare readonly ui: Ui;

  protected override async willUpdate(): Promise<void> {
    const box = this.parentElement;
    if (!box || box.scrollHeight - box.scrollTop - box.clientHeight > NEAR_END) return;
    await this.updateComplete;
    box.scrollTop = box.scrollHeight;
  }

  protected override render(): TemplateResult {
    const paper = this.ui.part(Paper);
    if (paper.sheets.length === 0)
      return html`<p class="empty">Nothing has been printed yet. LPRINT, LLIST and COPY come out here.</p>`;
    return html`<div class="roll" role="img" aria-label="The printout">${paper.sheets}</div>
      <div class="row">${button("Save as PNG", () => paper.save())}${button("Tear off", () => paper.tearOff())}</div>`;
  }
}

define("ts-printer", Printer);

import { context, newCanvas, scaled, toPng } from "../../common/canvas.ts";
import { saveFile } from "../../common/files.ts";
import { observed, watch } from "../../common/observed.ts";
import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";

/** Browsers refuse a very tall canvas, so the roll is drawn in sheets. */
const SHEET_ROWS = 2048;

/** The TS2040's roll of paper. */
export class Paper {
  @observed sheets: HTMLCanvasElement[] = [];
  #drawn = 0;

  /** `sheets` is kept only while the paper is on show. */
  constructor(
    private readonly session: Session,
    { panel }: Ui,
  ) {
    watch(
      () => (panel.open === "printer" && session.core.view?.printerRows) || 0,
      (rows) => this.#draw(rows),
    );
  }

  tearOff(): void {
    this.session.core.command((emulator) => emulator.tearOffPaper());
  }

  /** The core gives as much paper as one picture can hold, so a very long roll becomes several files. */
  save(from = 0): void {
    const { loader, notices } = this.session;
    const paper = this.#from(from);
    if (!paper) return;
    const ending = from === 0 ? "-printout.png" : `-printout-from-row-${from}.png`;
    const picture = scaled(paper, paper.width, paper.height);
    notices.attempt(async () => saveFile(await toPng(picture), loader.program?.title ?? "", ending));
    this.save(from + paper.height);
  }

  /** The last sheet is drawn again, since it has grown; after a rewind or a tear they all are. */
  #draw(rows: number): void {
    const sheets = this.sheets.slice(0, rows > this.#drawn ? Math.floor(this.#drawn / SHEET_ROWS) : 0);
    for (let top = sheets.length * SHEET_ROWS; top < rows; top += SHEET_ROWS) {
      const paper = this.#from(top);
      if (!paper) break;
      const sheet = newCanvas(paper.width, Math.min(SHEET_ROWS, paper.height));
      context(sheet).putImageData(paper, 0, 0);
      sheets.push(sheet);
    }
    [this.sheets, this.#drawn] = [sheets, rows];
  }

  #from(row: number): ImageData | undefined {
    return this.session.core.use((emulator) => emulator.printout(row));
  }
}

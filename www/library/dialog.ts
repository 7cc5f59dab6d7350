import { html, LitElement, type TemplateResult, unsafeCSS } from "lit";
import { customElement } from "lit/decorators.js";
import type { Ui } from "../player/ui.ts";
import styles from "./dialog.css?inline";

/** A modal box over a player's page. The machine stands still behind it, so "this moment" is the one that was seen. */
@customElement("ts-dialog")
export class Dialog extends LitElement {
  static override styles = unsafeCSS(styles);

  constructor(
    private readonly heading: string,
    private readonly contents: HTMLElement,
  ) {
    super();
  }

  /** Does nothing if one is open already. */
  static show({ host, runner }: Ui, heading: string, contents: () => HTMLElement): Dialog | undefined {
    if (document.querySelector("ts-dialog")) return undefined;
    runner.hold("dialog", true);
    const dialog = new Dialog(heading, contents());
    dialog.addEventListener("close", () => {
      dialog.remove();
      runner.hold("dialog", false);
      host.focus();
    });
    return document.body.appendChild(dialog);
  }

  close(): void {
    this.renderRoot.querySelector("dialog")?.close();
  }

  protected override firstUpdated(): void {
    this.renderRoot.querySelector("dialog")?.showModal();
  }

  /** Only the backdrop lies outside the dialog's own box. The click that opened it may have been half of a double one. */
  #click({ target, currentTarget, clientX, clientY, detail }: MouseEvent): void {
    const { left, right, top, bottom } = (currentTarget as Element).getBoundingClientRect();
    const isOutside = clientX < left || clientX > right || clientY < top || clientY > bottom;
    if (target === currentTarget && isOutside && detail < 2) this.close();
  }

  protected override render(): TemplateResult {
    return html`<dialog aria-labelledby="heading" @click=${this.#click} @close=${() => this.dispatchEvent(new Event("close"))}>
      <form method="dialog"><h2 id="heading">${this.heading}</h2><button>Close</button></form>
      ${this.contents}
    </dialog>`;
  }
}

import { Task } from "@lit/task";
import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { customElement, property, state } from "lit/decorators.js";
import { encode } from "uqr";
import { fieldOf } from "../common/view.ts";
import type { Link } from "../core/types.ts";
import styles from "./share.css?inline";
import { cataloguePage, embedSnippet, shortestUrl } from "./share-links.ts";

/** Beyond this, a code is too fine for a phone to read from a screen. */
const MAX_QR_LENGTH = 1000;
const CHAT_LINK_LENGTH = 2000;

/** A link to copy, send, scan or embed. */
@customElement("ts-share")
export class Share extends LitElement {
  static override styles = unsafeCSS(styles);

  @property({ attribute: false }) link: Link = {};
  /** The program's title. */
  @property() name = "";
  /** What the link does, if that is not plain from its parts. */
  @property() does?: string;
  /** The picture for an embed. */
  @property() poster?: string;

  @state() private message = "";
  readonly #page = new Task(this, { args: () => [this.link], task: ([link]) => cataloguePage(link) });

  async #copy(selector: string, what: string): Promise<void> {
    const field = this.renderRoot.querySelector(selector) as HTMLInputElement;
    try {
      await navigator.clipboard.writeText(field.value);
      this.message = `Copied the ${what}.`;
    } catch {
      field.select();
      this.message = `The browser would not copy the ${what}. It is selected, for you to copy.`;
    }
  }

  protected override render(): TemplateResult {
    const { link, name } = this;
    const url = this.#page.value ?? shortestUrl(link);
    const send = () =>
      navigator.share({ title: name, url }).catch((error: Error) => {
        if (error.name !== "AbortError")
          this.message = "This page does not let links be sent from it. Copy the link instead.";
      });
    const warning = url.length > CHAT_LINK_LENGTH ? " It is long, and some chat apps will cut it." : "";
    const embed = html`<details>
      <summary>Embed in a web page</summary>
      <textarea readonly rows="6" aria-label="Embed code" .value=${embedSnippet(link, name, this.poster)}></textarea>
      <button @click=${() => this.#copy("textarea", "code")}>Copy the code</button>
    </details>`;
    return html`<div class="row">
        <input readonly aria-label="Link" .value=${url} @focus=${(event: Event) => fieldOf(event).select()}>
        <button class="main" @click=${() => this.#copy("input", "link")}>Copy</button>
        ${"share" in navigator ? html`<button @click=${send}>Send…</button>` : nothing}
      </div>
      <p class="quiet" role="status">${this.message || (this.does ?? whatItDoes(link)) + warning}</p>
      ${url.length <= MAX_QR_LENGTH ? qrCode(url) : nothing}
      ${link.url || link.basic ? embed : nothing}`;
  }
}

function whatItDoes({ replay, state }: Link): string {
  if (replay) return "The link plays the game back, and the viewer can take over.";
  return state ? "The link resumes the game from here." : "The link starts the program.";
}

function qrCode(url: string): TemplateResult {
  const { data, size } = encode(url, { border: 4 });
  const modules = data.flatMap((row, y) => row.map((dark, x) => (dark ? `M${x} ${y}h1v1h-1z` : "")));
  return html`<svg role="img" aria-label="QR code of the link" class=${size > 65 ? "fine" : ""}
    viewBox="0 0 ${size} ${size}" shape-rendering="crispEdges"><path d=${modules.join("")}></path></svg>`;
}

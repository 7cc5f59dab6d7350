import { html, LitElement, nothing, unsafeCSS } from "lit";
import { customElement, state } from "lit/decorators.js";
import { openInPlace } from "../catalogue/links.ts";
import { playUrl } from "../source/assets.ts";
import { forgetPlayed, type Played, recentChanges, recentlyPlayed } from "./recent.ts";
import styles from "./recent-list.css?inline";

/** The programs last played, or nothing. It stays for as long as its page does. Fires `ts-open`. */
@customElement("ts-recent")
export class RecentList extends LitElement {
  static override styles = unsafeCSS(styles);

  @state() private played: Played[] = [];

  protected override firstUpdated(): void {
    const refresh = async (): Promise<void> => {
      this.played = await recentlyPlayed();
    };
    recentChanges.addEventListener("change", refresh);
    // Also when Back restores the page as it was left.
    addEventListener("pageshow", refresh);
    void refresh();
  }

  protected override render(): unknown {
    this.hidden = this.played.length === 0;
    if (this.hidden) return nothing;
    const item = ({ link, title }: Played) =>
      html`<li><a class="cut" href=${playUrl(link)} @click=${openInPlace}>${title}</a></li>`;
    return html`<h2 class="heading">Recently played</h2>
      <ul>
        ${this.played.map(item)}
        <li><button aria-label="Clear recently played" @click=${forgetPlayed}>Clear</button></li>
      </ul>`;
  }
}

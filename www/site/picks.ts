import { html, LitElement, nothing, unsafeCSS } from "lit";
import { customElement } from "lit/decorators.js";
import { until } from "lit/directives/until.js";
import { type Catalogue, distinct, openCatalogue } from "../catalogue/catalogue.ts";
import { counted } from "../catalogue/links.ts";
import { playSurprise, poster } from "../library/poster.ts";
import { assetUrl } from "../source/assets.ts";
import styles from "./picks.css?inline";

const SHOWN = 4;

/** The best of each of the catalogue's shelves, or nothing. Fires `ts-open`. */
@customElement("ts-picks")
export class Picks extends LitElement {
  static override styles = unsafeCSS(styles);

  protected override render(): unknown {
    return until(openCatalogue().then(picks), nothing);
  }
}

function picks(catalogue: Catalogue | null): unknown {
  if (!catalogue?.manifest.running) return nothing;
  const { count, shelves } = catalogue.manifest;
  const byTurns = Array.from({ length: SHOWN }, (_, turn) => shelves.map(({ cards }) => cards[turn]));
  const cards = distinct(byTurns.flat()).slice(0, SHOWN);
  return html`<h2 class="heading">From the library</h2>
    <ul>${cards.map((card) => html`<li class="poster">${poster(catalogue, card)}</li>`)}</ul>
    <p>
      <a href=${assetUrl("archive.html")}>See all ${counted(count)}</a>
      <button @click=${() => playSurprise(catalogue)}>Surprise me</button>
    </p>`;
}

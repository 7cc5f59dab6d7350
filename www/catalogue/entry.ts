import { html, LitElement, nothing, unsafeCSS } from "lit";
import { property } from "lit/decorators.js";
import { until } from "lit/directives/until.js";
import { define } from "../common/view.ts";
import type { LinkInfo } from "../source/link-info.ts";
import { type Card, type Catalogue, type Copy, lastName, openCatalogue } from "./catalogue.ts";
import styles from "./entry.css?inline";
import { byline, joined, openInPlace } from "./links.ts";
import { squeezed } from "./words.ts";

const MAX_RELATED = 12;

/** `<ts-entry>`: what the catalogue says of a program, and its neighbours; or nothing. Fires `ts-open`. */
class Entry extends LitElement {
  static override styles = unsafeCSS(styles);

  @property({ attribute: false, hasChanged: (now, old) => JSON.stringify(now) !== JSON.stringify(old) })
  declare sought: LinkInfo | Card;

  protected override render(): unknown {
    const described = describe(this.sought).catch(() => nothing);
    return until(described, nothing);
  }
}

async function describe(sought: LinkInfo | Card): Promise<unknown> {
  const catalogue = await openCatalogue();
  const card = "place" in sought ? sought : await catalogue?.find(sought);
  if (!catalogue || !card) return nothing;
  const { description, page, genres, copies } = await catalogue.details(card);
  const here = copies.find(({ file }) => "file" in sought && file === lastName(sought.file)) ?? copies[0];
  const otherCopy = (copy: Copy) => html`<li>
    <a href=${catalogue.playUrl(copy)} @click=${openInPlace}>${copy.holder}</a>
    ${copy.title === copy.holder ? nothing : html`<span class="quiet">as ${copy.title}</span>`}
  </li>`;
  const elsewhere = copies.filter((copy) => copy !== here).map(otherCopy);
  const pageLink = html`<p><a href=${page} target="_blank" rel="noopener">Its page in the archive</a></p>`;
  const neighbours = await Promise.all([
    ...card.authors.map((name) => related(catalogue, card, `Also by ${name}`, `:by:${squeezed(name)}`)),
    related(catalogue, card, `Also on ${here?.holder}`, `:on:${here?.file}`),
  ]);
  return html`<p class="quiet">${joined(" · ", byline(card), ...genres)}</p>
    ${description && html`<p>${description}</p>`}
    ${/^https?:/.test(page ?? "") ? pageLink : nothing}
    ${elsewhere.length > 0 ? html`<h3>This program is also on</h3><ul>${elsewhere}</ul>` : nothing}
    ${neighbours}`;
}

async function related(catalogue: Catalogue, own: Card, heading: string, term: string): Promise<unknown> {
  const places = (await catalogue.holders(term)).filter((place) => place !== own.place);
  const cards = await catalogue.cards(places.slice(0, MAX_RELATED));
  const poster = (card: Card) => html`<li><a href=${catalogue.playUrl(card)} title=${card.title} @click=${openInPlace}>
    <img src=${catalogue.url(card.thumbnail)} alt="" loading="lazy">${card.title}
  </a></li>`;
  return cards.length > 0 ? html`<h3>${heading}</h3><ul class="posters">${cards.map(poster)}</ul>` : nothing;
}

define("ts-entry", Entry);

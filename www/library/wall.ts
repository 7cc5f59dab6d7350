import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { customElement, state } from "lit/decorators.js";
import { guard } from "lit/directives/guard.js";
import type { Card, Catalogue, Shelf } from "../catalogue/catalogue.ts";
import "../catalogue/entry.ts";
import { counted } from "../catalogue/links.ts";
import { MACHINE_NAMES } from "../common/machines.ts";
import { catalogueLibrary } from "./catalogue-library.ts";
import type { Library, Results } from "./library.ts";
import { type Grid, LibraryView } from "./library-view.ts";
import { favourites, played, toggleFavourite } from "./own-shelves.ts";
import { playSurprise, poster } from "./poster.ts";
import styles from "./wall.css?inline";

const PX = { narrowest: 150, widest: 210, gap: 12, caption: 50, line: 34 };
const NAMES: Partial<Record<string, string>> = { ...MACHINE_NAMES, club: "Club tape" };

const nameOf = (choice: string): string => NAMES[choice] ?? choice.replace(/./, (first) => first.toUpperCase());

/** The catalogue as a wall of posters, under shelves of the best. */
@customElement("ts-wall")
export class Wall extends LibraryView<Card> {
  static override styles = unsafeCSS(`${styles} :host { --gap: ${PX.gap}px }`);

  readonly facets = { machine: "machine", kind: "kind", year: "year", seen: "feature" };
  protected readonly library: Library<Card>;
  readonly #catalogue: Catalogue;

  @state() private own: { favourites: Card[]; played: Card[] } = { favourites: [], played: [] };
  @state() private ownProblem?: string;
  @state() private described?: Card;
  /** Measuring it forces a layout, so that is done only when it may have changed. */
  @state() private width = 0;
  /** The shelves' pictures are not fetched for a visitor who arrives with a search. */
  #hasBrowsed = false;

  constructor(catalogue: Catalogue) {
    super();
    this.#catalogue = catalogue;
    this.library = catalogueLibrary(catalogue);
  }

  override async start(): Promise<void> {
    const measure = (): void => {
      this.width = this.clientWidth;
    };
    measure();
    addEventListener("resize", measure);
    addEventListener("pageshow", () => this.#attempt(this.#readOwn()));
    await Promise.all([super.start(), this.#attempt(this.#readOwn())]);
    await this.updateComplete;
  }

  protected get grid(): Grid {
    const width = this.width + PX.gap;
    const columns = Math.max(2, Math.min(Math.floor(width / PX.narrowest), Math.ceil(width / (PX.widest + PX.gap))));
    const caption = PX.caption + (this.query.trim() ? PX.line : 0);
    return { columns, rowPx: Math.ceil(0.75 * (width / columns - PX.gap)) + caption + PX.gap, spareRows: 1 };
  }

  protected override get problem(): string | undefined {
    return super.problem ?? this.ownProblem;
  }

  async #attempt(work: Promise<void>): Promise<void> {
    this.ownProblem = await work.then(
      () => undefined,
      ({ message }) => message,
    );
  }

  async #readOwn(): Promise<void> {
    this.own = { favourites: await favourites(this.#catalogue), played: await played(this.#catalogue) };
  }

  async #describe(card: Card): Promise<void> {
    this.described = card;
    await this.updateComplete;
    this.renderRoot.querySelector("dialog")?.showModal();
  }

  #poster(card: Card, results?: Results<Card>): TemplateResult {
    const isFavourite = this.own.favourites.some(({ place }) => place === card.place);
    const toggle = () => this.#attempt(toggleFavourite(this.#catalogue, card).then(() => this.#readOwn()));
    return html`<li class="poster">${poster(this.#catalogue, card, results?.summarise(card).line)}<span class="tools">
      <button aria-label="Favourite: ${card.title}" aria-pressed=${isFavourite}
        @click=${toggle}>${isFavourite ? "★" : "☆"}</button>
      <button aria-label="About ${card.title}" @click=${() => this.#describe(card)}>…</button>
    </span></li>`;
  }

  #shelf({ title, cards, kind, count = 0 }: Shelf): unknown {
    if (cards.length === 0) return nothing;
    const seeAll = (value: string) =>
      html`<button @click=${() => this.change({ name: "kind", value })}>See all ${counted(count)}</button>`;
    return html`<section aria-label=${title}>
      <h2>${title}${kind && seeAll(kind)}</h2>
      <ul class="shelf">${cards.map((card) => this.#poster(card))}</ul>
    </section>`;
  }

  #shelves(): unknown {
    const own = [
      { title: "Recently played", cards: this.own.played },
      { title: "Favourites", cards: this.own.favourites },
    ];
    return this.#hasBrowsed ? [...own, ...this.#catalogue.manifest.shelves].map((each) => this.#shelf(each)) : nothing;
  }

  #dialog(card: Card): TemplateResult {
    const close = () => this.renderRoot.querySelector("dialog")?.close();
    return html`<dialog aria-label=${card.title}>
      <h2>${card.title}<button @click=${close}>Close</button></h2>
      <img src=${this.#catalogue.url(card.thumbnail)} alt="">
      <a class="play" href=${this.#catalogue.playUrl(card)}>Play</a>
      <ts-entry .sought=${card}></ts-entry>
    </dialog>`;
  }

  protected override render(): TemplateResult {
    const isBrowsing = !this.query.trim() && !Object.values(this.filters).some(Boolean);
    this.#hasBrowsed ||= isBrowsing;
    const surprise = html`<button type="button" ?hidden=${!this.#catalogue.manifest.running}
      @click=${() => this.#attempt(playSurprise(this.#catalogue))}>Surprise me</button>`;
    const retry = html`<button @click=${() => location.reload()}>Retry</button>`;
    // Each `guard` spares a scroll the redrawing of what it cannot change.
    return html`${this.searchForm("Title or any words", surprise)}
      <div class="filters">${guard([this.filters], () => this.filterMenus(nameOf))}</div>
      <div ?hidden=${!isBrowsing}>${guard([this.own, this.#hasBrowsed], () => this.#shelves())}</div>
      <h2>${isBrowsing ? "Everything" : "Results"}${this.problem ? retry : nothing}</h2>
      ${this.statusLine()}
      ${this.rows("wall", (card, results) => guard([this.own, results], () => this.#poster(card, results)))}
      ${this.described && this.#dialog(this.described)}`;
  }
}

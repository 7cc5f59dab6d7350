import { html, nothing, type TemplateResult, unsafeCSS } from "lit";
import { customElement } from "lit/decorators.js";
import { joined } from "../catalogue/links.ts";
import type { Link } from "../core/types.ts";
import type { Zip } from "../source/file-name.ts";
import type { Library, Results } from "./library.ts";
import { type Grid, LibraryView } from "./library-view.ts";
import { zipLibrary } from "./zip-library.ts";
import styles from "./zip-list.css?inline";

/** The archive's zips, by name. */
@customElement("ts-library")
export class ZipList extends LibraryView<Zip> {
  static override styles = unsafeCSS(styles);

  readonly facets = { machine: "machine", type: "type", year: "year" };
  protected readonly library: Library<Zip>;

  /** `switches` go into every link, as TSRun's do. */
  constructor(switches: Link) {
    super();
    this.library = zipLibrary(() => this.search.run(), switches);
  }

  protected get grid(): Grid {
    return { columns: 1, rowPx: 56, spareRows: 12 };
  }

  protected override render(): TemplateResult {
    return html`${this.searchForm("Search by title, author or year", this.filterMenus())}
      ${this.statusLine("Reading the archive's list…")}
      ${this.problem ? html`<button @click=${() => this.search.run()}>Retry</button>` : nothing}
      ${this.rows("zips", row)}`;
  }
}

function row(zip: Zip, { count, summarise }: Results<Zip>, index: number): TemplateResult {
  const byline = joined(", ", zip.publisher, zip.year);
  return html`<li aria-posinset=${index + 1} aria-setsize=${count}><a href=${summarise(zip).href}>
    <span class="name"><b class="cut">${zip.title}</b> <small class="cut">${byline}</small></span>
    <span class="tag type quiet cut">${zip.type}</span> <span class="tag quiet">${zip.machine}</span>
    <span class="play" aria-hidden="true">Play</span>
  </a></li>`;
}

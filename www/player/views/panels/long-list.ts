import { html, nothing, type TemplateResult } from "lit";
import { observed } from "../../../common/observed.ts";
import { define, fieldOf, themed, View } from "../../../common/view.ts";
import fieldsCss from "./fields.css?inline";
import { button, type Item, list } from "./fields.ts";

/** Drawing thousands of rows at once would hold the page for seconds. */
const PAGE = 200;

/** A list that gains a search box, and comes a page at a time, once it is long. */
class LongList extends View {
  static override styles = themed(fieldsCss);

  @observed items: Item[] = [];
  @observed private query = "";
  @observed private shown = PAGE;

  protected override render(): TemplateResult {
    const { items, query, shown } = this;
    if (items.length <= PAGE) return list(items);
    const found = items.filter(({ label, detail }) => detail === query || label.toLowerCase().includes(query));
    const search = (event: Event): void => {
      [this.query, this.shown] = [fieldOf(event).value.trim().toLowerCase(), PAGE];
    };
    return html`<div class="row"><input class="grow" type="search" aria-label="Find in this list" placeholder="Name or number" @input=${search} /></div>
      ${list(found.slice(0, shown))}
      ${found.length > shown ? button(`Show more of the ${found.length.toLocaleString("en")}`, () => (this.shown += PAGE)) : nothing}`;
  }
}

define("ts-long-list", LongList);

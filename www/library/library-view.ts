import { Task, TaskStatus } from "@lit/task";
import { html, LitElement, type TemplateResult } from "lit";
import { state } from "lit/decorators.js";
import { repeat } from "lit/directives/repeat.js";
import { counted } from "../catalogue/links.ts";
import type { Filters, Library, Results } from "./library.ts";

/** Rows have one height, so only those near the window need exist, however many there are. */
export interface Grid {
  columns: number;
  rowPx: number;
  /** How many rows exist beyond each end of the window. */
  spareRows: number;
}

/** A library to search, filter and scroll through. Fires `ts-filter` when the visitor changes the search. */
export abstract class LibraryView<Program> extends LitElement {
  @state() query = "";
  @state() filters: Filters = {};
  /** The visitor's word for each facet. */
  abstract readonly facets: Record<string, string>;
  protected abstract readonly library: Library<Program>;
  protected abstract get grid(): Grid;

  /** How many rows have left the top of the window; -1 until the first has reached it. */
  @state() private rowsAbove = -1;

  protected readonly search = new Task(this, {
    args: () => [this.query, this.filters] as const,
    task: ([query, filters], { signal }) => this.library.search(query, filters, signal),
  });

  /** The programs near the window, and where they start among the results. */
  readonly #shown = new Task(this, {
    args: () => [this.search.value, ...this.#range()] as const,
    task: async ([results, start, end]) => results && { results, start, programs: await results.slice(start, end) },
  });

  protected get problem(): string | undefined {
    const failed = [this.search, this.#shown].find(({ status }) => status === TaskStatus.ERROR);
    return (failed?.error as Error | undefined)?.message;
  }

  /** Resolves when the page has its whole height, so that it can be scrolled. */
  async start(): Promise<void> {
    const follow = (): void => {
      const top = this.renderRoot.querySelector("#rows")?.getBoundingClientRect().top ?? 0;
      this.rowsAbove = Math.max(-1, Math.floor(-top / this.grid.rowPx));
    };
    addEventListener("scroll", follow);
    addEventListener("resize", () => {
      follow();
      this.requestUpdate();
    });
    await this.updateComplete;
    await Promise.allSettled([this.search.taskComplete]);
    await this.updateComplete;
  }

  #range(): [start: number, end: number] {
    const { columns, rowPx, spareRows } = this.grid;
    const first = Math.max(0, this.rowsAbove - spareRows);
    const count = Math.ceil(innerHeight / rowPx) + (this.rowsAbove < 0 ? 0 : 1 + 2 * spareRows);
    return [first * columns, (first + count) * columns];
  }

  /** `name` is a facet, or `q` for the query. */
  protected change({ name, value }: { name: string; value: string }): void {
    if (name === "q") this.query = value;
    else this.filters = { ...this.filters, [name]: value };
    if (this.getBoundingClientRect().top < 0) this.scrollIntoView();
    this.dispatchEvent(new Event("ts-filter"));
  }

  readonly #onInput = ({ target }: Event): void => this.change(target as HTMLInputElement);

  protected searchForm(placeholder: string, beside: unknown): TemplateResult {
    // Enter moves to the best match, which also puts a phone's keyboard away.
    const submit = (event: Event): void => {
      event.preventDefault();
      this.renderRoot.querySelector<HTMLElement>("#rows a")?.focus();
    };
    return html`<form role="search" @submit=${submit}>
      <input type="search" name="q" aria-label="Search the archive" placeholder=${placeholder} autocomplete="off"
        autocapitalize="off" spellcheck="false" .value=${this.query} @input=${this.#onInput}>
      ${beside}
    </form>`;
  }

  protected filterMenus(nameOf: (value: string) => string = String): TemplateResult[] {
    return Object.entries(this.facets).map(([facet, label]) => {
      const chosen = this.filters[facet];
      const choices = new Set([...this.library.choices(facet), ...(chosen ? [chosen] : [])]);
      const option = (value: string) =>
        html`<option value=${value} .selected=${value === chosen}>${nameOf(value)}</option>`;
      return html`<select name=${facet} aria-label=${label} @input=${this.#onInput}>
        <option value="">Any ${label}</option>${[...choices].map(option)}
      </select>`;
    });
  }

  protected statusLine(whileWaiting = ""): TemplateResult {
    const count = this.#shown.value?.results.count;
    const found = count
      ? `${counted(count)} ${count === 1 ? "program" : "programs"}`
      : "Nothing matches. Try fewer words, or another filter.";
    return html`<p class="quiet" role="status">${this.problem ?? (count === undefined ? whileWaiting : found)}</p>`;
  }

  protected rows(kind: string, row: (program: Program, results: Results<Program>, index: number) => unknown): unknown {
    const { columns, rowPx } = this.grid;
    const { results, start = 0, programs = [] } = this.#shown.value ?? {};
    const layout = `grid-template-columns: repeat(${columns}, minmax(0, 1fr)); grid-auto-rows: ${rowPx}px;
      height: ${Math.ceil((this.search.value?.count ?? 0) / columns) * rowPx}px;
      padding-top: ${Math.floor(start / columns) * rowPx}px`;
    const items = repeat(
      programs,
      (program) => program,
      (program, index) => results && row(program, results, start + index),
    );
    const isBusy = [this.search, this.#shown].some(({ status }) => status === TaskStatus.PENDING);
    return html`<ul id="rows" aria-busy=${isBusy} class=${kind} .style=${layout}>${items}</ul>`;
  }
}

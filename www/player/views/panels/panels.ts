import { html, nothing, type TemplateResult } from "lit";
import { guard } from "lit/directives/guard.js";
import { keyed } from "lit/directives/keyed.js";
import { until } from "lit/directives/until.js";
import { define, themed, View } from "../../../common/view.ts";
import type { Plan } from "../../../core/types.ts";
import type { PanelName } from "../../layout/panel-choice.ts";
import type { Ui } from "../../ui.ts";
import { CLOSE, icon, KEYBOARD } from "../icons.ts";
import { aboutPanel } from "./about.ts";
import fieldsCss from "./fields.css?inline";
import "./keys.ts";
import panelsCss from "./panels.css?inline";
import "./printer.ts";
import { savesPanel } from "./saves.ts";
import { settingsPanel } from "./settings.ts";
import { tapePanel } from "./tape.ts";

const TABS: [name: PanelName, label: string, icon: string][] = [
  ["about", "About", "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18M12 11v5M12 8h0"],
  ["listing", "Listing", "M4 6h1M9 6h11M4 12h1M9 12h7M4 18h1M9 18h9"],
  ["tape", "Tape", "M2 5h20v14H2zM8 11h8M8 10v2M16 10v2M7 19l1-3h8l1 3"],
  ["printer", "Printer", "M7 12V3h10v9M3 12h18v8H3zM10 7h4"],
  ["saves", "Saves", "M6 3h12v18l-6-5-6 5z"],
  ["keys", "Keys", KEYBOARD],
  ["settings", "Settings", "M4 7h16M4 17h16M9 4v6M15 14v6"],
];

const PAGES: Record<PanelName, (ui: Ui, plan: Plan) => unknown> = {
  about: aboutPanel,
  listing: (ui) => guard([], () => until(ui.notices.fetched(ui.makeListing()))),
  tape: tapePanel,
  printer: (ui) => html`<ts-printer .ui=${ui}></ts-printer>`,
  saves: savesPanel,
  keys: (ui) => html`<ts-keys .ui=${ui}></ts-keys>`,
  settings: settingsPanel,
};

const SECTION_MARGIN = 12;

/** The tabs beside or under the picture. */
class Panels extends View {
  static override styles = themed(fieldsCss, panelsCss);

  declare readonly ui: Ui;

  constructor() {
    super();
    this.addEventListener("keydown", (event) => event.key === "Escape" && !event.defaultPrevented && this.#close());
  }

  /** A choice that has set off a load stays as the visitor made it, until the load ends. */
  protected override shouldUpdate(): boolean {
    return !this.ui.loader.loading;
  }

  protected override render(): TemplateResult | typeof nothing {
    const { loader, panel } = this.ui;
    const [{ open }, plan] = [panel, loader.program?.plan];
    if (!open || !plan) return nothing;
    const tabs = this.#tabs().map(
      ([
        name,
        label,
        path,
      ]) => html`<button role="tab" id=${name} title=${label} aria-selected=${name === open} aria-controls="page"
        tabindex=${name === open ? 0 : -1} @click=${() => panel.show(name)}>${icon(path)}${label}</button>`,
    );
    const page = html`<div role="tabpanel" id="page" class=${open} tabindex="0" aria-labelledby=${open}>${PAGES[open](this.ui, plan)}</div>`;
    return html`<header role="presentation">
        <div role="tablist" aria-label="Panels" @keydown=${this.#arrow}>${tabs}</div>
        <button class="close" aria-label="Close the panel" @click=${this.#close}>${icon(CLOSE)}</button>
      </header>
      ${keyed(open, page)}`;
  }

  /** Brings into view the section that was asked for. Not with `scrollIntoView`, which would move a host's page too. */
  protected override updated(): void {
    const { panel } = this.ui;
    if (typeof panel.target !== "string") return;
    const heading = this.renderRoot.querySelector<HTMLElement>(`h2#${panel.target}`);
    const page = heading?.parentElement;
    page?.scrollTo(0, (heading?.offsetTop ?? 0) - page.offsetTop - SECTION_MARGIN);
    panel.target = undefined;
  }

  #tabs(): typeof TABS {
    return TABS.filter(([name]) => name !== "listing" || this.ui.host.listingPanel);
  }

  async #arrow(event: KeyboardEvent): Promise<void> {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    if (!step) return;
    const names = this.#tabs().map(([name]) => name);
    const next = names.at((names.indexOf(this.ui.panel.open ?? "about") + step) % names.length);
    this.ui.panel.show(next);
    await this.updateComplete;
    this.renderRoot.querySelector<HTMLElement>(`#${next}`)?.focus();
  }

  #close(): void {
    this.ui.panel.show(undefined);
    this.ui.host.focus();
  }
}

define("ts-panels", Panels);

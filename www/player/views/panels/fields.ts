/** The few kinds of control that panels are made of. */
import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { until } from "lit/directives/until.js";
import { fieldOf } from "../../../common/view.ts";
import { lifetime } from "../../storage/lifetime.ts";

export function button(label: string, click: () => unknown, enabled = true): TemplateResult {
  return html`<button class="button" ?disabled=${!enabled} @click=${click}>${label}</button>`;
}

export function toggle(label: string, help: string, on: boolean, set: (on: boolean) => void): TemplateResult {
  return html`<label class="field">
    <span>${label}${help ? html`<small>${help}</small>` : nothing}</span>
    <input type="checkbox" .checked=${live(on)} @change=${(event: Event) => set(fieldOf(event).checked)} />
  </label>`;
}

export function choice<T>(label: string, options: [T, string][], now: T, set: (value: T) => unknown): TemplateResult {
  const change = (event: Event) => {
    const option = options[(event.target as HTMLSelectElement).selectedIndex];
    if (option) set(option[0]);
  };
  return html`<label class="field"><span>${label}</span>
    <select aria-label=${label} @change=${change}>
      ${options.map(([value, name]) => html`<option value=${String(value)} .selected=${live(value === now)}>${name}</option>`)}
    </select>
  </label>`;
}

/** Tells the visitor how long saves and recordings will last. */
export function storageNote(): TemplateResult {
  return html`<p class="quiet">${until(lifetime())}</p>`;
}

export interface Item {
  label: string;
  detail: string;
  current: boolean;
  /** How much of it is done, from 0 to 1. */
  done?: number;
  choose(): unknown;
}

export function list(items: Item[]): TemplateResult {
  const rows = items.map(
    ({ label, detail, current, done = 0, choose }) => html`<li>
      <button class="item" aria-current=${current} .style=${`--done:${Math.round(done * 100)}%`} @click=${choose}>
        <span class="grow">${label}</span><small>${detail}</small>
      </button>
    </li>`,
  );
  return html`<ul class="list">${rows}</ul>`;
}

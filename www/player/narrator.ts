import { html, type TemplateResult } from "lit";
import type { Session } from "./session.ts";

const POLLS_PER_LOOK = 7;

/**
 * Offers the screen's text to screen readers. All of it can be read at any time. Only new rows are spoken, and
 * only once the screen has settled and the machine is waiting for the visitor.
 */
export class Narrator {
  #text = "";
  #news = "";
  #spoken: string[] = [];
  #polls = 0;

  constructor(session: Session) {
    session.on("poll", () => {
      if (++this.#polls % POLLS_PER_LOOK === 0 && this.#look(session)) session.changed();
    });
  }

  render(): TemplateResult {
    const rows = this.#text.split("\n").map((row) => html`<div>${row}</div>`);
    return html`<div class="unseen" role="group" aria-label="Text on the screen">${rows}</div>
      <div class="unseen" aria-live="polite">${this.#news}</div>`;
  }

  #look({ core, status, activity }: Session): boolean {
    const rows = (core?.screenText() ?? "")
      .split("\n")
      .map((row) => row.trim())
      .filter(Boolean);
    const text = rows.join("\n");
    if (text !== this.#text) {
      this.#text = text;
      return true;
    }
    if (status === "running" && !activity?.editor) return false;
    const fresh = rows.filter((row) => /[\p{L}\d]/u.test(row) && !this.#spoken.includes(row));
    this.#spoken = rows;
    if (fresh.length > 0) this.#news = fresh.join("\n");
    return fresh.length > 0;
  }
}

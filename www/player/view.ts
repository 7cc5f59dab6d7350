import { LitElement } from "lit";
import type { Session } from "./session.ts";
import type { Shell } from "./shell.ts";

/** A lazy part of the player, redrawn whenever its session changes. Both properties are set before it connects. */
export class View extends LitElement {
  declare session: Session;
  declare shell: Shell;
  #connection = new AbortController();

  /** Aborts when the part leaves the page. */
  protected get signal(): AbortSignal {
    return this.#connection.signal;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    this.session.on("change", () => this.requestUpdate(), this.signal);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection.abort();
  }

  /** The core is not asked anything while it is opening a file, or after a trap. */
  protected override shouldUpdate(): boolean {
    return this.session.program !== null && this.session.loading === null;
  }
}

/** Two copies of the player on one page must not fight over a name. */
export function define(tag: string, view: typeof View): void {
  if (!customElements.get(tag)) customElements.define(tag, view);
}

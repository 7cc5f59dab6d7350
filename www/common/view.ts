import { SignalWatcher } from "@lit-labs/preact-signals";
import { type CSSResult, LitElement, unsafeCSS } from "lit";
import theme from "./theme.css?inline";

/** An element that follows observed state. */
export class View extends SignalWatcher(LitElement) {
  #connection = new AbortController();

  /** Aborts when the element leaves the page. */
  protected get signal(): AbortSignal {
    return this.#connection.signal;
  }

  protected onLeaving(...tasks: (() => void)[]): void {
    for (const task of tasks) this.signal.addEventListener("abort", task);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#connection.abort();
    this.#connection = new AbortController();
  }
}

/** An element's styles: the player's theme, and then the text of its own style sheets. */
export function themed(...sheets: string[]): CSSResult[] {
  return [theme, ...sheets].map(unsafeCSS);
}

/** Two copies of the player on one page must not fight over a name. */
export function define(tag: string, view: CustomElementConstructor): void {
  if (!customElements.get(tag)) customElements.define(tag, view);
}

/** The field that an event came from. */
export function fieldOf(event: Event): HTMLInputElement {
  return event.target as HTMLInputElement;
}

/** A listener that calls `submit` with a form's named fields, in order. */
export function onSubmit(submit: (...values: string[]) => unknown): (event: SubmitEvent) => void {
  return (event) => {
    event.preventDefault();
    submit(...[...new FormData(event.target as HTMLFormElement).values()].map(String));
  };
}

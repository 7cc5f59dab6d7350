/** What every list of programs shares. */
import type { Card } from "./catalogue.ts";

declare global {
  interface GlobalEventHandlersEventMap {
    /** Asks the page to play a link, given as its query and fragment. */
    "ts-open": CustomEvent<string>;
  }
}

/** Joins the parts that say anything. */
export function joined(separator: string, ...parts: (string | null)[]): string {
  return parts.filter(Boolean).join(separator);
}

export const byline = ({ authors, year }: Card): string => joined(", ", ...authors, year);

export const counted = (count: number): string => count.toLocaleString("en");

/**
 * For a click on an `<a>` that leads to the player. A page with a player of its own listens for `ts-open` and plays the
 * link in place, so the browser must not follow it; a click that asks for a new tab is left to the browser.
 */
export function openInPlace(event: MouseEvent): void {
  const anchor = event.currentTarget as HTMLAnchorElement;
  const detail = anchor.search + anchor.hash;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || !detail) return;
  event.preventDefault();
  anchor.dispatchEvent(new CustomEvent("ts-open", { detail, bubbles: true, composed: true }));
}

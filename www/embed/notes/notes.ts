/** What a host page says about a program's keys, as plain paragraphs to show beside the game. */

import { blocksOf } from "./blocks.ts";
import { descriptionIn, keysIn, shortened } from "./keys.ts";
import { FURNITURE, POST, rivalsOf, shareOf } from "./scope.ts";

export interface Notes {
  about: "keys" | "program";
  paragraphs: string[];
}

/** A page with no more links or listings than this may be about one program, in several versions or parts. */
const MAX_PARTS = 3;

/** A closed `<details>` is not hidden in this sense, and is a usual home for instructions. */
function isHidden(element: Element): boolean {
  const { display, visibility } = getComputedStyle(element);
  return display === "none" || visibility === "hidden";
}

/** What `data-notes` selects nearest to `source`, so that the rows of an index can share one selector. */
function namedNotes(source: HTMLElement): string[] {
  const selector = source.dataset.notes;
  if (!selector) return [];
  try {
    let around = source.parentElement;
    while (around && !around.querySelector(selector)) around = around.parentElement;
    const named = [...(around?.querySelectorAll(selector) ?? [])];
    // The page may hide the notes that it names, so only its scripts and the like are left out.
    const skips = (node: Node) =>
      node === source || (node instanceof Element && node.matches("script,style,.tsplay-embed"));
    const outermost = named.filter((each) => !each.parentElement?.closest(selector));
    return blocksOf(outermost, skips).map(({ text }) => text);
  } catch (error) {
    if (error instanceof DOMException) return [];
    throw error;
  }
}

/** `source` is the page's link or listing. */
export function notesFor(source: HTMLElement): Notes | undefined {
  const named = namedNotes(source);
  if (named.length) return { about: "keys", paragraphs: named };

  const root = source.closest(POST) ?? source.closest("main") ?? document.body;
  const rivals = rivalsOf(source, root);
  const read = (nodes: Node[], left = new Set<Node>()) => {
    const isFurniture = (element: Element) => element.matches(`${FURNITURE},${POST}`) || isHidden(element);
    const skips = (node: Node) =>
      left.has(node) ||
      (node instanceof Element && (node.matches("pre") || (!node.contains(source) && isFurniture(node))));
    return blocksOf(nodes, skips, source);
  };
  const places = [read(rivals.length ? shareOf(source, rivals) : [root])];
  if (rivals.length && rivals.length < MAX_PARTS) {
    const theirs = rivals.flatMap((rival) => shareOf(rival, [source, ...rivals.filter((other) => other !== rival)]));
    places.push(read([root], new Set(theirs)));
  }
  const keys = places.map(keysIn).find(({ length }) => length);
  if (keys) return { about: "keys", paragraphs: shortened(keys) };
  const description = places.map(descriptionIn).find(Boolean);
  return description && { about: "program", paragraphs: shortened([description.text]) };
}

/** Lights the running line in the page's own listing. A highlight changes none of the page's markup. */
import type { PrintedSpan } from "../../core/types.ts";
import { addStyles } from "../make.ts";
import { isListing } from "../recognise.ts";
import { joined, piecesOf, textOf } from "../text.ts";

const NAME = "tsplay-line";
type Pieces = ReturnType<typeof piecesOf>;

/** Safari before 17.2 and Firefox before 140 have no highlights. */
const lit = CSS.highlights && new Highlight();
if (lit) {
  CSS.highlights.set(NAME, lit);
  addStyles(document, `::highlight(${NAME}){background:#ffe066;color:#000}`);
}

function rangeOf(pieces: Pieces, { start, end }: PrintedSpan): Range {
  const range = new Range();
  let offset = 0;
  for (const piece of pieces) {
    const past = offset + piece.length;
    if (piece !== "\n" && offset <= start && start < past) range.setStart(piece, start - offset);
    if (piece !== "\n" && offset < end && end <= past) range.setEnd(piece, end - offset);
    offset = past;
  }
  return range;
}

/** One player's light. Its frame says which text is the running line, since only the compiler can know. */
export class Light {
  /** The text of each listing that the frame was given. */
  #given: Pieces[] | undefined;
  #range: Range | undefined;
  #isOn = false;
  /** The frame fetches the compiler for this, so it is given nothing until a listing is in sight. */
  readonly #sight = new IntersectionObserver((entries) => entries.some((each) => each.isIntersecting) && this.#give());
  /** A page may colour its listings late. */
  readonly #changes = new MutationObserver(() => this.#give());

  constructor(
    private readonly source: HTMLElement,
    private readonly give: (texts: string[]) => void,
  ) {}

  switch(isOn: boolean): void {
    if (!lit || isOn === this.#isOn) return;
    this.#isOn = isOn;
    this.#sight.disconnect();
    if (isOn) for (const pre of this.#listings()) this.#sight.observe(pre);
    this.#show(this.#range);
  }

  move(span: PrintedSpan | null): void {
    const pieces = span && this.#given?.[span.listing];
    this.#show(span && pieces ? rangeOf(pieces, span) : undefined);
  }

  #show(range: Range | undefined): void {
    if (this.#range) lit?.delete(this.#range);
    if (range && this.#isOn) lit?.add(range);
    this.#range = range;
  }

  /** The player's own comes first, so that it is preferred to a copy. */
  #listings(): HTMLElement[] {
    const others = [...document.querySelectorAll<HTMLElement>("pre:not(.tsplay-off,.tsplay-off *)")].filter(
      (pre) => pre !== this.source && (pre.matches(".tsplay-listing") || isListing(textOf(pre))),
    );
    return [this.source, ...others].filter((each) => each.matches("pre:not([hidden])"));
  }

  #give(): void {
    this.#sight.disconnect();
    const listings = this.#listings();
    for (const pre of listings) this.#changes.observe(pre, { subtree: true, childList: true, characterData: true });
    this.#given = listings.map(piecesOf);
    this.#show(undefined);
    this.give(this.#given.map(joined));
  }
}

/** The catalogue as a library. */
import type { Card, Catalogue } from "../catalogue/catalogue.ts";
import { byline } from "../catalogue/links.ts";
import { type Line, matchingLine, unexplained } from "../catalogue/matching-line.ts";
import { search } from "../catalogue/search.ts";
import type { Library } from "./library.ts";

/** Lines wait for a pause in the typing, since each is a download. */
const LINE_DELAY_MS = 150;

export function catalogueLibrary(catalogue: Catalogue): Library<Card> {
  return {
    choices: (facet) => catalogue.manifest.choices[facet] ?? [],

    async search(query, filters, signal) {
      const { places, words } = await search(catalogue, query, filters);
      const lines = new Map<number, Promise<Line | undefined>>();
      const findLine = async (card: Card): Promise<Line | undefined> => {
        const sought = unexplained(card, words);
        if (sought.length === 0) return undefined;
        await new Promise((resolve) => setTimeout(resolve, LINE_DELAY_MS));
        return signal.aborted ? undefined : matchingLine(await catalogue.details(card), sought, /[A-Z]{2}/.test(query));
      };
      return {
        count: places.length,
        slice: (start, end) => catalogue.cards(places.slice(start, end)),
        summarise(card) {
          if (!lines.has(card.place)) lines.set(card.place, findLine(card));
          return {
            href: catalogue.playUrl(card),
            title: card.title,
            caption: card.fault ?? card.caveat ?? byline(card),
            picture: catalogue.url(card.thumbnail),
            line: lines.get(card.place),
          };
        },
      };
    },
  };
}

/** embed.js fetches this for a link that has no picture. */
import type { LinkInfo } from "../source/link-info.ts";
import { openCatalogue } from "./catalogue.ts";

export async function posterOf(program: LinkInfo): Promise<string | undefined> {
  const catalogue = await openCatalogue();
  const card = await catalogue?.find(program);
  return card && catalogue?.url(card.thumbnail);
}

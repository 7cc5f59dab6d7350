/** The addresses and the markup that Share gives out. */
import { openCatalogue } from "../catalogue/catalogue.ts";
import type { Link } from "../core/types.ts";
import { assetUrl, playUrl } from "../source/assets.ts";
import { isOnlyMember } from "../source/fetch.ts";
import { formatLink } from "../source/link.ts";
import { linkInfo } from "../source/link-info.ts";

/** What names the program, without the sender's own preferences. */
function essentials(link: Link): Link {
  const { url, member, program, machine, hz, memory, lowram, rom, cart, keys, basic, title, state, replay } = link;
  return { url, member, program, machine, hz, memory, lowram, rom, cart, keys, basic, title, state, replay };
}

export function shortestUrl(link: Link): string {
  const site = playUrl("");
  // A relative address with a colon in it could be read as having a scheme.
  const isOurs = link.url?.startsWith(site) && /^[\w-][^:]*$/.test(link.url.slice(site.length));
  const url = isOurs ? link.url?.slice(site.length) : link.url;
  return playUrl(formatLink({ ...essentials(link), url, member: isOnlyMember(link) ? undefined : link.member }));
}

/** The catalogue's page for a program, which unfurls with its title and picture. */
export async function cataloguePage(link: Link): Promise<string | undefined> {
  const catalogue = await openCatalogue();
  const card = await catalogue?.find(linkInfo(formatLink(link)));
  if (!card) return undefined;
  // The page starts the program in the catalogue's way, so it will not do for a link that asks for another.
  const { hz, memory, lowram, rom, cart, keys, state, replay, machine = card.machine } = link;
  if (state || replay) return undefined;
  const asked = new URLSearchParams(formatLink({ hz, memory, lowram, rom, cart, keys }));
  const own = new URLSearchParams(card.link ?? "");
  const isAlike = machine === card.machine && [...asked].every(([name, value]) => own.get(name) === value);
  return isAlike ? catalogue?.shareUrl(card) : undefined;
}

function escapeHtml(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll('"', "&quot;");
}

/** The HTML that puts this program on another page. */
export function embedSnippet(link: Link, title: string, poster?: string): string {
  const { url, member, program, machine, ...rest } = essentials(link);
  // A link to the file itself still downloads without script, but it cannot say everything.
  const attributes = formatLink(rest)
    ? { href: playUrl(formatLink(essentials(link))) }
    : { href: url, "data-member": member, "data-program": program, "data-machine": machine };
  const written = Object.entries({ ...attributes, "data-poster": poster }).map(([name, value]) =>
    value ? ` ${name}="${escapeHtml(value)}"` : "",
  );
  return `<script type="module" src="${escapeHtml(assetUrl("embed.js"))}"></script>
<a class="tsplay"${written.join("")}>${escapeHtml(title)}</a>`;
}

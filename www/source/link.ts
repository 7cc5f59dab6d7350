/** The grammar of the site's links, TSRun's included. docs/links.md describes it. */

import type { MachineName } from "../core/types.ts";
import { archiveFile, archiveUrl, DEFAULT_ITEM, decode, encode, isZip, parseAddress } from "./address.ts";

export interface Link {
  /** Absolute, http(s), and without a fragment. */
  url?: string;
  member?: string;
  program?: string;
  machine?: MachineName;
  hz?: 50 | 60;
  memory?: number;
  /** The address of a cartridge to go beside the tape; it may end in `#member`. */
  cart?: string;
  /** A mapping of arrows and buttons, which only the player reads. */
  keys?: string;
  /** A packed listing. */
  basic?: string;
  /** A packed moment. */
  state?: string;

  // TSRun's switches. One that is absent leaves the choice to us.
  keyboard?: boolean;
  crt?: boolean;
  stereo?: boolean;
  muted?: boolean;
  /** False leaves the tape in the deck, unloaded. */
  auto?: boolean;
  /** False loads at the speed of a cassette. */
  turbo?: boolean;

  /** The parts of the link that were left out, and why. */
  warnings?: string[];
}

const MACHINES = ["ts2068", "ts1000", "ts1500", "spectrum"] as const;
const RATES = [50, 60] as const;
export const MEMORY_SIZES = [1, 2, 16, 32, 48, 56] as const;
const SWITCHES = ["keyboard", "crt", "stereo", "muted", "auto", "turbo"] as const;
const PACKED = ["basic", "state"] as const;
const PLAYER_PAGE = /^([^?#]*\/)?(index|embed)\.html([?#]|$)/;
const PLAYER_QUERY = /^([^?#]*(\/|\.html))?(\?([^#]*&)?(url|zip)=|(\?[^#]*)?#(basic|state)=)/;

/** Reads a page's address. Throws a `SourceError` if it names a file that may not be fetched. */
export function parseLink(address: string | URL): Link {
  const page = new URL(address);
  const query = page.searchParams;
  const hash = page.hash.slice(1);
  const packed = /^(basic|state)=/.test(hash) ? new URLSearchParams(hash) : null;
  const warnings: string[] = [];
  const link = parseSwitches(query);

  const set = <K extends keyof Link>(name: K, value: Link[K] | null): void => {
    if (value !== null && value !== undefined && value !== "") link[name] = value;
  };
  const oneOf = <T>(name: string, choices: readonly T[]): T | undefined => {
    const given = query.get(name);
    const choice = choices.find((each) => String(each) === given?.toLowerCase());
    if (given && !choice) warnings.push(`The link's ${name}=${given} was ignored: use ${choices.join(", ")}.`);
    return choice;
  };

  const url = query.get("url")?.trim();
  const zip = query.get("zip");
  if (url) {
    Object.assign(link, parseAddress(url, page));
    // In a link whose "#" was not escaped, the member has become the page's own fragment.
    if (!link.member && !packed && isZip(link.url ?? "")) set("member", decode(hash));
  } else if (zip) {
    link.url = archiveUrl({ item: query.get("item") || DEFAULT_ITEM, file: isZip(zip) ? zip : `${zip}.zip` });
  }
  if (link.url) set("member", query.get("file"));

  const cart = query.get("cart")?.trim();
  if (cart) {
    const { url, member } = parseAddress(cart, page);
    link.cart = member ? `${url}#${encode(member)}` : url;
  }
  set("program", query.get("program"));
  set("keys", query.get("keys"));
  set("machine", oneOf("machine", MACHINES));
  set("hz", oneOf("hz", RATES));
  set("memory", oneOf("memory", MEMORY_SIZES));
  for (const name of PACKED) set(name, packed?.get(name));

  const rom = query.get("rom");
  if (rom && rom !== "ts2068") warnings.push(`This site has no "${rom}" ROM, so the standard one is used.`);
  if (warnings.length) link.warnings = warnings;
  return link;
}

export function parseSwitches(query: URLSearchParams): Link {
  const given = SWITCHES.filter((name) => /^[01]$/.test(query.get(name) ?? ""));
  return Object.fromEntries(given.map((name) => [name, query.get(name) === "1"]));
}

/** Reads what a page gave as a program's address: either the file's own, or a link to a player that holds it. */
export function parseTarget(target: string, base: string | URL): Link {
  const isLink = PLAYER_PAGE.test(target) || PLAYER_QUERY.test(target);
  return isLink ? parseLink(new URL(target, base)) : parseAddress(target, base);
}

/** The query and fragment, to go after the address of `index.html` or `embed.html`. Empty for an empty link. */
export function formatLink(link: Link): string {
  const archive = link.url ? archiveFile(link.url) : null;
  const zip = archive && isZip(archive.file) ? archive : null;
  const query = join([
    zip ? ["zip", zip.file] : ["url", link.url && unescaped(link.url)],
    ["file", link.member],
    ["item", zip?.item === DEFAULT_ITEM ? undefined : zip?.item],
    ["cart", link.cart && unescaped(link.cart)],
    ...(["program", "machine", "hz", "memory", "keys"] as const).map((name): Part => [name, link[name]]),
    ...SWITCHES.map((name): Part => [name, link[name] === undefined ? undefined : Number(link[name])]),
  ]);
  const fragment = join(PACKED.map((name) => [name, link[name]]));
  return (query && `?${query}`) + (fragment && `#${fragment}`);
}

type Part = [name: string, value: string | number | undefined];

function join(parts: Part[]): string {
  const readable = (value: string): string =>
    encode(value)
      .replaceAll("%20", "+")
      .replace(/%(2F|3A|2C)(?!$)/g, decodeURIComponent)
      .replace(/\.$/, "%2E");
  return parts
    .filter(([, value]) => value !== undefined && value !== "")
    .map(([name, value]) => `${name}=${readable(String(value))}`)
    .join("&");
}

/** Undoes the escapes that a URL does not need, since some chat apps spoil whatever is encoded twice. */
function unescaped(url: string): string {
  const [, path = "", rest = ""] = /^([^?#]*)(.*)$/s.exec(url) ?? [];
  const harmless = archiveFile(path) ? /%(?!2[35F]|3F|5C|[01]|7F)[0-7][0-9A-F]/gi : /%2[01789C]/gi;
  const plain = (text: string): string =>
    text
      .replace(harmless, decode)
      .replace(/(%[89A-F][0-9A-F])+/gi, decode)
      .replace(/\s$/, encode);
  return plain(path) + (rest.startsWith("#") ? plain(rest) : rest);
}

/** Writes the site's links. The core reads them, and docs/links.md describes them. */
import type { Link } from "../core/types.ts";
import { archiveFile, DEFAULT_ITEM, decode, encode, isZip } from "./address.ts";

const SWITCHES = ["keyboard", "crt", "stereo", "muted", "auto", "turbo"] as const;
const PACKED = ["basic", "state", "replay"] as const;

/** The switches and the ROM that the library's own address passes on to the programs that it opens. */
export function parseSwitches(query: URLSearchParams): Link {
  const given = SWITCHES.filter((name) => /^[01]$/.test(query.get(name) ?? ""));
  const rom = /^[a-z\d]+$/i.exec(query.get("rom") ?? "")?.[0];
  return { ...Object.fromEntries(given.map((name) => [name, query.get(name) === "1"])), ...(rom && { rom }) };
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
    ["rom", link.rom && unescaped(link.rom)],
    ...(["program", "machine", "hz", "memory", "lowram", "keys", "line"] as const).map(
      (name): Part => [name, link[name]],
    ),
    ...SWITCHES.map((name): Part => [name, link[name] === undefined ? undefined : Number(link[name])]),
  ]);
  const fragment = join([...PACKED.map((name): Part => [name, link[name]]), ["title", link.basic && link.title]]);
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

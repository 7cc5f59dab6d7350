/** The address of a file to play, and the special shapes that archive.org gives it. */

import { SourceError } from "./error.ts";

export const ARCHIVE = "https://archive.org";
export const DEFAULT_ITEM = "timex-sinclair-software-archive";

export interface Address {
  url: string;
  /** A file inside the zip at `url`, not encoded. */
  member?: string;
}

/** A file of an archive.org item. Neither name is encoded. */
export interface ArchiveFile {
  item: string;
  file: string;
}

// These match text, not a parsed URL: a link that lost one level of encoding has "#" and "?" inside its names.
const ARCHIVE_ZIP =
  /^(?:https?:)?\/\/(?:www\.|cors\.)?archive\.org\/(?:download|cors|details)\/([^/#?]+)\/?(?:#:~:text=)?(.+?\.zip)(?:\/([^#]*))?(?:\?[^#]*)?(?:#(.*))?$/is;
const ARCHIVE_FILE = /^https?:\/\/(?:www\.)?archive\.org\/download\/([^/#?]+)\/([^#?]+)$/i;

/** Decodes percent escapes. Text that is not validly encoded was never encoded, and stands as written. */
export function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

/** Also escapes the punctuation at which chat apps and Markdown end a link. */
export function encode(text: string): string {
  // URLSearchParams, unlike encodeURIComponent, survives half a surrogate pair.
  const encoded = new URLSearchParams({ "": text }).toString().slice(1);
  return encoded.replaceAll("+", "%20").replaceAll("*", "%2A");
}

export function encodePath(path: string): string {
  return path.split("/").map(encode).join("/");
}

export function archiveUrl({ item, file }: ArchiveFile): string {
  return `${ARCHIVE}/download/${encode(item)}/${encodePath(file)}`;
}

export function archiveFile(url: string): ArchiveFile | null {
  const [, item, file] = ARCHIVE_FILE.exec(url) ?? [];
  return item && file ? { item: decode(item), file: decode(file) } : null;
}

export function isZip(name: string): boolean {
  return /\.zip$/i.test(name);
}

export function fileName(url: string): string {
  const { pathname, hostname } = new URL(url);
  return decode(pathname.slice(pathname.lastIndexOf("/") + 1)) || hostname;
}

/** Makes `text` absolute and parts it from its `#member`. Throws as `webUrl` does. */
export function parseAddress(text: string, base?: string | URL): Address {
  const [, item, zip, inside, hash] = ARCHIVE_ZIP.exec(text.trim()) ?? [];
  if (item && zip) return withMember(archiveUrl({ item: decode(item), file: decode(zip) }), inside || hash);

  const [address = "", ...fragment] = text.trim().split("#");
  const url = webUrl(address, base);
  const file = archiveFile(url);
  return withMember(file ? archiveUrl(file) : url, fragment.join("#"));
}

/** Makes an address absolute. Throws unless it is http(s) without credentials. */
export function webUrl(address: string, base?: string | URL): string {
  let url: URL;
  try {
    url = new URL(address, base);
  } catch {
    throw new SourceError(`"${address.slice(0, 80)}" is not a web address.`);
  }
  if (!/^https?:$/.test(url.protocol)) throw new SourceError("A link can only open http and https addresses.");
  if (url.username || url.password) throw new SourceError("A link may not hold a user name or a password.");
  return url.href;
}

function withMember(url: string, member: string | undefined): Address {
  return member ? { url, member: decode(member) } : { url };
}

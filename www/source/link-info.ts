/**
 * A guess at what a link names, for whatever cannot wait for the wasm, which is forty times the size of embed.js. Only
 * the core really reads a link, and tests/unit/link-info.test.ts holds this to its answers.
 */
import { decode } from "./address.ts";

export interface LinkInfo {
  /** Which part of a player's link names the file; or the address is the file's own. */
  by: "url" | "zip" | "itself";
  /** What that part says, and the same without any member, query or fragment. */
  target: string;
  path: string;
  /** The file's name. */
  file: string;
  /** The archive.org item, if the link names one. */
  item?: string;
  member?: string;
  program?: string;
  /** A packed listing. */
  basic?: string;
}

/** False for the home page, whatever switches it has. */
export function namesProgram(address: string): boolean {
  return /[?&#](url|zip|cart|basic|state|replay|src)=[^&#]/.test(address);
}

export function linkInfo(address: string): LinkInfo {
  const [, search, fragment] = /^[^?#]*(?:\?([^#]*))?#?(.*)/s.exec(address) ?? [];
  const [query, packed] = [new URLSearchParams(search), new URLSearchParams(fragment)];
  // TSRun's embed holds a whole link in its fragment.
  const inner = packed.get("src");
  const url = query.get("url") ?? (inner && (new URLSearchParams(inner.split("?")[1]).get("url") ?? inner));
  const target = url ?? query.get("zip") ?? address;
  const [, path = "", inside] = /^(.+?\.zip(?=$|[/#?])|[^#?]*)(?:[/#]([^=]+$))?/is.exec(target) ?? [];
  const item = /^https?:\/\/(?:www\.|cors\.)?archive\.org\/(?:download|cors|details)\/([^/]+)\//i.exec(path)?.[1];
  return {
    by: url !== null ? "url" : query.has("zip") ? "zip" : "itself",
    target,
    path,
    file: decode(path.slice(path.lastIndexOf("/") + 1)),
    item: item ?? query.get("item") ?? undefined,
    member: query.get("file") ?? (inside && decode(inside)),
    program: query.get("program") ?? undefined,
    basic: packed.get("basic") ?? undefined,
  };
}

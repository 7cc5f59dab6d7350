/**
 * The address that takes a game from an embed to a tab, where no ordinary link can. The two share no storage, and only
 * the address survives a middle click or a host's `Cross-Origin-Opener-Policy`.
 */
import { fromBase64, toBase64 } from "../common/base64.ts";

/** With neither a link nor bytes, it says that there was a file which could not be carried. */
export interface HandOver {
  /** As `formatLink` writes it. For a file of the visitor's, it has only the options. */
  link?: string;
  /** A saved state if there is an `identity`, and otherwise a file that has not started. */
  bytes?: Uint8Array;
  identity?: string;
  /** The program's title, or the file's name. */
  title?: string;
  /** The link does not lead to this program. */
  isLocal?: boolean;
}

/** Gives a fragment. */
export function formatHandOver({ link = "", bytes, identity = "", title = "", isLocal }: HandOver): string {
  const game = bytes ? toBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "") : "";
  return `#${new URLSearchParams({ game, link, identity, title, local: isLocal ? "1" : "" })}`;
}

/** Throws if the bytes are not base64url. */
export function parseHandOver(fragment: string): HandOver {
  const { game, link = "", identity, title, local } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  return {
    link: /^[?#]/.test(link) ? link : "",
    bytes: game ? fromBase64(game.replaceAll("-", "+").replaceAll("_", "/")) : undefined,
    identity,
    title,
    isLocal: !!local,
  };
}

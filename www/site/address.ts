/** Keeps the address bar and the player in step, so that the address is always a working link and Back works. */
import type { TsPlayer } from "../player/ts-player.ts";
import { formatLink, type Link, parseLink } from "../source/link.ts";

/** The link in the address; null if it is refused. */
function addressLink(): Link | null {
  try {
    return parseLink(location.href);
  } catch {
    return null;
  }
}

export function namesProgram(link: Link | null): boolean {
  return link === null || Boolean(link.url || link.basic || link.state || link.cart);
}

export function addressNamesProgram(): boolean {
  return namesProgram(addressLink());
}

export function navigate(player: TsPlayer, link: Link): void {
  const shown = addressLink();
  const query = formatLink(link);
  if (!shown || query !== formatLink(shown)) history.pushState(null, "", location.pathname + query);
  player.openAddress(location.href);
  player.focus();
}

export function followPlayer(player: TsPlayer): void {
  const write = (started: boolean) => {
    const shown = addressLink();
    const link = player.link ?? {};
    if (shown && formatLink(link) === formatLink(shown)) return;
    // Each run of a listing that is being edited would otherwise be a step for Back.
    const step = started && !(link.basic && shown?.basic);
    history[step ? "pushState" : "replaceState"](null, "", location.pathname + formatLink(link));
  };
  player.addEventListener("ts-start", () => player.status === "loading" || write(true));
  player.addEventListener("ts-change", () => player.started && write(false));
  addEventListener("popstate", () => player.openAddress(location.href));
}

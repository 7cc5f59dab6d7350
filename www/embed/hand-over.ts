/** Carries a running game from an embed to a new tab, by message, since the two do not share storage. */

const WANTED = "hand-over";
const PATIENCE_MS = 20_000;

/** A link to the moment, as `formatLink` writes it; or, where no link can hold the moment, a saved state. */
export type Game = string | ArrayBuffer;

/** In the embed: opens `address`, which plays afresh if nothing arrives. False if the tab was blocked. */
export function handOver(address: string, game: Promise<Game>): boolean {
  const url = new URL(address);
  url.search += `${url.search && "&"}${WANTED}`;
  const tab = open(url);
  const answer = async ({ source, origin, data }: MessageEvent): Promise<void> => {
    if (source !== tab || origin !== location.origin || data !== WANTED) return;
    removeEventListener("message", answer);
    tab?.postMessage(await game, origin);
  };
  if (tab) addEventListener("message", answer);
  return tab !== null;
}

/** In the site: the state from the embed that opened this tab; or null, and then the page's address says what to play. */
export async function takeHandOver(): Promise<Blob | null> {
  const embed: Window | null = window.opener;
  if (!embed || !new URLSearchParams(location.search).has(WANTED)) return null;
  const game = await new Promise<Game | null>((resolve) => {
    addEventListener("message", ({ source, origin, data }) => {
      if (source === embed && origin === location.origin) resolve(data);
    });
    setTimeout(resolve, PATIENCE_MS, null);
    embed.postMessage(WANTED, location.origin);
  });
  if (typeof game === "string") history.replaceState(null, "", location.pathname + game);
  return game instanceof ArrayBuffer ? new Blob([game]) : null;
}

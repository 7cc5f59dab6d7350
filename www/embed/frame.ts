/** embed.html: one player, which the page around it can drive. */

import "../player/ts-player.ts";
import type { TsPlayer } from "../player/ts-player.ts";
import { assetUrl } from "../source/assets.ts";
import { formatLink } from "../source/link.ts";
import { answerHost } from "./api.ts";
import { type Game, handOver } from "./hand-over.ts";
import { takeLooseKeys } from "./loose-keys.ts";

/** Well within what every browser takes in an address. */
const MAX_ADDRESS_LENGTH = 60_000;

const player = document.querySelector("ts-player") as TsPlayer;
const tabLinks = player.querySelectorAll("a");
const query = new URLSearchParams(location.search);
const site = assetUrl("");

function posterUrl(): string | null {
  const poster = query.get("poster");
  try {
    const url = poster ? new URL(poster, location.href) : null;
    return url && /^https?:$/.test(url.protocol) && !url.username && !url.password ? url.href : null;
  } catch {
    return null;
  }
}

async function packGame(): Promise<Game> {
  try {
    const { Sharing } = await import("../player/sharing/sharing.ts");
    const moment = formatLink((await player.ui.part(Sharing).moment()).link);
    if (moment.length <= MAX_ADDRESS_LENGTH) return moment;
  } catch {
    // A local file has no link, and packing needs a download, which may fail. A whole state needs neither.
  }
  return player.saveState().arrayBuffer();
}

function openInTab(event: MouseEvent): void {
  if (!player.programTitle || player.status === "loading") return;
  player.pause();
  if (handOver((event.currentTarget as HTMLAnchorElement).href, packGame())) event.preventDefault();
}

function leadTo(link: string): void {
  for (const anchor of tabLinks) anchor.href = site + link;
}

/** Keys that reach this frame are for the machine, unless one of the player's own controls has them. */
function focusMachine(): void {
  if (document.hasFocus() && document.activeElement === document.body) player.focus();
}

leadTo(location.search + location.hash);
for (const anchor of tabLinks) anchor.addEventListener("click", openInTab);
player.addEventListener("ts-start", () => {
  document.title = `${player.programTitle} · TSPlay`;
  leadTo(formatLink(player.link ?? {}));
});
player.querySelector("button")?.addEventListener("click", async () => {
  (await player.ui.notices.fetched(import("../library/share-dialog.ts")))?.showShare(player.ui);
});
// On a click the window is focused before the control is, so wait to see where the focus lands.
addEventListener("focus", () => setTimeout(focusMachine));

player.listingPanel = () => import("../editor/listing-panel.ts");
player.poster = posterUrl();
// Some hosts drop ".html" from addresses, and this one would then be taken for a file to play.
player.src = assetUrl("embed.html") + location.search + location.hash;
player.autoplay = query.get("autoplay") !== "0";
focusMachine();
takeLooseKeys(player);
answerHost(player);

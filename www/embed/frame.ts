/** embed.html: one player, which the page around it can drive. */

import "../player/ts-player.ts";
import type { TsPlayer } from "../player/ts-player.ts";
import { assetUrl } from "../source/assets.ts";
import { formatLink } from "../source/link.ts";
import { answerHost } from "./api.ts";
import { handOver } from "./hand-over.ts";

/** Well within what every browser takes in an address. */
const MAX_ADDRESS_LENGTH = 60_000;

const player = document.querySelector("ts-player") as TsPlayer;
const tabLink = player.querySelector("a") as HTMLAnchorElement;
const query = new URLSearchParams(location.search);
const site = assetUrl("");

/** The new tab shares no storage with this frame, so the game travels in the address or else by message. */
function openInTab(event: MouseEvent): void {
  if (!player.programTitle || player.status === "loading") return;
  player.pause();
  const moment = player.momentLink();
  const address = moment && site + formatLink(moment);
  if (address && address.length <= MAX_ADDRESS_LENGTH) tabLink.href = address;
  else if (handOver(site, player.saveState())) event.preventDefault();
}

/** Keys that reach this frame are for the machine, unless one of the player's own controls has them. */
function focusMachine(): void {
  if (document.hasFocus() && document.activeElement === document.body) player.focus();
}

tabLink.href = site + location.search + location.hash;
tabLink.addEventListener("click", openInTab);
player.addEventListener("ts-start", () => {
  document.title = `${player.programTitle} · TSPlay`;
  tabLink.href = site + formatLink(player.link ?? {});
});
// On a click the window is focused before the control is, so wait to see where the focus lands.
addEventListener("focus", () => setTimeout(focusMachine));

player.poster = query.get("poster");
player.src = location.href;
player.autoplay = query.get("autoplay") !== "0";
focusMachine();
answerHost(player);

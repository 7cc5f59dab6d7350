/** "Open in a tab": a real link, which is given the game just before it is followed, in whatever way that is done. */
import { codeOf } from "../core/errors.ts";
import type { Request } from "../player/session/program.ts";
import type { TsPlayer } from "../player/ts-player.ts";
import { assetUrl, playUrl } from "../source/assets.ts";
import { formatLink } from "../source/link.ts";
import { formatHandOver } from "./hand-over.ts";

/** Firefox takes an address of 1 MiB, and Chromium one of twice that. */
const MAX_ADDRESS_LENGTH = 1_000_000;
const MAX_BYTES = MAX_ADDRESS_LENGTH * 0.75;
/** A long press on an iPhone gives only the first of these, and a keyboard only the others. */
const PRESSES = ["pointerdown", "click", "auxclick", "contextmenu"] as const;
const topic = "tab";

/** Files that have not started, read ahead since a press cannot wait for them. */
const contents = new WeakMap<File, Uint8Array>();

async function readAhead(file: File | undefined): Promise<void> {
  if (!file || file.size > MAX_BYTES) return;
  // The loader reports a file that cannot be read.
  const bytes = await file.arrayBuffer().catch(() => {});
  if (bytes) contents.set(file, new Uint8Array(bytes));
}

/** The frame's own link, without the parts that are only for a frame. */
function ownLink(): string {
  const parts = location.search.slice(1).split("&");
  const query = parts.filter((part) => !/^(autoplay|poster)=/.test(part)).join("&");
  return (query && `?${query}`) + location.hash;
}

/** A link to what waits for Play, is still loading or has failed. */
function linkToRequest({ link, address, page, file, cartridge, saved }: Request, isBadInput: boolean): string {
  const unread = address ?? page;
  if (unread?.startsWith(assetUrl("embed.html"))) return ownLink();
  if (unread) return `${formatLink(link)}#${new URLSearchParams({ src: unread })}`;
  const bytes = file && contents.get(file);
  if (saved || cartridge || (file && !bytes)) return formatHandOver({});
  if (file) return formatHandOver({ link: formatLink(link), bytes, title: file.name, isLocal: true });
  // It may be a listing, for the tab to open in the editor.
  return isBadInput ? formatHandOver({ link: formatLink(link) }) : formatLink(link) || ownLink();
}

function linkToGame({ core, ui: { loader } }: TsPlayer): string {
  const { program, exactLink } = loader;
  const isLocal = !loader.link;
  const link = { ...exactLink, line: undefined, state: undefined, replay: undefined };
  // A state would not go on playing back.
  if (loader.link?.replay && core.view?.replay?.isWatched) return formatLink(loader.link);
  // A moment leaves out the program's file, which may be a whole disk. Only the full build can pack one.
  const state = isLocal ? undefined : core.full?.use((emulator) => emulator.packMoment());
  if (state) return formatLink({ ...link, state });
  const bytes = core.use((emulator) => emulator.saveState());
  const options = isLocal ? { keys: link.keys } : link;
  return formatHandOver({ ...program, link: formatLink(options), bytes, isLocal });
}

/** Undefined if no address can hold the game. */
function addressOf(player: TsPlayer): string | undefined {
  const { wanted, failure } = player.ui.loader;
  const fitting = (link: string): string | undefined => (link.length < MAX_ADDRESS_LENGTH ? playUrl(link) : undefined);
  if (player.started) return fitting(linkToGame(player));
  // A card hides the notices here, so the tab gives the reason.
  return fitting(linkToRequest(wanted, codeOf(failure) === "bad-input")) ?? playUrl(formatHandOver({}));
}

/** No page can tell whether a tab has opened, so this says what to do if it has not. */
function sayItHasGone({ ui: { downloads, files, notices, panel } }: TsPlayer): void {
  const text = "The game goes on in a new tab. If none has opened, this page forbids it.";
  notices.show({ text, topic, actions: { "Download this game": () => downloads.state() } });
  if (files.onTape.length > 0) {
    const text = "The files that you saved to tape do not go with the game.";
    notices.show({ text, actions: { "See them": () => panel.show("tape") }, sticky: true });
  }
  if (panel.hasUnrunText())
    notices.show({ text: "The changes that you have not run stay in this editor.", sticky: true });
}

function sayItIsTooLarge({ ui: { downloads, notices } }: TsPlayer): void {
  const text = "This game is too large to go to a tab. Download it, and open that file there.";
  const actions = {
    "Download this game": () => downloads.state(),
    "Empty tab": () => open(playUrl(""), "_blank", "noopener"),
  };
  notices.show({ text, topic, actions, sticky: true });
}

function press(player: TsPlayer, anchor: HTMLAnchorElement, event: MouseEvent): void {
  // The first half of a double click has opened the tab.
  if (event.detail > 1 && event.type.endsWith("click")) {
    event.preventDefault();
    return;
  }
  const address = addressOf(player);
  if (!address) {
    event.preventDefault();
    sayItIsTooLarge(player);
    return;
  }
  anchor.href = address;
  if (player.started || player.status === "loading") player.pause();
  if (player.started && (event.type === "click" || event.button === 1)) sayItHasGone(player);
}

/** Makes each link among the player's children lead to its game on the site. */
export function offerTab(player: TsPlayer): void {
  player.addEventListener("ts-change", () => player.started || readAhead(player.ui.loader.wanted.file));
  for (const anchor of player.querySelectorAll("a")) {
    anchor.href = playUrl(ownLink());
    for (const name of PRESSES) anchor.addEventListener(name, (event) => press(player, anchor, event));
  }
}

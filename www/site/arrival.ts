/** Opens what an embed has handed to this tab. */
import { hash } from "../common/hash.ts";
import { type HandOver, parseHandOver } from "../embed/hand-over.ts";
import type { TsPlayer } from "../player/ts-player.ts";
import { archiveFile } from "../source/address.ts";
import { playUrl } from "../source/assets.ts";
import { fetchSource } from "../source/fetch.ts";
import { editAtPrompt, failedText } from "./listing-faults.ts";

const NOT_CARRIED =
  "The file had not started in the embedded player, and could not be carried here. Try again once it is running.";
const DAMAGED = "The game in this address is damaged.";

function parsed(fragment: string): HandOver | undefined {
  try {
    return parseHandOver(fragment);
  } catch {
    return undefined;
  }
}

async function editFailedListing(player: TsPlayer): Promise<void> {
  const text = await failedText(player);
  if (!text) return;
  // With the prompt's own address, this entry and its listing stay.
  history.replaceState(history.state, "", location.pathname);
  await editAtPrompt(player, { text, from: 0 });
}

/** A state has neither the link's switches, nor the notes and the other members of an archive's zip. */
async function fillIn({ core, ui: { loader, settings } }: TsPlayer): Promise<void> {
  const { program, link } = loader;
  const { url, member, muted, crt, stereo } = link ?? {};
  settings.apply(Object.fromEntries(Object.entries({ muted, crt, stereo }).filter(([, on]) => on !== undefined)));
  if (!program || !url || !archiveFile(url)) return;
  const source = await fetchSource(core, url, { member, goal: "resume" }).catch(() => {});
  if (source) await loader.describe({ ...program, source });
}

/** A local file has the address of the home page, so the next program would otherwise keep this entry and its game. */
function leaveEntryBehind({ ui: { loader } }: TsPlayer, fragment: string): void {
  const identity = loader.program?.identity;
  const stop = loader.events.on("start", (program) => {
    if (program.identity === identity) return;
    stop();
    if (history.state === fragment) history.pushState(null, "", location.href);
  });
}

/** The fragment moves to the history's entry, which keeps it for a reload. The address is then one to pass on. */
export async function arrive(player: TsPlayer, fragment: string): Promise<void> {
  const { games, loader, notices } = player.ui;
  const handed = parsed(fragment);
  const { link = "", bytes, identity, title = "", isLocal } = handed ?? {};
  const isEmpty = !link && !bytes;
  history.replaceState(isEmpty ? null : fragment, "", location.pathname + (isLocal ? "" : link));
  const saved = bytes && identity ? { state: bytes, title, identity } : undefined;
  const file = bytes && isLocal ? new File([bytes as BlobPart], title) : undefined;
  const isOpen = await loader.open({ link: {}, page: playUrl(link), saved, file });
  if (isEmpty) return notices.show({ text: handed ? NOT_CARRIED : DAMAGED, sticky: true });
  if (!isOpen && !saved) await editFailedListing(player);
  if (player.started) leaveEntryBehind(player, fragment);
  if (!isOpen || !saved) return;
  // As with a shared moment, Continue then offers only the games that went on from this one.
  games.current.item.moment = String(hash(fragment));
  await fillIn(player);
}

/** Opens what the history's present entry names. */
import type { TsPlayer } from "../player/ts-player.ts";

/** What an embed has handed to this tab. It comes in the address, and is then kept in the entry. */
export const handedOver = (): string | null => (location.hash.startsWith("#game=") ? location.hash : history.state);

export async function openEntry(player: TsPlayer): Promise<unknown> {
  const game = handedOver();
  if (!game) return player.openAddress(location.href);
  return (await player.ui.loader.prepare(import("./arrival.ts")))?.arrive(player, game);
}

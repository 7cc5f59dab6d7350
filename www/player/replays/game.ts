/** The game so far, for sharing. */
import type { Core } from "../../core/core.ts";
import type { JobOptions } from "../../core/jobs/run.ts";
import type { ShareOrder } from "../../core/types.ts";

export type Making = Pick<JobOptions, "signal" | "progress">;

export interface Game {
  /** Seconds of play that a replay can hold. */
  length: number;
  /** Each leaves out so many seconds from the start. */
  file(skipped?: number, making?: Making): Promise<Blob>;
  /** The value of a `#replay=` link. */
  packed(skipped?: number, making?: Making): Promise<string>;
}

/** Runs a job on a copy of the game, with its past from that time on. */
export async function makeFromPast(
  core: Core,
  from: number,
  share: ShareOrder,
  options?: JobOptions,
): Promise<Uint8Array> {
  const copy = (await core.loadFull()).use((emulator) => emulator.excerpt(from));
  const { made } = await core.job({ share }, copy, options);
  if (made.length === 0) throw new Error("There is nothing to save yet.");
  return made;
}

export function gameOf(core: Core): Game {
  const { seconds = 0, gameStart = 0 } = core.use((emulator) => emulator.view()) ?? {};
  return {
    length: seconds - gameStart,
    async file(skipped = 0, making) {
      const from = gameStart + skipped;
      return new Blob([(await makeFromPast(core, from, { replayFile: { from } }, making)) as BlobPart]);
    },
    async packed(skipped = 0, making) {
      const from = gameStart + skipped;
      return new TextDecoder().decode(await makeFromPast(core, from, { replayLink: { from } }, making));
    },
  };
}

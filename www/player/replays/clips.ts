import { saveFile } from "../../common/files.ts";
import { observed } from "../../common/observed.ts";
import type { Session } from "../session/session.ts";
import { makeFromPast } from "./game.ts";

/** Seconds on the machine's clock. */
export interface Stretch {
  from: number;
  until: number;
}

/** Saves a stretch of the game as a GIF or a video. */
export class Clips {
  /** From 0 to 1, while one is being made. */
  @observed done: number | undefined;
  #job = new AbortController();

  constructor(private readonly session: Session) {}

  save(stretch: Stretch, asVideo: boolean): void {
    this.session.notices.attempt(() => this.#make(stretch, asVideo));
  }

  stop(): void {
    this.#job.abort();
  }

  async #make(stretch: Stretch, asVideo: boolean): Promise<void> {
    const { core, loader, notices } = this.session;
    const title = loader.program?.title ?? "";
    const progress = (done: number): void => {
      this.done = done;
    };
    this.#job = new AbortController();
    const making = { signal: this.#job.signal, progress };
    progress(0);
    try {
      if (!asVideo) return saveFile(await makeFromPast(core, stretch.from, { gif: stretch }, making), title, ".gif");
      const video = await (await notices.fetched(import("./video.ts")))?.makeVideo((output) =>
        makeFromPast(core, stretch.from, { frames: stretch }, { ...making, output }),
      );
      if (video) saveFile(video.file, title, video.ending);
    } finally {
      this.done = undefined;
    }
  }
}

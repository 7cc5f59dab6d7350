import { observed, watch } from "../../common/observed.ts";
import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";

const SLICE_MS = 12;

/** Watching a replay. */
export class Replay {
  /** Where the viewer has scrubbed to, until the machine is there. */
  @observed wanted: number | undefined;
  #wasWatched = false;

  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {
    // A key takes over too, and nobody can play at the speed at which they were watching.
    watch(
      () => !!session.core.view?.replay?.isWatched,
      (isWatched) => {
        if (this.#wasWatched && !isWatched) session.settings.apply({ speed: 1 });
        this.#wasWatched = isWatched;
      },
    );
  }

  watchAgain(): void {
    const { core, runner } = this.session;
    const { isWatched, start = 0 } = core.view?.replay ?? {};
    if (!isWatched) {
      this.ui.games.branch(false);
      this.ui.games.offerUndo("You left your own game.");
    }
    this.seek(start);
    runner.resume();
  }

  /** A far place may have yet to be checked, which takes a while. */
  async seek(seconds: number): Promise<void> {
    const { core, loader, runner } = this.session;
    const [isSeeking, tag] = [this.wanted !== undefined, loader.program?.tag];
    this.wanted = seconds;
    if (isSeeking) return;
    const full = await core.loadFull();
    runner.hold("seek", true);
    let until = performance.now() + SLICE_MS;
    while (this.wanted !== undefined && loader.program?.tag === tag && !loader.loading) {
      const { wanted } = this;
      if (full.use((emulator) => emulator.seekReplay(wanted)) !== false) break;
      if (performance.now() < until) continue;
      await new Promise((resolve) => setTimeout(resolve));
      until = performance.now() + SLICE_MS;
    }
    this.wanted = undefined;
    core.refresh();
    runner.hold("seek", false);
  }

  async takeOver(): Promise<void> {
    const { core, runner } = this.session;
    this.wanted = undefined;
    (await core.loadFull()).command((emulator) => emulator.takeOver());
    runner.resume();
  }
}

/** When a program has failed, plays the same keys on a copy of another machine, and moves there if that does better. */
import type { Link } from "../../core/types.ts";
import { supply } from "../session/making.ts";
import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";

/** Failures of one start that are tried. Each means going through the whole game twice. */
const MOST_TRIES = 3;

export class SecondOpinion {
  #job = new AbortController();
  #tries = 0;

  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {
    session.loader.events.on("ask", () => this.#job.abort());
    session.core.events.on("started", () => (this.#tries = 0));
  }

  /** If anything goes wrong, the visitor is only left without the help. */
  async ask(): Promise<void> {
    const { core, loader } = this.session;
    // A word for a number is the commonest error of all, and is not worth the full build's download.
    const isSlip = core.view?.canAskAgain && core.view.report?.code === "2";
    if (isSlip || loader.loading || core.view?.replay?.isWatched || this.#tries++ >= MOST_TRIES) return;
    this.#job.abort();
    this.#job = new AbortController();
    const [{ signal }, outputs] = [this.#job, [] as Uint8Array[]];
    try {
      const failure = (await core.loadFull()).use((emulator) => emulator.failure());
      if (failure) await core.job("secondOpinion", failure, { signal, supply, output: (made) => outputs.push(made) });
    } catch {
      return;
    }
    const [part, advice] = outputs.slice(0, 2).map((bytes) => new TextDecoder().decode(bytes));
    const [name = "", value] = part?.split("=") ?? [];
    if (advice && !signal.aborted) this.#act({ [name]: Number(value) || value }, advice, outputs[2]);
  }

  #act(change: Link, advice: string, game: Uint8Array | undefined): void {
    const { core, loader, notices } = this.session;
    const move = () => this.#move(change, game);
    const isNamed = Object.keys(change).some((name) => loader.program?.request.link[name as keyof Link]);
    // A visitor who has gone on since then would lose what they have done.
    if (!isNamed && core.view?.hasFailed) move();
    else notices.show({ text: advice, actions: { Switch: move }, topic: "second-opinion", sticky: true });
  }

  async #move(change: Link, game: Uint8Array | undefined): Promise<void> {
    const [{ loader, notices }, { games }] = [this.session, this.ui];
    const text = (await loader.reopen({ ...change, hz: undefined }, { game })) && loader.program?.plan.change;
    if (!text) return;
    // It is the visitor's game going on, so it is stored as one, and one notice tells of it.
    games.use();
    notices.dismiss(notices.list.find((notice) => notice.text === text));
    games.offerUndo(text);
  }
}

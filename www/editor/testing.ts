import { observed } from "../common/observed.ts";
import type { TestReport } from "../core/types.ts";
import { supply } from "../player/session/making.ts";
import type { Request } from "../player/session/program.ts";
import type { Session } from "../player/session/session.ts";
import type { Ui } from "../player/ui.ts";
import type { Games } from "../player/work/games.ts";
import { ask } from "./proofreading.ts";

/** `request` is of the program that was in hand, and `replays` has one for each fault. */
export type Tested = TestReport & { text: string; request?: Request; replays: Uint8Array[] };

/** "Test it": a playtest of the editor's text, and the replays of what it finds. A result outlasts its editor. */
export class Testing {
  /** From 0 to 1, while a test is under way. */
  @observed progress: number | undefined;
  @observed result: Tested | undefined;
  /** Why the last test has no result. */
  @observed failure = "";
  /** The game that a replay took the place of. */
  @observed private left: Games["past"][number] | undefined;
  #replay: Games["current"] | undefined;
  #job = new AbortController();

  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {}

  /** Whether Undo leads to the game that was in hand before a replay. */
  get canGoBack(): boolean {
    const { past, current } = this.ui.games;
    return !!this.left && this.left === past.at(-1) && this.#replay === current;
  }

  isReturningTo(tag: number | undefined): boolean {
    return !!this.left && this.left.program.tag === tag && this.left.game === this.ui.games.current;
  }

  /** An editor has opened with this text. */
  begin(text: string): void {
    this.failure = "";
    const isSameVisit = this.canGoBack || this.left?.game === this.ui.games.current;
    if (text !== this.result?.text && !isSameVisit) [this.result, this.left] = [undefined, undefined];
  }

  /** It works on a copy, so the machine goes on meanwhile. */
  async start(text: string): Promise<void> {
    if (this.progress !== undefined) return;
    const { core, loader } = this.session;
    this.#job = new AbortController();
    const [{ signal }, request, replays] = [this.#job, loader.program?.request, [] as Uint8Array[]];
    // Whole hundredths, so that the view is not drawn again for every slice.
    const progress = (fraction: number) => (this.progress = Math.floor(100 * fraction) / 100);
    [this.progress, this.failure] = [0, ""];
    try {
      const copy = core.use((emulator) => emulator.copy());
      const output = (bytes: Uint8Array) => replays.push(bytes);
      const report = await ask<TestReport>(core, { test: { text } }, copy, { signal, supply, progress, output });
      this.result = { ...report, text, request, replays };
    } catch (error) {
      if (!signal.aborted) this.failure = `The test could not be made. ${(error as Error).message}`;
    }
    if (!signal.aborted) this.progress = undefined;
  }

  stop(): void {
    this.#job.abort();
    this.progress = undefined;
  }

  /** The replay opens as a moment of the program that was tested, so the address stays a link to that. */
  async watch(fault: number, name: string): Promise<boolean> {
    const [{ core, loader, runner }, { games }, { result }] = [this.session, this.ui, this];
    const state = result?.replays[fault];
    if (!state) return false;
    const { isVersion, label, request, text } = result;
    const saved = { state, identity: label.identity, title: label.isUnnamed ? name : label.title };
    const basic = () => core.full?.use((_, wasm) => wasm.packText(text));
    const own = isVersion && request ? request : { link: { basic: basic(), title: name, keys: request?.link.keys } };
    const link = { ...own.link, state: undefined, replay: undefined, line: undefined };
    const isInReplay = this.canGoBack && core.view?.replay?.isWatched;
    if (!(await loader.open({ ...own, link, saved }))) return false;
    // One step of Undo leads back to the game, however many replays have been watched.
    if (isInReplay) games.past = games.past.slice(0, games.past.indexOf(this.left as Games["past"][number]) + 1);
    // Continue then offers no other game.
    games.current.item.moment = games.current.item.id;
    this.#replay = games.current;
    this.left = games.past.at(-1);
    this.#announce(text);
    runner.resume();
    return true;
  }

  /** Where the editor would leave the picture no room, it makes way until the visitor comes back. */
  #announce(tested: string): void {
    const [{ games, notices, panel }, text] = [this.ui, "This is a replay of the test."];
    const back = () => games.undo().then(() => panel.show("listing", { text: tested, from: 0 }));
    if (panel.coversControls)
      notices.show({ text, topic: "undo", actions: { "Back to the editor": back }, sticky: true });
    else games.offerUndo(text);
  }
}

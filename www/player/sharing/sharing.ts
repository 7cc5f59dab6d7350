import { scaled } from "../../common/canvas.ts";
import type { JobOptions } from "../../core/jobs/run.ts";
import type { Link, OwnOrder } from "../../core/types.ts";
import { type Game, gameOf } from "../replays/game.ts";
import { supply } from "../session/making.ts";
import type { Session } from "../session/session.ts";
import type { Ui } from "../ui.ts";
import { Recording } from "../work/recording.ts";

/** A link, and what the visitor should know of it. */
export interface Shared {
  link: Link;
  /** What it does, if that is not plain from the link. */
  does?: string;
  /** What is on this device, and not in the link. */
  leftOut: string[];
}

const LOCAL = "This program is only on this device, so no link can lead to it.";
const OUTSIDE_LINES = "any variables and machine code that are not in its lines";
const STARTS_CHANGED = "The link starts the program with your changes.";

/** Links to what is running. Each rejects with the reason, if there can be none. */
export class Sharing {
  constructor(
    private readonly session: Session,
    private readonly ui: Ui,
  ) {}

  /** Whether there may be a link to the program, as there is not to a local file that is as it was opened. */
  get hasProgram(): boolean {
    return !!(this.session.loader.link || this.session.core.view?.edit);
  }

  /** The first of these that works: the link that it came by, its lines alone, its file with them, or this moment. */
  async program(signal: AbortSignal): Promise<Shared> {
    const { core, loader } = this.session;
    const leftOut = this.#leftOut(this.ui.files.onTape.length + this.ui.part(Recording).onDisk.length > 0);
    const { link, program } = loader;
    const plain = { ...link, state: undefined, replay: undefined };
    // Most programs are as they came, which needs no download to know.
    const isPlain = !core.view?.edit && !core.view?.hasOtherTape;
    const kinship = isPlain ? "same" : (await core.loadFull()).use((emulator) => emulator.kinship());
    if (kinship === "same") {
      if (!link) throw new Error(LOCAL);
      const isBare = !link.url && !link.basic && !link.cart;
      return { link: plain, leftOut, does: isBare ? "The link opens an empty machine." : undefined };
    }
    const start = async (): Promise<Shared> => ({
      link: { ...this.#fileLink(), state: await this.#make("startLink", signal) },
      does: STARTS_CHANGED,
      leftOut,
    });
    const lines = async (): Promise<Shared> => {
      const { machine, hz, memory } = program?.plan ?? {};
      const title = kinship === "other" ? "My program" : program?.title;
      const made = { basic: await this.#make("listingLink", signal), title, keys: link?.keys };
      const { lowram, rom } = program?.request.link ?? {};
      const model = machine === "ts2068" ? {} : { machine, hz, memory: machine === "spectrum" ? undefined : memory };
      const does = kinship === "other" ? "The link runs the BASIC that is in the machine." : STARTS_CHANGED;
      return {
        link: { ...made, ...model, lowram, rom },
        does,
        leftOut: kinship === "other" ? [...leftOut, OUTSIDE_LINES] : leftOut,
      };
    };
    const moment = async (): Promise<Shared> => ({
      ...(await this.moment()),
      does: "The program needs more than its lines, so the link resumes it from here.",
    });
    if (kinship === "other") return lines().catch(moment);
    return (kinship === "changed-file" ? start().catch(lines) : lines().catch(start)).catch(moment);
  }

  async moment(): Promise<Shared> {
    const link = this.#fileLink();
    const state = (await this.session.core.loadFull()).use((emulator) => emulator.packMoment());
    return { link: { ...link, state }, leftOut: this.#leftOut(this.ui.files.onTape.length > 0) };
  }

  async replay(game: Game, skipped: number, making: JobOptions): Promise<Shared> {
    return { link: { ...this.#fileLink(), replay: await game.packed(skipped, making) }, leftOut: this.#leftOut(false) };
  }

  game(): Game {
    return gameOf(this.session.core);
  }

  /** The screen as it is now, as a data: address. */
  poster(): string | undefined {
    return this.session.core.use((emulator) => scaled(emulator.frame(), 320, 240).toDataURL());
  }

  #fileLink(): Link {
    const { link, exactLink } = this.session.loader;
    if (!link) throw new Error(LOCAL);
    return { ...exactLink, line: undefined, state: undefined, replay: undefined };
  }

  #leftOut(hasFiles: boolean): string[] {
    const files = hasFiles ? ["the files that you have saved"] : [];
    if (this.session.loader.program?.request.rom) files.push("your replacement ROM");
    return this.ui.panel.hasUnrunText() ? ["the changes in the editor that you have not run", ...files] : files;
  }

  async #make(own: OwnOrder, signal: AbortSignal): Promise<string> {
    const { core } = this.session;
    const { made } = await core.job(
      { own },
      core.use((emulator) => emulator.copy()),
      { signal, supply },
    );
    return new TextDecoder().decode(made);
  }
}

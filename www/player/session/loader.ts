import { batch } from "@lit-labs/preact-signals";
import { createNanoEvents } from "nanoevents";
import { observed } from "../../common/observed.ts";
import type { Core } from "../../core/core.ts";
import { FAULT } from "../../core/errors.ts";
import type { Choice, Link, PlayEvent } from "../../core/types.ts";
import type { Status } from "../../player-api.ts";
import type { WaysOn } from "../../source/error.ts";
import { likelyBuild, prefetch } from "../../source/prefetch.ts";
import { makeGame, type Opening } from "./making.ts";
import type { Notices } from "./notices.ts";
import { type Opened, open, randomWord } from "./opening.ts";
import type { Program, Progress, Request, Saved } from "./program.ts";
import type { Settings } from "./settings.ts";
import { titleInZip } from "./title.ts";

/** `resume` goes on with a stored game of the program that failed, and `edit` opens its listing in the editor. */
export type Failure = WaysOn & { message: string; code?: string; resume?(): unknown; edit?(): unknown };

export interface Restart {
  /** RND gets another seed. */
  shuffle?: boolean;
  /** Any changes to the BASIC are left out. */
  original?: boolean;
  /** A listing to start in the place of the program's own lines. */
  text?: string;
}

interface Events {
  /** A load or a restart has been asked for. */
  ask(): void;
  /** A program has been opened, or restored from `saved`. A restart is not a start. */
  start(program: Program, saved?: Saved): void;
  restart(how: Restart): void;
  /** The machine is about to be replaced. */
  leave(): void;
  fail(message: string): void;
}

/** Which program is in the machine, and the loading or failure in front of it. */
export class Loader {
  readonly events = createNanoEvents<Events>();
  @observed program: Program | undefined;
  @observed loading: Progress | undefined;
  @observed failure: Failure | undefined;
  #last: { request: Request; old?: Program } = { request: { link: {} } };
  #opened: (Opened & { request: Request }) | undefined;
  #lastRestart: Restart = {};
  #tags = 0;
  #isPrepared = false;
  #job = new AbortController();

  constructor(
    private readonly core: Core,
    private readonly notices: Notices,
    private readonly settings: Settings,
  ) {
    core.events.on("started", (event) => this.#started(event));
    core.events.on("trap", () => {
      if (this.program && !this.loading) this.#last = { request: this.program.request };
      this.program = undefined;
      notices.clear();
      this.#fail({ message: FAULT, retry: true });
    });
  }

  get status(): Status {
    if (this.loading) return "loading";
    return this.failure ? "failed" : (this.core.view?.status ?? "idle");
  }

  /** A link that opens this program; null if it needs a file of the visitor's. */
  get link(): Link | null {
    const request = this.program?.request;
    return request && !request.file && !request.cartridge && !request.rom ? request.link : null;
  }

  /** What was last asked for, whether or not it has opened. */
  get wanted(): Request {
    return this.#last.request;
  }

  /** The program's link, naming the very member and program that a name led to. */
  get exactLink(): Link | undefined {
    const { request, source } = this.program ?? {};
    const isFound = request?.link.program && source?.bytes;
    return isFound ? { ...request.link, member: source.member, program: source.program } : request?.link;
  }

  /** Of several that overlap, the last wins. False if it failed or was overtaken; the old program then goes on. */
  async open(given: Request, old?: Program): Promise<boolean> {
    this.#last = { request: given, old };
    const opening = this.#begin();
    try {
      const request = await this.#read(given);
      opening.signal.throwIfAborted();
      this.#last = { request, old };
      const opened = await open(request, old, this.settings.values.realTape, opening);
      opening.signal.throwIfAborted();
      this.#opened = { ...opened, request };
      this.#play(opened.game, request.saved?.program?.tag ?? ++this.#tags);
      return !this.failure;
    } catch (error) {
      if (!opening.signal.aborted) this.#fail(error as Failure);
      return false;
    }
  }

  /** Waits for what the next `open` needs, as the start of that load. Gives nothing if it fails or is overtaken. */
  async prepare<T>(reading: Promise<T>): Promise<T | undefined> {
    const { signal } = this.#begin();
    const value = await reading.catch((error) => void (signal.aborted || this.#fail(error)));
    this.#isPrepared = !signal.aborted && !!value;
    return signal.aborted ? undefined : value;
  }

  /** A replacement ROM stays in the machine, as it would in a real one. */
  openFile(file: File): Promise<boolean> {
    const { link, rom } = (this.program?.plan.rom && this.program.request) || {};
    return this.open({ link: { rom: link?.rom }, file, rom });
  }

  /** Starts the same file again with other options. */
  reopen(change: Link, rest: Partial<Request> = {}): Promise<boolean> {
    const { request } = this.program ?? this.#last;
    // The link's own program may have been found on some other member than the link would open without it.
    const member = "program" in change ? this.exactLink?.member : request.link.member;
    const link = { ...request.link, member, state: undefined, replay: undefined, line: undefined, ...change };
    return this.open({ ...request, ...rest, link }, this.program);
  }

  /** Tries the last request again, perhaps with the visitor's answer to its failure. */
  retry(change: Partial<Request> = {}): Promise<boolean> {
    return this.open({ ...this.#last.request, ...change }, this.#last.old);
  }

  choose({ member, program }: Choice): void {
    const { request } = this.#last;
    this.open({ ...request, link: { ...request.link, member, program: program?.toString() } });
  }

  /** Gives up any load, or puts its failure away. */
  cancel(): void {
    this.#job.abort();
    batch(() => (this.loading = this.failure = undefined));
  }

  /** A program that the visitor has changed starts with their lines. Rejects if it cannot, and false if overtaken. */
  async restart(how: Restart = {}): Promise<boolean> {
    const [{ core, program }, { shuffle, original, text }] = [this, how];
    if (!program || this.loading) return false;
    this.#lastRestart = how;
    const chance = { clock: randomWord(), seed: shuffle ? randomWord() : undefined };
    const isEdited = text !== undefined || (core.view?.edit === "changed" && !original);
    this.events.emit("ask");
    this.events.emit("leave");
    const restartAtOnce = (): boolean =>
      batch(() => {
        const isDone = core.command((emulator) => emulator.restart(chance.clock, chance.seed)) !== false;
        if (isDone && this.program) this.failure = undefined;
        return isDone;
      });
    // A saved state does not say how its program starts, so a job must find that out.
    if (isEdited || !restartAtOnce()) {
      const opening = this.#begin();
      try {
        if (isEdited) await core.loadFull();
        const order = isEdited ? { own: { edited: { ...chance, text } } } : { restart: chance };
        this.#play(
          await makeGame(
            order,
            core.use((emulator) => emulator.copy()),
            opening,
          ),
          program.tag,
        );
      } catch (error) {
        if (opening.signal.aborted) return false;
        this.cancel();
        throw error;
      }
    }
    return !!this.program;
  }

  /** Changes the `keys=` of this program's link. */
  setKeys(keys: string | undefined): void {
    const { program } = this;
    if (program)
      this.program = { ...program, request: { ...program.request, link: { ...program.request.link, keys } } };
  }

  /** A zip from which one member was fetched has others, which the core never saw. */
  async describe({ tag, source }: Program): Promise<void> {
    const listed = await source.describe?.();
    if (this.program?.tag !== tag) return;
    const plan = { ...this.program.plan, ...(listed && { members: listed.playable, others: listed.others }) };
    this.program = { ...this.program, plan, title: titleInZip(plan) ?? this.program.title };
  }

  #begin(): Opening {
    this.#job.abort();
    this.#job = new AbortController();
    const { signal } = this.#job;
    const progress = (now: Progress): void => {
      if (!signal.aborted) this.loading = now;
    };
    if (!this.#isPrepared) this.events.emit("ask");
    this.#isPrepared = false;
    batch(() => {
      progress({ words: "Starting" });
      this.failure = undefined;
    });
    return { core: this.core, signal, progress };
  }

  /** Starts the core, and has it read the request's address. A link's switches hold for this visit. */
  async #read({ address, page, ...request }: Request): Promise<Request> {
    const { core } = this;
    const { signal } = this.#job;
    const unread = address ?? page;
    // The guess reads only the address, and would miss a member that is named apart from it.
    if (!core.isStarted) prefetch(request.saved || request.link.member ? "" : (unread ?? ""));
    await core.start(likelyBuild(unread ?? "", request.link.member ?? request.file?.name));
    if (unread === undefined || signal.aborted) return request;
    const read = await core.read((wasm) => (page ? wasm.readPage(page) : wasm.readLink(unread, document.baseURI)));
    const { crt, stereo, muted, turbo } = read;
    const switches = Object.entries({ crt, stereo, muted, realTape: turbo === undefined ? turbo : !turbo });
    if (!request.saved) this.settings.apply(Object.fromEntries(switches.filter(([, on]) => on !== undefined)));
    return { ...request, link: { ...read, ...request.link } };
  }

  #play(game: Uint8Array, tag: number): void {
    this.events.emit("leave");
    batch(() => {
      this.loading = undefined;
      this.core.command((emulator) => emulator.play(game, tag));
    });
  }

  #started({ cause, label, plan: own }: Extract<PlayEvent, { kind: "started" }>): void {
    if (cause === "restart") this.events.emit("restart", this.#lastRestart);
    if (cause === "restart" || !this.#opened) return;
    const { request, source, warnings } = this.#opened;
    const { saved, game: _, ...rest } = request;
    const plan = saved?.program?.plan ?? { ...own, warnings: [...own.warnings, ...warnings] };
    const listing = request.file && plan.kind === "listing" && !plan.member && !saved && source.bytes;
    // A name in the listing itself comes before the link's.
    const title = (label.isUnnamed && request.link.title) || label.title;
    this.program = { ...label, title, plan, source, request: listing ? this.#asLink(rest, listing, title) : rest };
    this.#opened = undefined;
    this.notices.clear();
    this.events.emit("start", this.program, saved);
  }

  /** A local listing needs no file: a link can carry its text. Only the full build can have opened one. */
  #asLink(request: Request, bytes: Uint8Array, title: string): Request {
    try {
      const text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
      const basic = this.core.full?.use((_, wasm) => wasm.packText(text));
      // One that is not the file's name is in the text itself.
      const own = request.file?.name.includes(title) ? title : undefined;
      return { ...request, file: undefined, link: { ...request.link, basic, title: own } };
    } catch {
      return request;
    }
  }

  #fail(error: Failure): void {
    const message = error.message ?? String(error);
    // As one change, so that the old program's status does not show in between.
    batch(() => {
      this.cancel();
      this.failure = { ...error, message };
      this.events.emit("fail", message);
    });
  }
}

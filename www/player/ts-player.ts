/** `<ts-player>`: a Timex Sinclair in a page. ../player-api.ts describes its lasting interface. */
import type { TemplateResult } from "lit";
import { define, View } from "../common/view.ts";
import type { Core } from "../core/core.ts";
import type { Link, PlayerEmulator } from "../core/types.ts";
import type { LoadOptions, Machine, Status, TsPlayerElement } from "../player-api.ts";
import { listenToPage } from "./input/page-events.ts";
import { watchSize, watchVisibility } from "./layout/observers.ts";
import { watchUnsaved } from "./offers/storage.ts";
import { createParts } from "./parts.ts";
import type { Request } from "./session/program.ts";
import { Session } from "./session/session.ts";
import { screenshot } from "./storage/downloads.ts";
import type { Ui } from "./ui.ts";
import { frame, styles } from "./views/frame/frame.ts";

const players = new Set<TsPlayer>();

export class TsPlayer extends View implements TsPlayerElement {
  static override styles = styles;
  static override properties = {
    src: {},
    member: {},
    program: {},
    machine: {},
    poster: {},
    autoplay: { type: Boolean },
    fill: { type: Boolean, reflect: true },
    compact: { type: Boolean },
  };
  declare src: string | null;
  declare member: string | null;
  declare program: string | null;
  declare machine: Machine | null;
  declare poster: string | null;
  declare autoplay: boolean;
  /** Lay out inside the height that the page gives, in place of growing to fit. */
  declare fill: boolean;
  /** The look of an embed: no margins, and no keyboard unless it is needed. */
  declare compact: boolean;
  /** The site sets this to import the Listing panel, and so gains one. Not part of the stable interface. */
  listingPanel: (() => Promise<{ makePanel(core: Core, ui: Ui): HTMLElement }>) | null = null;

  readonly #session = new Session();
  readonly #ui: Ui = createParts(this, this.#session, () => this.#makeListing());
  #listing: HTMLElement | undefined;
  /** What the attributes said at the last load, so that only a change to them loads again. */
  #attributesLoaded: string | undefined;
  #announced = "";
  #line: number | undefined;

  constructor() {
    super();
    const { core, loader } = this.#session;
    loader.events.on("start", ({ title, plan }) => this.#fire("ts-start", { title, machine: plan.machine }));
    loader.events.on("fail", (message) => this.#fire("ts-error", { message }));
    core.events.on("report", ({ report }) => this.#fire("ts-report", report));
    core.events.on("view", ({ line }) => {
      if (line !== this.#line) this.#fire("ts-line", { line: line ?? null });
      this.#line = line;
    });
  }

  get status(): Status {
    return this.#ui.loader.status;
  }

  get paused(): boolean {
    return this.#ui.runner.paused;
  }

  set paused(paused: boolean) {
    this.#ui.runner.paused = paused;
  }

  get muted(): boolean {
    return this.#ui.settings.values.muted;
  }

  set muted(muted: boolean) {
    this.#ui.settings.apply({ muted });
  }

  /** The link that opens the running program; null if it came from a local file. */
  get link(): Link | null {
    return this.#ui.loader.link;
  }

  get programTitle(): string {
    return this.#ui.loader.program?.title ?? "";
  }

  /** A program is running or paused, with no load or failure in front of it. */
  get started(): boolean {
    return this.status === this.core.view?.status;
  }

  /** For tests and benchmarks. It is not part of the stable interface. */
  get core(): Core {
    return this.#session.core;
  }

  /** For the pages' own dialogs. It is not part of the stable interface. */
  get ui(): Ui {
    return this.#ui;
  }

  async load(source: string | URL | Blob, { name, member, program, machine }: LoadOptions = {}): Promise<boolean> {
    const given = Object.entries({ member, machine, program: program?.toString() }).filter(([, value]) => value);
    const link: Link = Object.fromEntries(given);
    if (!(source instanceof Blob)) return this.#open({ link, address: String(source) || undefined });
    return this.#open({ link, file: new File([source], name ?? (source as File).name ?? "Program") });
  }

  /** Opens the link in a page's address, as the site does with its own. */
  openAddress(page: string): Promise<boolean> {
    return this.#open({ link: {}, page });
  }

  /** The link in a page's address; null if it is refused, or if nothing has been loaded yet. */
  readAddress(page: string): Link | null {
    try {
      return this.core.use((_, wasm) => wasm.readPage(page)) ?? null;
    } catch {
      return null;
    }
  }

  async play(): Promise<void> {
    const { loader, runner } = this.#ui;
    if (loader.program || loader.loading) runner.resume();
    else await (this.#attributesLoaded ? loader.retry() : this.#loadAttributes());
  }

  pause(): void {
    this.paused = true;
  }

  restart(): void {
    this.#ui.games.restart();
  }

  type(text: string): void {
    this.#ui.input.type(text);
  }

  screenText(): string {
    return (this.core.view && this.core.use((emulator) => emulator.screenText())) ?? "";
  }

  async screenshot(): Promise<Blob> {
    return this.#fromGame(screenshot);
  }

  saveState(): Blob {
    return this.#fromGame((emulator) => new Blob([emulator.saveState() as BlobPart]));
  }

  async saveReplay(): Promise<Blob> {
    const { gameOf } = await import("./replays/game.ts");
    return this.#fromGame(() => gameOf(this.core)).file();
  }

  override focus(options: FocusOptions = { preventScroll: true }): void {
    if (this.hasUpdated) this.renderRoot.querySelector<HTMLElement>(".glass")?.focus(options);
    else this.updateComplete.then(() => this.focus(options));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    const [{ signal }, ui] = [this, this.#ui];
    players.add(this);
    listenToPage(ui, signal);
    this.onLeaving(watchUnsaved(ui));
    watchVisibility(this, (visible) => ui.runner.hold("unseen", !visible), signal);
    this.updateComplete.then(() => signal.aborted || watchSize(this.renderRoot, ui.layout, ui.screen, signal));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    players.delete(this);
    this.#ui.speaker.close();
  }

  protected override updated(): void {
    const loaded = this.#attributesLoaded;
    if (loaded ? this.src && this.#attributes() !== loaded : this.autoplay) this.#loadAttributes();

    const now = JSON.stringify([this.status, this.paused, this.muted, this.link, this.programTitle]);
    if (now !== this.#announced) this.#fire("ts-change", null);
    this.#announced = now;
    this.toggleAttribute("panel", !!this.#ui.panel.open);
  }

  protected override render(): TemplateResult {
    return frame(this.#ui, () => this.#pressPlay());
  }

  async #makeListing(): Promise<HTMLElement | undefined> {
    const module = await this.listingPanel?.();
    this.#listing ??= module?.makePanel(this.core, this.#ui);
    return this.#listing;
  }

  #attributes(): string {
    return JSON.stringify([this.src, this.member, this.program, this.machine]);
  }

  #open(request: Request): Promise<boolean> {
    this.#attributesLoaded = this.#attributes();
    return this.#ui.loader.open(request);
  }

  #loadAttributes(): Promise<boolean> {
    const { member, program, machine } = this;
    return this.load(this.src ?? "", { member, program, machine } as LoadOptions);
  }

  #pressPlay(): void {
    const { layout, loader } = this.#ui;
    for (const other of players) if (other !== this && other.#ui.runner.running) other.pause();
    // On a phone the page would otherwise scroll under the thumbs.
    if (layout.touch && layout.room.shape === "phone" && !layout.fills && !loader.program) layout.toggleFull();
    this.play();
    this.focus();
  }

  #fromGame<T>(make: (emulator: PlayerEmulator) => T): T {
    const made = this.core.view && this.core.use(make);
    if (made === undefined) throw new Error("No program has started yet.");
    return made;
  }

  #fire(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

define("ts-player", TsPlayer);

declare global {
  interface HTMLElementTagNameMap {
    "ts-player": TsPlayer;
  }
}

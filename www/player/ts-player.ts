/** `<ts-player>`: a Timex Sinclair in a page. ../player-api.ts describes its lasting interface. */
import { html, LitElement, nothing, type TemplateResult } from "lit";
import type { Core, MachineName } from "../core/types.ts";
import type { LoadOptions, Status, TsPlayerElement } from "../player-api.ts";
import { type Link, parseLink, parseTarget } from "../source/link.ts";
import { scaled, toPng } from "./canvas.ts";
import { greet } from "./greet.ts";
import { pickFile, takeFiles } from "./intake.ts";
import { listen } from "./listen.ts";
import { Narrator } from "./narrator.ts";
import { cover, noticeStack, soundChip } from "./overlays.ts";
import { Session } from "./session.ts";
import { Shell } from "./shell.ts";
import { strip } from "./strip.ts";
import { styles } from "./styles.ts";
import { theme } from "./theme.ts";
import { watchVisibility } from "./visibility.ts";

/** The parts that a first play can do without, by the tag that each defines. */
const PARTS = {
  "ts-controls": () => import("./controls/controls.ts"),
  "ts-panels": () => import("./panels/panels.ts"),
  "ts-filmstrip": () => import("./saves/filmstrip.ts"),
};

const players = new Set<TsPlayer>();

export class TsPlayer extends LitElement implements TsPlayerElement {
  static override styles = [theme, styles];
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
  declare machine: MachineName | null;
  declare poster: string | null;
  declare autoplay: boolean;
  /** Lay out inside the height that the page gives, in place of growing to fit. */
  declare fill: boolean;
  /** The look of an embed: no margins, and no keyboard unless it is needed. */
  declare compact: boolean;
  /** The site sets this to what defines `<ts-listing>`, and so gains a Listing panel. Not part of the stable interface. */
  listingPanel: (() => Promise<unknown>) | null = null;

  readonly #session = new Session();
  readonly #shell = new Shell(this.#session, this);
  readonly #narrator = new Narrator(this.#session);
  readonly #parts = new Set<string>();
  #connection = new AbortController();
  #asked = false;
  /** What the attributes said at the last load, so that only a change to them loads again. */
  #attributesLoaded = "";
  #announced = "";

  constructor() {
    super();
    const session = this.#session;
    session.on("change", () => this.requestUpdate());
    session.on("start", () => this.#started());
    session.on("report", () => this.#fire("ts-report", session.activity?.report));
    session.on("fail", () => this.#fire("ts-error", { message: session.failure?.message }));
  }

  get status(): Status {
    return this.#session.status;
  }

  get paused(): boolean {
    return this.#session.paused;
  }

  set paused(paused: boolean) {
    this.#session.setPaused(paused);
  }

  get muted(): boolean {
    return this.#session.settings.muted;
  }

  set muted(muted: boolean) {
    this.#session.configure({ muted }, false);
  }

  /** The link that opens the running program; null if it came from a local file. */
  get link(): Link | null {
    return this.#session.link;
  }

  get programTitle(): string {
    return this.#session.program?.title ?? "";
  }

  /** A program is running or paused, with no load or failure in front of it. */
  get started(): boolean {
    return this.status === this.#session.activity?.status;
  }

  /** For the site's own panels. It is not part of the stable interface. */
  get core(): Core | null {
    return this.#session.core;
  }

  async load(source: string | URL | Blob, { name, member, program, machine }: LoadOptions = {}): Promise<boolean> {
    const given = Object.entries({ member, machine, program: program?.toString() }).filter(([, value]) => value);
    const link: Link = Object.fromEntries(given);
    if (!(source instanceof Blob)) {
      return this.#openParsed(() => ({ ...(source ? parseTarget(String(source), document.baseURI) : {}), ...link }));
    }
    this.#noteLoad();
    return this.#session.open({ link, file: new File([source], name ?? (source as File).name ?? "Program") });
  }

  /** Opens the link in a page's address, as the site and the embed do with their own. */
  openAddress(address: string): Promise<boolean> {
    return this.#openParsed(() => parseLink(address));
  }

  /** Like `load`, for all that a link can say. An empty link gives a bare prompt. */
  open(link: Link): Promise<boolean> {
    const { crt, stereo, muted, turbo, keyboard } = link;
    const switches = Object.entries({ crt, stereo, muted, realTape: turbo === undefined ? turbo : !turbo });
    this.#session.configure(Object.fromEntries(switches.filter(([, on]) => on !== undefined)), false);
    if (keyboard !== undefined) this.#shell.chosenControls = keyboard ? "keyboard" : "none";
    this.#noteLoad();
    return this.#session.open({ link });
  }

  async play(): Promise<void> {
    const session = this.#session;
    if (session.program || session.loading) session.setPaused(false);
    else await (this.#asked ? session.retry() : this.#loadAttributes());
  }

  pause(): void {
    this.paused = true;
  }

  restart(): void {
    this.#session.restart();
  }

  type(text: string): void {
    this.core?.type(text);
    this.#session.input.count++;
  }

  screenText(): string {
    return this.#session.program ? this.#running().screenText() : "";
  }

  async screenshot(): Promise<Blob> {
    return toPng(scaled(this.#running().frame(), 640, 480));
  }

  saveState(): Blob {
    return new Blob([this.#running().saveState() as BlobPart]);
  }

  /** A link to the machine as it is now; null if the program came from a local file. Await `core.loadTools()` first. */
  momentLink(): Link | null {
    return this.link && { ...this.link, state: this.#running().packMoment() };
  }

  /** Gives one of the site's lazy chunks; or tells the visitor that it could not be fetched. */
  fetchPart<T>(importing: Promise<T>): Promise<T | undefined> {
    return this.#session.part(importing);
  }

  /** Asks the visitor for a file, and opens it. */
  pickFile(): void {
    pickFile(this.#session);
  }

  /** Takes files as a drop on the player would. */
  takeFiles(files: Iterable<File>): Promise<void> {
    return takeFiles(this.#session, [...files]);
  }

  override focus(options: FocusOptions = { preventScroll: true }): void {
    if (this.hasUpdated) this.#find(".glass").focus(options);
    else this.updateComplete.then(() => this.focus(options));
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    players.add(this);
    listen(this, this.#session, this.#shell, signal);
    watchVisibility(this, (visible) => this.#session.hold("unseen", !visible), signal);
    this.updateComplete.then(() => signal.aborted || this.#watchSize(signal));
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    players.delete(this);
    this.#connection.abort();
    this.#session.speaker.close();
  }

  protected override updated(): void {
    const renamed = this.src && this.#attributes() !== this.#attributesLoaded;
    if (this.#asked ? renamed : this.autoplay) this.#loadAttributes();

    const now = JSON.stringify([this.status, this.paused, this.muted, this.link]);
    if (now !== this.#announced) this.#fire("ts-change", null);
    this.#announced = now;
    this.toggleAttribute("panel", this.#shell.panel !== null);
  }

  protected override render(): TemplateResult {
    const session = this.#session;
    const shell = this.#shell;
    const label = `${this.programTitle || "Timex Sinclair"}: the screen. Keys go to the machine, and Tab leaves.`;
    return html`<div class="frame ${shell.classes}" part="frame">
      <div class="tv">
        <div class="picture" part="picture">
          <div class="glass" tabindex="0" role="application" aria-label=${label}>${session.screen.canvas}</div>
          ${soundChip(session)}
        </div>
        ${cover(session, this.poster, () => this.#pressPlay())}${noticeStack(session)}${this.#narrator.render()}
      </div>
      ${strip(session, shell)}${session.program ? this.#lazyParts() : nothing}
    </div>`;
  }

  #lazyParts(): unknown[] {
    const session = this.#session;
    const shell = this.#shell;
    const controls = (shell.showsButtons || shell.controls !== "none") && !(shell.tight && session.failure);
    const menu = html`<slot name="menu"></slot>`;
    return [
      controls && this.#has("ts-controls") && html`<ts-controls .session=${session} .shell=${shell}></ts-controls>`,
      shell.rewinding &&
        this.#has("ts-filmstrip") &&
        html`<ts-filmstrip .session=${session} .shell=${shell}></ts-filmstrip>`,
      shell.panel &&
        this.#has("ts-panels") &&
        html`<ts-panels part="panel" .session=${session} .shell=${shell}>${menu}</ts-panels>`,
    ].map((part) => part || nothing);
  }

  /** Whether a lazy part is there yet. Asking fetches it. */
  #has(tag: keyof typeof PARTS): boolean {
    if (customElements.get(tag)) return true;
    if (!this.#parts.has(tag)) this.#fetch(tag);
    return false;
  }

  async #fetch(tag: keyof typeof PARTS): Promise<void> {
    this.#parts.add(tag);
    // What was opened by hand is closed, so that the game goes on and another press tries again.
    if (!(await this.#session.part<unknown>(PARTS[tag]())) && tag !== "ts-controls") {
      this.#parts.delete(tag);
      this.#shell.panel = null;
      this.#shell.rewind(null);
    }
    this.#session.changed();
  }

  #started(): void {
    const session = this.#session;
    this.#parts.clear();
    this.#shell.rewinding = null;
    greet(session, this.#shell);
    session.part(import("./companions.ts")).then((part) => part?.accompany(session, this.#shell));
    this.#fire("ts-start", { title: this.programTitle, machine: session.program?.plan.machine });
  }

  #attributes(): string {
    return JSON.stringify([this.src, this.member, this.program, this.machine]);
  }

  #noteLoad(): void {
    this.#asked = true;
    this.#attributesLoaded = this.#attributes();
  }

  #loadAttributes(): Promise<boolean> {
    const { member, program, machine } = this;
    return this.load(this.src ?? "", { member, program, machine } as LoadOptions);
  }

  async #openParsed(parse: () => Link): Promise<boolean> {
    try {
      return await this.open(parse());
    } catch (error) {
      this.#noteLoad();
      this.#session.cancel();
      this.#session.fail(error);
      return false;
    }
  }

  #pressPlay(): void {
    const { layout, touch, full } = this.#shell;
    for (const other of players) if (other !== this && other.#session.running) other.pause();
    // On a phone the page would otherwise scroll under the thumbs.
    if (touch && layout === "phone" && !this.fill && !full && !this.#session.program) this.#shell.toggleFull();
    this.play();
    this.focus();
  }

  #watchSize(signal: AbortSignal): void {
    const frame = this.#find(".frame");
    const fit = () => {
      this.#shell.measure(frame.offsetWidth, this.fill || this.#shell.full ? frame.offsetHeight : null);
      this.#session.screen.fit(this.#find(".tv"), this.#find(".picture"));
    };
    // Deferred, since a new layout changes the very sizes that are being observed.
    const observer = new ResizeObserver(() => setTimeout(fit));
    observer.observe(frame);
    observer.observe(this.#find(".tv"));
    addEventListener("resize", fit, { signal });
    signal.addEventListener("abort", () => observer.disconnect());
    fit();
  }

  #running(): Core {
    if (!this.core || !this.#session.program) throw new Error("No program has started yet.");
    return this.core;
  }

  #find(selector: string): HTMLElement {
    return this.renderRoot.querySelector(selector) as HTMLElement;
  }

  #fire(type: string, detail: unknown): void {
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }
}

if (!customElements.get("ts-player")) customElements.define("ts-player", TsPlayer);

declare global {
  interface HTMLElementTagNameMap {
    "ts-player": TsPlayer;
  }
}

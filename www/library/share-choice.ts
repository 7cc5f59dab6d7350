import { Task } from "@lit/task";
import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { customElement, state } from "lit/decorators.js";
import { REPLAY_ENDING, saveFile } from "../common/files.ts";
import { clock } from "../common/time.ts";
import { fieldOf } from "../common/view.ts";
import type { Game } from "../player/replays/game.ts";
import { type Shared, Sharing } from "../player/sharing/sharing.ts";
import type { Ui } from "../player/ui.ts";
import "./share.ts";
import styles from "./share-choice.css?inline";
import { shortestUrl } from "./share-links.ts";

type Kind = "program" | "moment" | "game";

const MAX_LINK_LENGTH = 8000;
const TOO_BIG = {
  program: "This program is too big for a link.",
  moment: "This moment is too big for a link.",
  game: "This game is too long for a link.",
};

/** Shares a paused player's program, moment or game: by a link where one will do, or else as a file. */
@customElement("ts-share-choice")
export class ShareChoice extends LitElement {
  static override styles = unsafeCSS(styles);

  @state() private kind: Kind;
  @state() private game?: Game;
  /** Seconds left out at the start of the game. */
  @state() private skipped = 0;
  @state() private progress = 0;
  @state() private problem = "";
  readonly #link = new Task(this, {
    args: () => [this.kind, this.skipped],
    task: (_, { signal }) => this.#make(signal),
  });

  readonly #sharing: Sharing;

  constructor(private readonly ui: Ui) {
    super();
    this.#sharing = ui.part(Sharing);
    this.kind = this.#sharing.hasProgram ? "program" : "moment";
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#link.abort();
  }

  /** Rejects with the reason that there can be no link. */
  async #make(signal: AbortSignal): Promise<Shared> {
    const [{ kind, skipped }, sharing] = [this, this.#sharing];
    const progress = (done: number) => (this.progress = done);
    if (kind === "game") this.game ??= sharing.game();
    const game = kind === "game" && this.game;
    const still = () => (kind === "program" ? sharing.program(signal) : sharing.moment());
    const shared = await (game ? sharing.replay(game, skipped, { signal, progress }) : still());
    const { link } = shared;
    if ((link.state || link.replay) && shortestUrl(link).length > MAX_LINK_LENGTH) throw new Error(TOO_BIG[kind]);
    return shared;
  }

  get #title(): string {
    return this.ui.loader.program?.title ?? "";
  }

  async #download(): Promise<void> {
    const { kind, game, skipped } = this;
    try {
      if (kind === "game" && game) saveFile(await game.file(skipped), this.#title, REPLAY_ENDING);
      else this.ui.downloads.state();
    } catch (error) {
      this.problem = (error as Error).message;
    }
  }

  #startSlider({ length }: Game): TemplateResult {
    const skip = (event: Event) => (this.skipped = fieldOf(event).valueAsNumber);
    return html`<label>
      From <input type="range" aria-label="Start of the replay" aria-valuetext=${clock(this.skipped)}
        max=${Math.floor(length)} .value=${String(this.skipped)} @input=${skip}>
      ${clock(this.skipped)} to ${clock(length)}
    </label>`;
  }

  protected override render(): TemplateResult {
    const { kind, game, problem } = this;
    const sharing = this.#sharing;
    const tab = (own: Kind) =>
      html`<button aria-pressed=${own === kind} @click=${() => (this.kind = own)}>This ${own}</button>`;
    const download = (look = "") => html`<button class=${look} @click=${this.#download}>Download this ${kind}</button>`;
    const outcome = this.#link.render({
      pending: () => html`<progress aria-label="Making the link" .value=${this.progress}></progress>`,
      complete: ({
        link,
        does,
        leftOut,
      }) => html`${leftOut.length > 0 ? html`<p class="left-out">The link leaves out ${leftOut.join(", and ")}.</p>` : nothing}
        <ts-share .link=${link} .name=${(link.basic && link.title) || this.#title} .does=${does}
          .poster=${link.state || link.replay ? sharing.poster() : undefined}></ts-share>
        ${kind === "game" ? download() : nothing}`,
      error: (error) => html`<p role="status">
          ${(error as Error).message} You can send this ${kind} as a file, which opens here like a tape.
        </p>
        ${download("main")}`,
    });
    return html`<div class="row choice">${sharing.hasProgram ? tab("program") : nothing}${tab("moment")}${tab("game")}</div>
      ${kind === "game" && game ? this.#startSlider(game) : nothing}
      ${outcome}
      ${problem && html`<p role="alert">${problem}</p>`}`;
  }
}

import { Task } from "@lit/task";
import { html, LitElement, nothing, type TemplateResult, unsafeCSS } from "lit";
import { customElement, state } from "lit/decorators.js";
import { REPLAY_ENDING, STATE_ENDING, saveFile } from "../common/files.ts";
import { clock } from "../common/time.ts";
import { fieldOf } from "../common/view.ts";
import type { Link } from "../core/types.ts";
import "../library/share.ts";
import { shortestUrl } from "../library/share-links.ts";
import type { Game } from "../player/replays/game.ts";
import type { TsPlayer } from "../player/ts-player.ts";
import styles from "./share-choice.css?inline";

type Kind = "program" | "moment" | "game";

const MAX_LINK_LENGTH = 8000;
const TOO_BIG = {
  program: "",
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

  constructor(private readonly player: TsPlayer) {
    super();
    this.kind = player.link ? "program" : "moment";
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#link.abort();
  }

  /** Rejects with the reason that there can be no link. */
  async #make(signal: AbortSignal): Promise<Link> {
    const { kind, player, skipped } = this;
    if (kind === "program") return { ...player.link, state: undefined, replay: undefined };
    if (kind === "game") this.game ??= await player.game();
    let link = await player.momentLink();
    if (!link) throw new Error("This program is only on this device, so no link can lead to it.");
    if (kind === "game") {
      const progress = (done: number) => (this.progress = done);
      link = { ...link, state: undefined, replay: await this.game?.packed(skipped, { signal, progress }) };
    }
    if (shortestUrl(link).length > MAX_LINK_LENGTH) throw new Error(TOO_BIG[kind]);
    return link;
  }

  async #download(): Promise<void> {
    const { kind, game, player, skipped } = this;
    try {
      if (kind === "game" && game) saveFile(await game.file(skipped), player.programTitle, REPLAY_ENDING);
      else saveFile(player.saveState(), player.programTitle, STATE_ENDING);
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
    const { kind, game, player, problem } = this;
    const tab = (own: Kind) =>
      html`<button aria-pressed=${own === kind} @click=${() => (this.kind = own)}>This ${own}</button>`;
    const download = (look = "") => html`<button class=${look} @click=${this.#download}>Download this ${kind}</button>`;
    const outcome = this.#link.render({
      pending: () => html`<progress aria-label="Making the link" .value=${this.progress}></progress>`,
      complete: (link) => html`<ts-share .link=${link} .name=${player.programTitle}></ts-share>
        ${kind === "game" ? download() : nothing}`,
      error: (error) => html`<p role="status">
          ${(error as Error).message} You can send this ${kind} as a file, which opens here like a tape.
        </p>
        ${download("main")}`,
    });
    return html`<div class="row choice">${player.link && tab("program")}${tab("moment")}${tab("game")}</div>
      ${kind === "game" && game ? this.#startSlider(game) : nothing}
      ${outcome}
      ${problem && html`<p role="alert">${problem}</p>`}`;
  }
}

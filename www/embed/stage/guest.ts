/** One poster's player: whether it is to run, and which form it takes as the visitor presses and scrolls. */
import { now, Turn } from "../../common/turns.ts";
import type { PlayerState } from "../../player-api.ts";
import { make } from "../make.ts";
import { type Notes, notesFor } from "../notes/notes.ts";
import type { Pressed } from "../poster.ts";
import type { Look, Notice } from "../protocol.ts";
import { Arrival } from "./arrival.ts";
import { Box, type Form } from "./box.ts";
import { Channel } from "./channel.ts";
import { Light } from "./highlight.ts";
import { watchSight } from "./sight.ts";

const phone = matchMedia("(pointer:coarse) and (max-width:600px),(pointer:coarse) and (max-height:500px)");
/** A player that is narrower than this can be enlarged, and a listing's Run does not grow into it. */
const ROOMY = 420;
/** How far the page may scroll under a panel before the reader is taken to have gone back to reading. */
const DRIFT = 240;
const LOOKS: Partial<Record<Form, Look>> = { window: "window", mini: "picture" };

export class Guest {
  readonly #channel: Channel;
  readonly #arrival: Arrival;
  readonly #box: Box;
  readonly #light: Light;
  readonly #turn = new Turn({ lost: () => this.#giveWay() });
  readonly #sheet = make("div", { className: "notes", role: "region", ariaLabel: "Notes", tabIndex: 0, hidden: true });
  #notes: Notes | undefined;
  /** Whether the game is to go on when the notes are closed. */
  #wasRunning = false;
  #state: PlayerState = { status: "idle", paused: false, muted: false };
  #needsListing = true;
  #isInSight = true;
  #closedAt = 0;
  /** Where the poster was when the panel opened. */
  #panelTop = 0;

  constructor(private readonly poster: Pressed) {
    const { frame, host, source } = poster;
    this.#channel = Channel.to(frame);
    this.#arrival = new Arrival(poster, () => this.open(now()));
    this.#box = new Box(poster, [this.#sheet, this.#arrival.cover], {
      close: () => this.#close(),
      tap: () => this.#box.form === "mini" && this.#enlarge(),
    });
    this.#light = new Light(source, (texts) => this.#channel.tell("listings", texts));
    this.#channel.onReady = () => this.#arrived();
    this.#channel.onNotice = (notice) => this.#hear(notice);
    this.#channel.onSent = (command, at) => {
      // One that is only slow is left to arrive.
      if (poster.isLoaded) this.#arrival.retryIfFailed();
      if (/^(play|load|restart)$/.test(command)) this.#chosen(at);
    };
    if (this.#channel.isReady) this.#arrived();
    watchSight(host, (isInSight) => this.#moved(isInSight));
    addEventListener("scroll", () => this.#scrolled(), { capture: true, passive: true });
  }

  /** The poster's key was pressed, at this time. */
  open(at: number): void {
    const { host, listing, title } = this.poster;
    this.#arrival.retryIfFailed();
    // Before the others are told, or the frame would take its own turn for someone else's.
    if (listing && this.#needsListing) this.#channel.tell("load", { name: title, ...listing() }, at);
    this.#channel.tell("play", undefined, at);
    this.#needsListing = this.#state.paused = false;
    this.#turn.take(at);
    if (!this.#turn.isHeld) return;
    if (this.#box.form === "panel") return void this.#focus();
    // If the stage was slow to come, the reader may have gone on to something else.
    const { top, bottom } = host.getBoundingClientRect();
    if (this.#box.form !== "window" && (bottom < 0 || top > innerHeight)) return void this.#show("mini");
    const isBusy = document.activeElement?.matches("input,textarea,select");
    this.#isInSight = true;
    if (phone.matches) this.#show("window");
    else if (this.#canGrow()) {
      host.classList.remove("tsplay-small");
      this.#show("place");
      // A prompt and its answer are at the foot of the picture.
      host.scrollIntoView({ block: "nearest", behavior: "instant" });
    } else this.#show("panel");
    if (!isBusy) this.#focus();
  }

  /** A small key in a sentence or a table would push the page out of shape. */
  #canGrow(): boolean {
    const { host, listing, small } = this.poster;
    const room = host.parentElement?.closest<HTMLElement>(":not(span,a,code)")?.clientWidth ?? 0;
    return !small || (!!listing && !host.closest("td,th") && room >= ROOMY);
  }

  get #hasPlace(): boolean {
    return !phone.matches && !this.poster.host.matches(".tsplay-small");
  }

  get #isRunning(): boolean {
    return this.#turn.isHeld && !this.#state.paused && this.#state.status !== "failed" && !this.#arrival.hasFailed;
  }

  #show(form: Form): void {
    const { host } = this.poster;
    this.#sheet.hidden = true;
    this.#box.show(form);
    this.#panelTop = host.getBoundingClientRect().top;
    this.#light.switch(this.#turn.isHeld);
    this.#channel.tell("look", LOOKS[form] ?? "usual");
    if (form === "window") this.#notes ??= notesFor(this.poster.source);
    this.#box.offer({
      [this.#notes?.about === "keys" ? "Keys" : "Notes"]: form === "window" && this.#notes && (() => this.#readNotes()),
      Shrink: (form === "window" || form === "panel") && (() => this.#show(this.#restingForm("mini"))),
      Enlarge: (form === "mini" || (form === "place" && host.offsetWidth < ROOMY)) && (() => this.#enlarge()),
      Close: () => this.#close(),
    });
  }

  #restingForm(otherwise: Form): Form {
    return this.#hasPlace && this.#isInSight ? "place" : otherwise;
  }

  #enlarge(): void {
    this.#show(phone.matches ? "window" : "panel");
    this.#focus();
  }

  #focus(): void {
    const { frame } = this.poster;
    frame.focus({ preventScroll: true });
    // The focus of a frame does not always pass to a document from another site.
    frame.contentWindow?.focus();
  }

  #readNotes(): void {
    this.#wasRunning = this.#isRunning;
    this.#channel.tell("pause");
    this.#channel.tell("look", "picture");
    this.#sheet.replaceChildren(...(this.#notes?.paragraphs ?? []).map((text) => make("p", {}, text)));
    this.#sheet.hidden = false;
    this.#box.offer({ "Back to the game": () => this.#leaveNotes(), Close: () => this.#close() });
    this.#sheet.focus();
  }

  #leaveNotes(): void {
    if (this.#wasRunning) this.#channel.tell("play");
    this.#show("window");
    this.#focus();
  }

  #close(): void {
    const { host, key, small } = this.poster;
    const hadFocus = host.matches(":focus-within");
    this.#channel.tell("pause");
    [this.#turn.isHeld, this.#closedAt] = [false, now()];
    this.#show("away");
    // Out of sight it keeps its size, or the text that is being read would jump.
    if (small && this.#isInSight) host.classList.add("tsplay-small");
    if (hadFocus) key.focus({ preventScroll: true });
  }

  /** Another player has been chosen. This one's frame hears of that too, and pauses by itself. */
  #giveWay(): void {
    const { form } = this.#box;
    this.#show(form !== "away" && this.#hasPlace ? "place" : "away");
  }

  #arrived(): void {
    const { frame } = this.poster;
    const isAgain = this.#arrival.cover.hidden;
    this.#arrival.done();
    if (document.activeElement === frame) this.#focus();
    // The page has moved the poster, which empties a frame.
    if (!isAgain) return;
    this.#needsListing = true;
    this.#close();
  }

  #hear(notice: Notice): void {
    if (notice.event === "printed") this.#light.move(notice.detail);
    if (notice.event === "chosen") this.#chosen(notice.detail);
    if (notice.event !== "change") return;
    this.#state = notice.detail;
    this.#keepInSight();
  }

  /** By Resume in the frame, or by a script. */
  #chosen(at: number): void {
    if (at <= Math.max(this.#turn.at, this.#closedAt)) return;
    this.#turn.take(at);
    const { form } = this.#box;
    if (this.#turn.isHeld) this.#show(form === "away" ? this.#restingForm("mini") : form);
    this.#keepInSight();
  }

  #moved(isInSight: boolean): void {
    if (isInSight === this.#isInSight) return;
    this.#isInSight = isInSight;
    const { form } = this.#box;
    if (form === "mini" || form === "panel") {
      if (this.#restingForm(form) !== form) this.#show("place");
    } else this.#keepInSight();
  }

  #keepInSight(): void {
    if (this.#box.form === "place" && !this.#isInSight && this.#isRunning) this.#show("mini");
  }

  #scrolled(): void {
    if (this.#box.form !== "panel") return;
    if (Math.abs(this.poster.host.getBoundingClientRect().top - this.#panelTop) > DRIFT)
      this.#show(this.#restingForm("mini"));
  }
}

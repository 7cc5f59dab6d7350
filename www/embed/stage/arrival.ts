/** Covers a frame until its player has arrived: with progress, or with a reason and Retry. */
import { make } from "../make.ts";
import { PATIENCE_MS, type Pressed } from "../poster.ts";

/** A player says that it is ready before its page has loaded, but that news has further to come. */
const GRACE_MS = 1000;

export class Arrival {
  readonly #words = make("p", { role: "status" });
  readonly #ways: HTMLElement;
  readonly cover: HTMLElement;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly poster: Pressed,
    press: () => void,
  ) {
    const { frame, listing } = poster;
    const retry = make("button", { onclick: ({ detail }) => detail < 2 && press() }, "Retry");
    const href = frame.src.replace(/embed\.html\?autoplay=\w+&?/, "?");
    const tab = listing ? "" : make("a", { href, target: "_blank", rel: "noopener" }, "Open in a tab");
    this.#ways = make("div", { className: "ways" }, retry, tab);
    this.cover = make("div", { className: "cover" }, make("i", {}), this.#words, this.#ways);
    frame.addEventListener("load", () => this.#failIn(GRACE_MS));
    this.#wait();
  }

  get hasFailed(): boolean {
    return !this.cover.hidden && !this.#ways.hidden;
  }

  retryIfFailed(): void {
    if (this.hasFailed) this.#fetchAgain();
  }

  done(): void {
    clearTimeout(this.#timer);
    this.cover.hidden = true;
  }

  #wait(): void {
    [this.#words.textContent, this.#ways.hidden] = ["Starting", true];
    this.#failIn(this.poster.isLoaded ? GRACE_MS : PATIENCE_MS);
  }

  #failIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    if (!this.cover.hidden) this.#timer = setTimeout(() => this.#fail(), milliseconds);
  }

  #fail(): void {
    const { frame, isLoaded, isRefused } = this.poster;
    // An isolated page takes a frame from a server with no headers for that only if the frame has no cookies.
    if (isLoaded && crossOriginIsolated && !frame.hasAttribute("credentialless")) {
      frame.toggleAttribute("credentialless");
      return void this.#fetchAgain();
    }
    const { host } = new URL(frame.src);
    const failure = isLoaded ? `The player could not be fetched from ${host}.` : `${host} is not answering.`;
    this.#words.textContent = isRefused ? `This page's security policy allows no frame from ${host}.` : failure;
    this.#ways.hidden = false;
  }

  /** The same element stays, so whatever a script has sent it still arrives. */
  #fetchAgain(): void {
    const { frame, host } = this.poster;
    const hadFocus = host.matches(":focus-within");
    this.poster.isLoaded = false;
    host.append(frame);
    if (hadFocus) frame.focus({ preventScroll: true });
    this.#wait();
  }
}

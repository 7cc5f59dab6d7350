/** A poster with a key, which becomes a frame of `embed.html` when the key is pressed. */

import { highlightLine } from "./highlight.ts";
import POSTER_CSS from "./poster.css?inline";
import { type Notice, VERSION } from "./protocol.ts";

const PHONE = "(pointer:coarse) and (max-width:600px),(pointer:coarse) and (max-height:500px)";

export interface Poster {
  title: string;
  /** The query and fragment for `embed.html`. */
  query: string;
  /** A listing is sent to the frame, being too long for its address. */
  listing?: () => { text: string; machine?: string };
  /** The listing on the page whose lines light up as the program runs. */
  highlighted?: Element;
  /** A small poster does not ask for one. */
  picture?: () => Promise<string | undefined>;
  small?: boolean;
}

const frames = new Set<HTMLIFrameElement>();
const { origin } = new URL(import.meta.url);
/** One for all the posters, of which an index may have thousands. */
let sheet: CSSStyleSheet | undefined;

// No markup is parsed and no style is inline, so a strict CSP has nothing to refuse and a title can only be text.
function make<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[K] {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function addStyles(root: ShadowRoot): void {
  try {
    if (!sheet) {
      sheet = new CSSStyleSheet();
      sheet.replaceSync(POSTER_CSS);
    }
    root.adoptedStyleSheets = [sheet];
  } catch {
    // Safari before 16.4.
    root.append(make("style", {}, POSTER_CSS));
  }
}

function send(frame: HTMLIFrameElement, command: string, value?: unknown): void {
  frame.contentWindow?.postMessage({ tsplay: VERSION, command, value }, origin);
}

function pauseAllBut(playing: HTMLIFrameElement): void {
  for (const frame of frames) if (frame !== playing) send(frame, "pause");
}

function makeFrame({ title, query, listing, highlighted }: Poster): HTMLIFrameElement {
  const frame = make("iframe", {
    title: `${title} in TSPlay`,
    allow: "autoplay; fullscreen; gamepad; clipboard-write; web-share",
    src: new URL(/* @vite-ignore */ `embed.html${query}`, import.meta.url).href,
  });
  let wasPaused = false;
  addEventListener("message", ({ source, origin: sender, data }: MessageEvent<Notice | null>) => {
    if (source !== frame.contentWindow || sender !== origin || data?.tsplay !== VERSION) return;
    if (data.event === "ready") {
      // The focus that the empty frame was given does not pass to a document from another site.
      if (document.activeElement === frame) frame.contentWindow?.focus();
      if (listing) send(frame, "load", { name: title, ...listing() });
    }
    if (data.event === "line" && highlighted) highlightLine(highlighted, data.detail?.line ?? null);
    if (data.event !== "change") return;
    if (wasPaused && !data.detail?.paused) pauseAllBut(frame);
    wasPaused = !!data.detail?.paused;
  });
  frames.add(frame);
  return frame;
}

export function makePoster(poster: Poster): HTMLElement {
  const className = `tsplay-embed${poster.small ? " tsplay-small" : ""}${poster.listing ? " tsplay-run" : ""}`;
  const host = make("span", { className, role: "group", ariaLabel: poster.title });

  const strip = (...after: Node[]): HTMLElement =>
    make("div", { className: "strip" }, make("span", {}, poster.title), ...after);
  const key = make("button", { className: "key" }, poster.listing ? "Run" : "Play");
  const picture = make("div", { className: "picture" }, key);
  const header = strip(make("button", { onclick: () => dialog.close() }, "Close"));
  const dialog = make("dialog", { ariaLabel: poster.title }, make("slot", {}));
  const showPicture = (src?: string) => {
    const image = make("img", { alt: "", loading: "lazy" as const, onerror: () => image.remove() });
    if (src) picture.prepend(Object.assign(image, { src }));
  };
  if (!poster.small) poster.picture?.().then(showPicture, () => {});
  const root = host.attachShadow({ mode: "open" });
  root.append(picture, strip(), dialog);
  addStyles(root);

  let frame: HTMLIFrameElement | undefined;
  picture.onclick = () => {
    if (frame) send(frame, "play");
    frame ??= host.appendChild(makeFrame(poster));
    pauseAllBut(frame);
    if (matchMedia(PHONE).matches) {
      dialog.prepend(header);
      dialog.showModal();
    } else {
      header.remove();
      host.classList.remove("tsplay-small");
      picture.inert = dialog.open = true;
      // A prompt and its answer are at the foot of the picture.
      host.scrollIntoView({ block: "nearest" });
    }
    frame.focus();
  };
  dialog.onclose = () => frame && send(frame, "pause");
  return host;
}

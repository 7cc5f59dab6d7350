/** A poster with a key. Pressing it makes a frame of `embed.html`, and the stage does the rest. */

import { withStage } from "./late.ts";
import { addStyles, make } from "./make.ts";
import POSTER_CSS from "./poster.css?inline";

/** After this long with no answer, the visitor is offered Retry. */
export const PATIENCE_MS = 12_000;

export interface Poster {
  title: string;
  /** The page's own link or listing. */
  source: HTMLElement;
  /** The query and fragment for `embed.html`. */
  query(): string;
  /** A listing is sent to the frame, being too long for its address. */
  listing?: () => { text: string; machine?: string };
  /** A small poster does not ask for one. */
  picture?: () => Promise<string | undefined>;
  small?: boolean;
}

/** A poster that has been pressed. */
export interface Pressed extends Poster {
  host: HTMLElement;
  key: HTMLElement;
  frame: HTMLIFrameElement;
  /** Whether the frame's page has come to an end, well or badly. */
  isLoaded?: boolean;
  /** Whether the page's own policy forbids the frame. */
  isRefused?: boolean;
}

export function makePoster(poster: Poster): HTMLElement {
  const { title, small, listing } = poster;
  const className = `tsplay-embed${small ? " tsplay-small" : ""}${listing ? " tsplay-run" : ""}`;
  const host = make("span", { className, role: "group", ariaLabel: title });
  const name = listing ? "Run" : "Play";
  const key = make("button", { className: "key" }, name);
  const reason = make("p", { role: "alert", hidden: true });
  const picture = make("div", { className: "picture" }, key, reason);
  const showPicture = (src?: string) => {
    const image = make("img", { alt: "", loading: "lazy" as const, onerror: () => image.remove() });
    if (src) picture.prepend(Object.assign(image, { src }));
  };
  if (!small) poster.picture?.().then(showPicture, () => {});
  const root = host.attachShadow({ mode: "open" });
  root.append(picture, make("div", { className: "strip" }, make("span", {}, title)));
  addStyles(root, POSTER_CSS);

  const say = (label: string, why = ""): void => {
    [key.textContent, reason.hidden, reason.textContent] = [label, !why, why];
  };
  // Made at once, so that the player and the stage are fetched side by side.
  const makeFrame = (): Pressed => {
    const frame = make("iframe", {
      title: `${title} in TSPlay`,
      allow: "autoplay; fullscreen; gamepad; clipboard-write; web-share; screen-wake-lock",
      src: new URL(/* @vite-ignore */ `embed.html${poster.query()}`, import.meta.url).href,
    });
    const made: Pressed = { ...poster, host, key, frame };
    frame.onload = () => (made.isLoaded = true);
    addEventListener("securitypolicyviolation", ({ blockedURI, disposition }) => {
      made.isRefused ||= disposition === "enforce" && frame.src.startsWith(blockedURI);
    });
    host.append(frame);
    return made;
  };
  let pressed: Pressed | undefined;
  let timer: ReturnType<typeof setTimeout>;
  picture.onclick = async ({ detail }) => {
    // The second half of a double click on Close lands here.
    if (detail > 1) return;
    pressed ??= makeFrame();
    const isRetry = !reason.hidden;
    say("Starting…");
    clearTimeout(timer);
    timer = setTimeout(say, PATIENCE_MS, "Retry", "The player's server is not answering.");
    const isOpen = await withStage((stage, at) => stage.open(pressed as Pressed, at), isRetry).then(
      () => true,
      () => false,
    );
    clearTimeout(timer);
    if (isOpen) say(name);
    else say("Retry", "The player could not be fetched.");
  };
  return host;
}

/** embed.js: gives Play to a host page's links and Run to its listings. No player is fetched until one is pressed. */

import { type LinkInfo, linkInfo } from "../source/link-info.ts";
import { isForQl, machineOf, pictureOf } from "./host-page.ts";
import { withStage } from "./late.ts";
import { makePoster } from "./poster.ts";
import { excerpts, isListing, isProgram, titleOf } from "./recognise.ts";
import { textOf } from "./text.ts";

/** Where the bundler has put catalogue/posters.ts. */
declare const POSTERS_FILE: string;

/** With more programs than this, a page is an index, where a poster for each would bury the text. */
const MAX_FOUND_POSTERS = 3;

const auto = document.querySelector('script[data-auto][src*="embed.js"]') !== null;

/** Upgrades whatever has not been. A page that adds links later calls this again. */
export function upgrade(root: ParentNode = document): void {
  const fresh = <T extends HTMLElement>(selector: string): T[] =>
    [...root.querySelectorAll<T>(`${selector}:not([data-tsplay])`)].filter((each) => !each.closest(".tsplay-off"));
  upgradeLinks(fresh(auto ? "a[href]" : "a.tsplay"));
  const pres = [...document.querySelectorAll("pre")];
  const quoted = auto ? excerpts(pres.map(textOf)) : [];
  for (const pre of fresh<HTMLPreElement>(auto ? "pre" : "pre.tsplay-listing")) {
    if (pre.matches(".tsplay-listing") || (isListing(textOf(pre)) && !isForQl(pre) && !quoted[pres.indexOf(pre)]))
      upgradeListing(pre);
  }
}

/** Gives a frame of `embed.html` a command, once it is ready, and resolves to the result. */
export function send(frame: HTMLIFrameElement, command: string, value?: unknown): Promise<unknown> {
  return withStage((stage, at) => stage.send(frame, command, value, at));
}

/** The link goes to the player unread, after the page's own additions to it. */
function queryOf({ href, dataset: { member: file, program, machine, keys } }: HTMLAnchorElement): string {
  const given = Object.entries({ autoplay: "host", file, program, machine, keys }).filter(
    (part): part is [string, string] => !!part[1],
  );
  return `?${new URLSearchParams(given)}#${new URLSearchParams({ src: href })}`;
}

function upgradeLinks(anchors: HTMLAnchorElement[]): void {
  const programs = anchors.flatMap((anchor) => {
    const link = linkInfo(anchor.href);
    const marked = anchor.matches(".tsplay");
    const found = /^https?:$/.test(anchor.protocol) && (marked || isProgram(anchor.href, link));
    if (marked || found) anchor.dataset.tsplay = "";
    if (!found) return [];
    const { member, program = link.program } = anchor.dataset;
    return { anchor, marked, link: { ...link, member: member || link.member, program } };
  });
  const fileCount = new Set(programs.map(({ link }) => link.file)).size;
  const isAlone = fileCount === 1;
  for (const program of programs) {
    const { anchor, marked, link } = program;
    // A page may link to one zip twice, to download it and to play it. The link that says most gets the poster.
    const twins = programs.filter(({ link }) => link.file === program.link.file);
    const best = twins.find((twin) => twin.marked) ?? twins.find(({ link }) => link.member) ?? twins[0];
    const another = link.program || (link.member && link.member !== best?.link.member);
    if (!marked && best !== program && !another) continue;
    const small = !marked && (best !== program || fileCount > MAX_FOUND_POSTERS);
    const poster = makePoster({
      title: anchor.dataset.title || (marked && anchor.textContent.trim()) || titleOf(link),
      source: anchor,
      query: () => queryOf(anchor),
      // Any picture but its own would be of some other moment.
      picture: async () =>
        /[#&](state|replay)=/.test(anchor.hash)
          ? anchor.dataset.poster
          : (anchor.dataset.poster ?? (isAlone && pictureOf(titleOf(link).split(" (")))) || fromCatalogue(link),
      small,
    });
    if (small) anchor.after(poster);
    else placeAbove(anchor).before(poster);
  }
}

/** Only a site that has a catalogue is asked for more than its settings. */
async function fromCatalogue(program: LinkInfo): Promise<string | undefined> {
  const own = (path: string) => import(/* @vite-ignore */ new URL(path, import.meta.url).href);
  const { catalogue } = (await own("settings.js")).default;
  return catalogue && (await own(POSTERS_FILE)).posterOf(program);
}

/** A poster should neither split a sentence nor be squeezed into a row of buttons. */
function placeAbove(anchor: HTMLAnchorElement): Element {
  const paragraph = anchor.closest("p");
  const inSentence = paragraph?.textContent.trim() !== anchor.textContent.trim();
  return anchor.closest(".wp-block-buttons") ?? (inSentence ? paragraph : null) ?? anchor;
}

function upgradeListing(pre: HTMLElement): void {
  pre.dataset.tsplay = "";
  const title = pre.dataset.title || document.querySelector("h1")?.textContent.trim() || "Listing";
  const listing = () => ({ text: textOf(pre), machine: machineOf(pre) });
  pre.before(makePoster({ title, source: pre, query: () => "?autoplay=0", listing, small: true }));
}

if (document.readyState === "loading") addEventListener("DOMContentLoaded", () => upgrade());
else upgrade();

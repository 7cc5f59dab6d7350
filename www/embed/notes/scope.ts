/** Which part of a page is about one program. */
import { linkInfo } from "../../source/link-info.ts";
import { isListing, isProgram } from "../recognise.ts";
import { textOf } from "../text.ts";
import { levelOf, tidy } from "./blocks.ts";
import { KEYS_HEADING } from "./keys.ts";

export const POST = "article,.hentry";
export const FURNITURE = `nav,footer,aside,body>header,form,script,style,noscript,button,select,textarea,svg,iframe,dialog,
  [role=navigation],[role=contentinfo],[role=banner],[aria-hidden=true],.screen-reader-text,.widget,[class*=related],
  [class*=breadcrumb],[class*=cookie],#comments,#sidebar,.sidebar,#footer,.site-footer,.site-header,.tsplay-embed,ts-player`;

const hasText = (node: Node): boolean => /\w/.test(node.textContent ?? "");

/** The links or listings in `root` that are of other programs. A listing and a link are taken to be of the same one. */
export function rivalsOf(source: HTMLElement, root: Element): Element[] {
  const isInContent = (element: Element) => element.closest(FURNITURE)?.contains(source) ?? true;
  if (!(source instanceof HTMLAnchorElement)) {
    return [...root.querySelectorAll("pre")].filter(
      (pre) => pre !== source && (pre.matches(".tsplay-listing") || isListing(textOf(pre))) && isInContent(pre),
    );
  }
  const own = { ...linkInfo(source.href), ...source.dataset };
  return [...root.querySelectorAll("a")].filter((anchor) => {
    const link = { ...linkInfo(anchor.href), ...anchor.dataset };
    const differs = (["file", "member", "program", "basic"] as const).some(
      (part) => link[part] && own[part] && link[part] !== own[part],
    );
    return differs && (anchor.matches(".tsplay") || isProgram(anchor.href, link)) && isInContent(anchor);
  });
}

/** The nodes that are `program`'s alone, on a page that has `others`: its row, its section, or the text beside it. */
export function shareOf(program: Element, others: Element[]): Node[] {
  const taken = new Set<Node>();
  for (const other of others) {
    for (let at: Node | null = other; at && !taken.has(at); at = at.parentNode) taken.add(at);
  }
  let item = program;
  while (item.parentElement && !taken.has(item.parentElement)) item = item.parentElement;
  if (item.matches(`tr,li,section,${POST}`) || item.querySelector("h1,h2,h3,h4,h5,h6")) return [item];

  const siblings: Node[] = [...(item.parentNode?.childNodes ?? [])];
  const index = siblings.indexOf(item);
  const after = (start: number, isEnd: (node: Node) => boolean) => {
    const end = siblings.findIndex((node, at) => at > start && isEnd(node));
    return end < 0 ? siblings.length : end;
  };
  const before = (start: number, isEnd: (node: Node) => boolean) =>
    siblings.findLastIndex((node, at) => at < start && isEnd(node));

  // The widest section that holds no other program. A heading such as Controls belongs to the program above it.
  const rank = (node: Node) => (KEYS_HEADING.test(tidy(node.textContent ?? "")) ? undefined : levelOf(node));
  let section: Node[] | undefined;
  for (let start = index + 1, level = 7; ; ) {
    start = before(start, (node) => (levelOf(node) ? (rank(node) ?? 7) < level : false));
    if (start < 0) break;
    level = levelOf(siblings[start]) ?? 0;
    const end = after(start, (node) => (levelOf(node) ? (rank(node) ?? 7) <= level : false));
    const nodes = siblings.slice(start, end);
    if (nodes.some((node) => taken.has(node))) break;
    section = nodes;
  }
  if (section) return section;

  // A link that is in a paragraph of its own words needs no more.
  if (!item.matches("dt") && tidy(item.textContent).length > tidy(program.textContent).length + 20) return [item];
  const isStop = (node: Node) => taken.has(node) || levelOf(node) !== undefined;
  const [start, end] = [before(index, isStop) + 1, after(index, isStop)];
  const isProgramAt = (node: Node) => node === item || taken.has(node);
  const [first, last] = [siblings.findIndex(isProgramAt), siblings.findLastIndex(isProgramAt)];
  const textOnly = (from: number, to: number) =>
    siblings.slice(from, to).some((node) => !isProgramAt(node) && hasText(node));
  if (!textOnly(first, last)) return [item];
  // Notes come before a listing, and after a link unless the last link has none.
  const notesFollow = program.matches("a") && textOnly(last, after(last, isStop));
  return notesFollow ? siblings.slice(index, end) : siblings.slice(start, index + 1);
}

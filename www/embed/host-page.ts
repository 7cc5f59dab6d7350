/** What a host page says about its program: the machine, and a picture. */

/** As terms spell them, with no hyphens. A program for several machines runs on the first of them here. */
const MACHINES = Object.entries({
  ts2068: /2068/,
  ts1000: /1000|zx8[01]|8300/,
  ts1500: /1500/,
  spectrum: /spectrum|2048/,
  ql: /ql/,
});
/** A whole term that names machines, such as `ts-1000`, `sinclair-zx81` or `ts1000-1500`, and not `top-1000-games`. */
const MACHINE_TERM = /^(timex|sinclair|computer|t[sc]|pc|zx|spectrum|ql|and|or|k|\d)+$/;
/** In a page's `phrases`, a label and the whole terms straight after it: `,platforms:,ts1000,ts1500`. */
const PLATFORM_ROW =
  /,(platform|model|machine)s?([,:]+(timex|sinclair|computer|t[sc]|pc|zx|spectrum|ql|and|or|k|\d)+\b)+/g;
/** Tags are of any subject, so their row ends only at a paragraph or at the next label. */
const TAG_ROW = /,tags?[,:]+[\w,]+/;
/** Whatever speaks of other programs or of the whole site, unless the listing is inside it. */
const ELSEWHERE = "article,.hentry,nav,pre,footer:not(article *),.widget,[class*=related],:is(tr,li):has(pre)";

/** `terms` are such as `model-ts-1000` and `tag/zx81`. A model is surer than a tag, which may name any subject. */
function machineIn(terms: string[]): string | undefined {
  for (const taxonomy of ["model", "tag", "category"]) {
    const slugs = terms
      .filter((term) => term.startsWith(taxonomy))
      .map((term) => term.slice(taxonomy.length).toLowerCase().replace(/[\W_]/g, ""))
      // `tag-1500` is WordPress's number for some tag.
      .filter((slug) => MACHINE_TERM.test(slug) && /\D/.test(slug));
    const found = MACHINES.find(([, pattern]) => slugs.some((slug) => pattern.test(slug)));
    if (found) return found[0];
  }
  return undefined;
}

/**
 * The text of `node` with no spaces, so that a row reads the same in any markup. A comma parts its nodes, a colon
 * begins a paragraph, and whatever is left out reads `.`. `inner` is not read again: its text is `known`.
 */
function phrases(node: Node, inner: Element, known: string): string {
  if (node instanceof Text) return node.data.toLowerCase().replace(/[^\w,:]/g, "");
  if (node === inner) return known;
  if ((node as Element).matches?.(ELSEWHERE) && !node.contains(inner)) return ".";
  return `${node.nodeName === "P" ? ":" : ""},${[...node.childNodes].map((child) => phrases(child, inner, known))},`;
}

/** A row that has both families decides nothing, and is likely to be a menu of every model. */
function termsOf(taxonomy: string, row = ""): string[] {
  return /2068/.test(row) && /1000/.test(row) ? [] : row.split(/\W/).map((term) => taxonomy + term);
}

/**
 * The archive shows a row such as "Platform(s): TS 1000", and a table may give it a cell. WordPress also puts a post's
 * terms among its classes, and most themes link to them. The nearest that says, wins.
 */
function taggedMachine(element: Element): string | undefined {
  const post = element.closest("article,.hentry") ?? document.body;
  const links = [...post.querySelectorAll<HTMLAnchorElement>("a[rel~=tag]")];
  const linked = links.map(({ pathname }) => /(model|tag|category)\/.*/.exec(pathname)?.[0] ?? "");
  // `~` marks the element's place in the text.
  let text = "~";
  for (let inner = element, at: Element | null = element; at; inner = at, at = at.parentElement) {
    text = phrases(at, inner, text);
    // Where programs follow one another in one box, each has its row above it.
    const row = text.split("~")[0].match(PLATFORM_ROW)?.pop() ?? text.match(PLATFORM_ROW)?.[0];
    const machine = machineIn([
      ...at.classList,
      ...[...((at as HTMLTableRowElement).cells ?? [])].map((cell) => `model${cell.textContent}`),
      ...termsOf("model", row),
      ...(at === post ? [...linked, ...termsOf("tag", text.match(TAG_ROW)?.[0])] : []),
    ]);
    if (machine) return machine;
  }
  return undefined;
}

/** The QL's BASIC looks much the same, and cannot be run. */
export function isForQl(element: HTMLElement): boolean {
  return taggedMachine(element) === "ql";
}

/** The 2068 is the default, and is left unsaid so that its other ROM may still be tried. */
export function machineOf(element: HTMLElement): string | undefined {
  const tagged = taggedMachine(element);
  return element.dataset.machine ?? (tagged === "ts2068" || tagged === "ql" ? undefined : tagged);
}

/** The words and numbers of a name, each between spaces. */
function words(name = ""): string {
  return ` ${(name.toLowerCase().match(/[a-z]+|\d+/g) ?? []).join(" ")} `;
}

/** The last part of an address that names anything, less its ending. */
function stem(url: string): string | undefined {
  const path = url.replace(/[?#].*/, "").replace(/%\w\w/g, " ");
  return path
    .replace(/(\/(index\.\w+)?|\.\w+)$/, "")
    .split("/")
    .pop();
}

/**
 * A picture of the program. A site gives its default `og:image` to every post that has none, and one page cannot
 * show that it is the default. So a picture is used only if its file is named after the program or the page.
 */
export function pictureOf(titles: string[]): string | undefined {
  const names = [...titles, stem(location.pathname)].map(words).filter((name) => /[a-z]/.test(name));
  const pictures = document.querySelectorAll<HTMLMetaElement & HTMLImageElement>('meta[property="og:image"],img');
  return [...pictures]
    .map(({ content, src }) => content ?? src)
    .find((url) => names.some((name) => words(stem(url)).includes(name)));
}

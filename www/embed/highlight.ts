/** Lights the running line in a host page's own listing. A highlight changes none of the page's markup. */

const NAME = "tsplay-line";
let sheet: CSSStyleSheet | undefined;

/** A published listing may have its lines run together, so a line is known by its number and a keyword. */
function rangeOf(listing: Element, line: number): Range | undefined {
  const walker = document.createTreeWalker(listing, NodeFilter.SHOW_ALL);
  const starts: [Text, number][] = [];
  let text = "";
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Text) starts.push([node, text.length]);
    text += node instanceof Text ? node.data : node.nodeName === "BR" ? "\n" : "";
  }
  const found =
    RegExp(`(^ *)${line}(?!\\d).*`, "m").exec(text.includes("\n", text.search(/\d/)) ? text : "") ??
    RegExp(`(^|\\s)${line} [A-Z]{2}.*?(?= \\d+ [A-Z]{3}|$)`, "m").exec(text);
  const point = (offset: number): [Node, number] => {
    const [node = listing, start = 0] = starts.findLast(([, start]) => start <= offset) ?? [];
    return [node, Math.min(offset - start, node.textContent?.length ?? 0)];
  };
  if (!found) return undefined;
  const range = new Range();
  range.setStart(...point(found.index + (found[1]?.length ?? 0)));
  range.setEnd(...point(found.index + found[0].length));
  return range;
}

export function highlightLine(listing: Element, line: number | null): void {
  // Safari before 17.2 and Firefox before 140 have no highlights.
  if (!CSS.highlights) return;
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(`::highlight(${NAME}){background:#ffe066;color:#000}`);
    document.adoptedStyleSheets.push(sheet);
  }
  const range = line === null ? undefined : rangeOf(listing, line);
  CSS.highlights.set(NAME, range ? new Highlight(range) : new Highlight());
}

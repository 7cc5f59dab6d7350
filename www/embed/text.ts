/** An element's text as it is laid out, for editors that end a line with `<br>` or give each line a `<div>`. */

/** Each text node, and a "\n" for each break that is not in the text itself. */
export function piecesOf(root: Element): (Text | "\n")[] {
  const pieces: (Text | "\n")[] = [];
  let isRowOpen = false;
  const walk = (node: Node): void => {
    if (node instanceof Text) {
      pieces.push(node);
      if (node.data) isRowOpen = !node.data.endsWith("\n");
    } else if (node instanceof Element) {
      const isBlock = /^(block|flex|grid|list-item|table-row)$/.test(getComputedStyle(node).display);
      const endRow = (isDue: boolean): void => {
        if (isDue) pieces.push("\n");
        isRowOpen &&= !isDue;
      };
      endRow(node.nodeName === "BR" || (isBlock && isRowOpen));
      node.childNodes.forEach(walk);
      endRow(isBlock && isRowOpen);
    }
  };
  root.childNodes.forEach(walk);
  return pieces;
}

export const joined = (pieces: (Text | string)[]): string =>
  pieces.map((piece) => (piece as Text).data ?? piece).join("");

export const textOf = (element: Element): string => joined(piecesOf(element));

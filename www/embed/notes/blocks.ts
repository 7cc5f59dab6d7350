/** Reads part of a page as plain blocks of text. */
import { isListing } from "../recognise.ts";
import { textOf } from "../text.ts";

/** A heading, a paragraph, or an item of a list or table. */
export interface Block {
  text: string;
  /** A heading's rank, from 1. */
  level?: number;
  /** An item's list or table. */
  list?: Element | null;
  /** A row of a table that has a column of keys. */
  isKey?: boolean;
}

const INLINE = /^(A|ABBR|B|CITE|CODE|EM|FONT|I|IMG|KBD|MARK|Q|S|SAMP|SMALL|SPAN|STRONG|SUB|SUP|TIME|TT|U|VAR|WBR)$/;

const KEYS_COLUMN = /^(key ?press|key(s|\(s\))?( pressed)?)$/i;

export const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();
export const levelOf = (node: Node): number | undefined => Number(/^H([1-6])$/.exec(node.nodeName)?.[1]) || undefined;

/** Reads `nodes` as a visitor would, less whatever `skips`. */
export function blocksOf(nodes: Node[], skips: (node: Node) => boolean, source?: Element): Block[] {
  const blocks: Block[] = [];
  let line = "";
  const flush = (kind: Partial<Block> = {}) => {
    const text = tidy(line);
    if (text && !isListing(text)) blocks.push({ text, ...kind });
    line = "";
  };
  const plain = (element: Element) =>
    blocksOf([element], skips)
      .map(({ text }) => text)
      .join(" ");
  const readRow = (row: HTMLTableRowElement) => {
    const table = row.closest("table");
    const head = table?.rows[0];
    const column = [...(head?.cells ?? [])].findIndex((cell) => KEYS_COLUMN.test(tidy(cell.textContent)));
    if (row.parentElement?.matches("thead") || (row === head && (column >= 0 || !row.querySelector("td")))) return;
    const cells = [...row.cells].map(plain);
    const [key, ...rest] = [...cells.splice(Math.max(column, 0), 1), ...cells].filter(Boolean);
    line = rest.length ? `${key.replace(/:$|^["“](.+)["”]$/, "$1")}: ${rest.join(", ")}` : (key ?? "");
    flush({ list: table, isKey: column >= 0 });
  };
  const read = (node: Node, kind: Partial<Block>): void => {
    if (skips(node)) return;
    if (node instanceof Text) line += node.data;
    if (!(node instanceof Element)) return;
    if (INLINE.test(node.nodeName)) {
      for (const child of node.childNodes) read(child, kind);
      return;
    }
    // A term runs on into its definition.
    if (node.matches("dt+dd")) line = `${line.trim().replace(/:$/, "")}: `;
    else if (!(node.matches("dd>:first-child") && line.endsWith(": "))) flush(kind);
    // A table may also lay out a page, or an index.
    if (
      node instanceof HTMLTableRowElement &&
      !node.contains(source ?? null) &&
      !node.querySelector("table,h1,h2,h3")
    ) {
      readRow(node);
      return;
    }
    const level = levelOf(node);
    const own = level ? { level } : node.matches("li,dd") ? { list: node.parentElement } : kind;
    if (node.matches("pre")) blocks.push(...(textOf(node).match(/\S.*/g) ?? []).map((row) => ({ text: tidy(row) })));
    else for (const child of node.childNodes) read(child, own);
    if (!node.matches("dt:has(+dd)")) flush(own);
  };
  for (const node of nodes) read(node, {});
  flush();
  return blocks;
}

/** What a host page says about a program's keys, as plain paragraphs to show beside the game. */

import { linkInfo } from "../source/link-info.ts";
import { isListing, isProgram, textOf } from "./recognise.ts";

export interface Notes {
  about: "keys" | "program";
  paragraphs: string[];
}

/** A heading, a paragraph, or an item of a list or table. */
interface Block {
  text: string;
  /** A heading's rank, from 1. */
  level?: number;
  /** An item's list or table. */
  list?: Element | null;
  /** A row of a table that has a column of keys. */
  isKey?: boolean;
}

/** In characters: about one screen of a phone. */
const MAX_LENGTH = 800;
/** A page with no more links or listings than this may be about one program, in several versions or parts. */
const MAX_PARTS = 3;

const POST = "article,.hentry";
const FURNITURE = `nav,footer,aside,body>header,form,script,style,noscript,button,select,textarea,svg,iframe,dialog,
  [role=navigation],[role=contentinfo],[role=banner],[aria-hidden=true],.screen-reader-text,.widget,[class*=related],
  [class*=breadcrumb],[class*=cookie],#comments,#sidebar,.sidebar,#footer,.site-footer,.site-header,.tsplay-embed,ts-player`;
const INLINE = /^(A|ABBR|B|CITE|CODE|EM|FONT|I|IMG|KBD|MARK|Q|S|SAMP|SMALL|SPAN|STRONG|SUB|SUP|TIME|TT|U|VAR|WBR)$/;

/** The whole heading, so that "Key Variables" and "Control Flow" are not taken. */
const KEYS_HEADING =
  /^((the|game|player|user|key|keyboard|movement|playing|operating|joystick) )*(controls|keys|instructions|key(board)? (bindings|commands|map(pings?)?|assignments|layout|reference)|control (keys|scheme)|how to (play|use)( .*)?|playing the game)( used| (and|&) .*)?:?$/i;
const KEYS_COLUMN = /^(key ?press|key(s|\(s\))?( pressed)?)$/i;

/** One key: a capital or a digit by itself, a character in quotes, or a key's name. */
const KEY = String.raw`(?:["“‘'][^\s"”’']["”’']|(?<![\w$.=+*’'])[A-Z\d](?![\w$%×’']|\.\d)|\b(?:ENTER|SPACE|BREAK|NEWLINE|(?:CAPS |SYMBOL )?SHIFT|Enter|Space)\b)`;
/** Where the context is plain, a small letter is a key too, unless it is a word. */
const ANY_KEY = String.raw`(?:${KEY}|(?<![\w’'])[b-z](?![\w$(.])|\b(?:enter|space)\b)`;
const ACTION = String.raw`(?:left|right|up|down|(?:fire|jump|quit|move|steer|thrust|shoot|pause|drop|start|hit|stand)s?)\b`;
const NAMES_KEYS = [
  String.raw`^(?:Keys|Controls|KEYS|CONTROLS) ?: ?\S`,
  String.raw`\b[Kk]eys?(?: are| is)?[ :(]+${ANY_KEY}`,
  String.raw`${ANY_KEY}(?<!^A)\)? keys?\b`,
  String.raw`\b(?:[Pp]ress(?:es|ing)?|PRESS|[Hh]old(?:ing)? down|Hold|[Tt]ap(?:ping)?) (?:the |either )?${ANY_KEY}`,
  String.raw`\b(?:[Aa]rrow|[Cc]ursor|(?:the|with|using) number|WASD|QAOP)[ -]keys\b|\b[Ss]pace ?bar\b`,
  `${ANY_KEY}(?: and |/| or |, )${ANY_KEY},? ${ACTION}`,
  String.raw`${KEY}(?: ?[=:–—] ?| \(| to | for )${ACTION}`,
  String.raw`\b${ACTION} (?:(?:with|using) ${KEY}|\(${KEY}\))`,
  String.raw`\b[Oo]ptions ${KEY} \(`,
  String.raw`\b(?:chooses?|types?|enters?|answers?) ["“‘']\w["”’']`,
  String.raw`["“]\w["”].*\bkeyboard\b`,
].map((pattern) => new RegExp(pattern));
const USES_JOYSTICK = /\bjoystick[- ](controlled|driven|operated)|\b(using|with|uses?|via|needs) (\S+ ){0,2}joystick/i;
/** An item such as "Q - up", but not "A bat flies by". */
const KEY_ITEM = new RegExp(`^${ANY_KEY}(?:(?:, ?| ?/ ?| or | and )${ANY_KEY})*[ =:–—-]+${ACTION}`, "i");
/** Marks of a sentence about the code, which is of less use to a player. */
const CODE = /\b[Ll]ines? \d|\b[A-Z]+\$|\b(PEEK|POKE|GO ?(TO|SUB)|USR)\b|\b(subroutine|variable)s?\b/;

const tidy = (text: string): string => text.replace(/\s+/g, " ").trim();
const hasText = (node: Node): boolean => /\w/.test(node.textContent ?? "");
const levelOf = (node: Node): number | undefined => Number(/^H([1-6])$/.exec(node.nodeName)?.[1]) || undefined;
const namesKeys = (text: string): boolean => NAMES_KEYS.some((pattern) => pattern.test(text));
const sentencesOf = (text: string): string[] =>
  text.split(/(?<=(?<!\b(?:e\.g|i\.e|vs|[A-Z][a-z]))[.!?]["”)]?) (?=[A-Z\d"“])/);

/** A closed `<details>` is not hidden in this sense, and is a usual home for instructions. */
function isHidden(element: Element): boolean {
  const { display, visibility } = getComputedStyle(element);
  return display === "none" || visibility === "hidden";
}

/** The links or listings in `root` that are of other programs. A listing and a link are taken to be of the same one. */
function rivalsOf(source: HTMLElement, root: Element): Element[] {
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
function shareOf(program: Element, others: Element[]): Node[] {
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

/** Reads `nodes` as a visitor would, less whatever `skips`. */
function blocksOf(nodes: Node[], skips: (node: Node) => boolean, source?: Element): Block[] {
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

/** The sections under headings such as Controls. A line that says only that is a heading too, of the lowest rank. */
function keySections(blocks: Block[]): Block[] {
  let open: number | undefined;
  return blocks.filter(({ text, level }) => {
    if (level && open && level <= open) open = undefined;
    if (open || !KEYS_HEADING.test(text)) return open && !level;
    open = level ?? 7;
    return false;
  });
}

/** The rows of tables of keys, and of lists in which most items begin with a key and what it does. */
function keyLists(blocks: Block[]): Block[] {
  const lists = new Map<Element, Block[]>();
  for (const block of blocks) if (block.list) lists.set(block.list, [...(lists.get(block.list) ?? []), block]);
  return [...lists.values()].flatMap((items) => {
    const keys = items.filter(({ text, isKey }) => isKey || KEY_ITEM.test(text));
    return keys.length > 1 && keys.length * 2 >= items.length ? items : [];
  });
}

/** Of each paragraph, the sentences that pass `test`. */
function sentencesThat(test: (sentence: string) => boolean, blocks: Block[]): string[] {
  return blocks.map(({ text }) => sentencesOf(text).filter(test).join(" ")).filter(Boolean);
}

/** Best first. What tells of the code is used only if nothing else names the keys. */
function keysIn(blocks: Block[]): string[] {
  const devoted = new Set([...keySections(blocks), ...keyLists(blocks)]);
  const prose = blocks.filter((block) => !block.level && !devoted.has(block));
  const opening = descriptionIn(prose);
  const found = [
    ...[...devoted].flatMap((block) =>
      block.list ? block.text : sentencesThat((each) => !CODE.test(each) || namesKeys(each), [block]),
    ),
    // The opening is written for players, even where it mentions the code.
    ...sentencesThat((each) => namesKeys(each) || USES_JOYSTICK.test(each), opening ? [opening] : []),
    ...sentencesThat(
      (each) => namesKeys(each) && !CODE.test(each),
      prose.filter((block) => block !== opening),
    ),
  ];
  return found.length ? found : sentencesThat(namesKeys, prose);
}

/** The first paragraph of prose: no heading, no labelled fact, and no advice on downloading. */
function descriptionIn(blocks: Block[]): Block | undefined {
  const isProse = ({ text, level }: Block) =>
    !level && /^(\S+ ){4}.*[.!?]["”)]?( |$)|^.{80}/.test(text) && !/^[\w()]+ ?:|(^|\. )Download\b/.test(text);
  return blocks.find(isProse);
}

/** As many whole sentences as fit. One that is too long by itself is cut at a word. */
function shortened(paragraphs: string[]): string[] {
  const kept: string[] = [];
  let room = MAX_LENGTH;
  for (const paragraph of new Set(paragraphs)) {
    const sentences = sentencesOf(paragraph).filter((sentence) => {
      room -= sentence.length + 1;
      return room >= 0;
    });
    if (sentences.length) kept.push(sentences.join(" "));
  }
  return kept.length ? kept : [`${paragraphs[0].slice(0, MAX_LENGTH - 1).replace(/ \S*$/, "")}…`];
}

/** What `data-notes` selects nearest to `source`, so that the rows of an index can share one selector. */
function namedNotes(source: HTMLElement): string[] {
  const selector = source.dataset.notes;
  if (!selector) return [];
  try {
    let around = source.parentElement;
    while (around && !around.querySelector(selector)) around = around.parentElement;
    const named = [...(around?.querySelectorAll(selector) ?? [])];
    // The page may hide the notes that it names, so only its scripts and the like are left out.
    const skips = (node: Node) =>
      node === source || (node instanceof Element && node.matches("script,style,.tsplay-embed"));
    const outermost = named.filter((each) => !each.parentElement?.closest(selector));
    return blocksOf(outermost, skips).map(({ text }) => text);
  } catch (error) {
    if (error instanceof DOMException) return [];
    throw error;
  }
}

/** `source` is the page's link or listing. */
export function notesFor(source: HTMLElement): Notes | undefined {
  const named = namedNotes(source);
  if (named.length) return { about: "keys", paragraphs: named };

  const root = source.closest(POST) ?? source.closest("main") ?? document.body;
  const rivals = rivalsOf(source, root);
  const read = (nodes: Node[], left = new Set<Node>()) => {
    const isFurniture = (element: Element) => element.matches(`${FURNITURE},${POST}`) || isHidden(element);
    const skips = (node: Node) =>
      left.has(node) ||
      (node instanceof Element && (node.matches("pre") || (!node.contains(source) && isFurniture(node))));
    return blocksOf(nodes, skips, source);
  };
  const places = [read(rivals.length ? shareOf(source, rivals) : [root])];
  if (rivals.length && rivals.length < MAX_PARTS) {
    const theirs = rivals.flatMap((rival) => shareOf(rival, [source, ...rivals.filter((other) => other !== rival)]));
    places.push(read([root], new Set(theirs)));
  }
  const keys = places.map(keysIn).find(({ length }) => length);
  if (keys) return { about: "keys", paragraphs: shortened(keys) };
  const description = places.map(descriptionIn).find(Boolean);
  return description && { about: "program", paragraphs: shortened([description.text]) };
}

/** Chooses what a player needs from a page's text: its words on the keys, or else its description. */
import type { Block } from "./blocks.ts";

/** In characters: about one screen of a phone. */
const MAX_LENGTH = 800;

/** The whole heading, so that "Key Variables" and "Control Flow" are not taken. */
export const KEYS_HEADING =
  /^((the|game|player|user|key|keyboard|movement|playing|operating|joystick) )*(controls|keys|instructions|key(board)? (bindings|commands|map(pings?)?|assignments|layout|reference)|control (keys|scheme)|how to (play|use)( .*)?|playing the game)( used| (and|&) .*)?:?$/i;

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

const namesKeys = (text: string): boolean => NAMES_KEYS.some((pattern) => pattern.test(text));
const sentencesOf = (text: string): string[] =>
  text.split(/(?<=(?<!\b(?:e\.g|i\.e|vs|[A-Z][a-z]))[.!?]["”)]?) (?=[A-Z\d"“])/);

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
export function keysIn(blocks: Block[]): string[] {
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
export function descriptionIn(blocks: Block[]): Block | undefined {
  const isProse = ({ text, level }: Block) =>
    !level && /^(\S+ ){4}.*[.!?]["”)]?( |$)|^.{80}/.test(text) && !/^[\w()]+ ?:|(^|\. )Download\b/.test(text);
  return blocks.find(isProse);
}

/** As many whole sentences as fit. One that is too long by itself is cut at a word. */
export function shortened(paragraphs: string[]): string[] {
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

/** Text as the search sees it. tests/collection/words.json holds this and the index's Rust to one rule. */

const LONGEST = 30;

const cut = (word: string): string => [...word].slice(0, LONGEST).join("");

export function words(text: string): string[] {
  const plain = text
    .normalize("NFD")
    .toLowerCase()
    .replace(/[\u0300-\u036f'’]/g, "");
  return (plain.match(/[\p{Alphabetic}\p{N}]+/gu) ?? []).map(cut);
}

export const squeezed = (text: string): string => cut(words(text).join(""));

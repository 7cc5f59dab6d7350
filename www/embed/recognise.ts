/**
 * Which links and listings of a host page can be played. What a link really means is left to the player. The whole
 * parser of file names would take embed.js over its 5 kB, so the little that is read here is held to that one's table.
 */
import { DEFAULT_ITEM } from "../source/address.ts";
import type { LinkInfo } from "../source/link-info.ts";

const PLAYABLE = /\.(tap|tzx|dck|p|zip)$/i;
const STATEMENT =
  /(?:^|\s)\d{1,4} ?(?:REM|LET|L?PRINT|IF|FOR|NEXT|GO ?(?:TO|SUB)|RETURN|INPUT|DIM|CLS|PAUSE|POKE|RAND(?:OMIZE)?|RUN|STOP|SAVE|LOAD|CLEAR|(?:UN)?PLOT|DRAW|CIRCLE|BEEP|SOUND|BORDER|PAPER|INK|OVER|FLASH|BRIGHT|INVERSE|DATA|READ|RESTORE|DEF ?FN|ON ?ERR|FAST|SLOW|SCROLL)(?![A-Z])/gi;

/** Whether a link that has no class leads to one of the archive's programs, or to TSRun. */
export function isProgram(href: string, { by, file, item, member = "" }: LinkInfo): boolean {
  if (!PLAYABLE.test(file)) return false;
  if (by === "zip") return /(\/|\.html)\?/.test(href);
  if (!item) return /tsrun[^?]*\?(.*&)?url=/i.test(href);
  if (/\((Sinclair )?QL\)/.test(file)) return false;
  // Other items hold scanned magazines and the like, in zips too.
  return item === DEFAULT_ITEM || PLAYABLE.test(member) || /\((T\/?S|ZX)/.test(file);
}

/** It begins with a line number, and most numbered lines go on with a Sinclair keyword, as assembler's do not. */
export function isListing(text: string): boolean {
  const numbered = text.match(/^\s*\d{1,4} ?[A-Z]/gim)?.length ?? 0;
  const statements = text.match(STATEMENT)?.length ?? 0;
  return /^(\s*#.*\n)*\s*\d{1,4} ?[A-Z]/i.test(text) && statements > numbered * 0.7;
}

/**
 * Which of a page's texts only quote a longer one: each line has the number and the keyword of one there, though the
 * rest may be a correction. Most programs begin alike, so a quote of the top must be exact, and come after.
 */
export function excerpts(texts: string[]): boolean[] {
  const squeezed = (words = "") => words.replace(/\s/g, "").toUpperCase();
  const starts = texts.map((text) => text.match(STATEMENT)?.map(squeezed) ?? []);
  return starts.map((own, place) =>
    starts.some(
      (all, at) =>
        own.length < all.length &&
        own.every((start) => all.includes(start)) &&
        ((own[0] !== all[0] && Number.parseInt(own[0] as string, 10) > 10) ||
          (at < place && texts[place]?.split("\n").every((row) => squeezed(texts[at]).includes(squeezed(row))))),
    ),
  );
}

/**
 * A link that was found by itself is likely to say only "Download". A compilation's programs have their own names, but
 * a member that is named after its zip may be cut short, or in capitals.
 */
export function titleOf({ file, member = "", program = "" }: LinkInfo): string {
  const stem = (name: string) => name.replace(/ ?\(.*|\.\w+$/s, "");
  const squeezed = (name: string) => name.toLowerCase().replace(/[\W_]/g, "");
  const own = /\D/.test(program) ? program : stem(member.replace(/.*\//, ""));
  return squeezed(stem(file)).startsWith(squeezed(own)) ? stem(file) : `${own} (${stem(file)})`;
}

/** What was being typed, kept with the programs that it came from and that it made. */
import { readLocal, writeLocal } from "../common/local-storage.ts";
import type { FullCore } from "../core/core.ts";

export interface Draft {
  /** Fingerprints: the program that was first edited, then the one that the text last made. */
  programs: string[];
  text: string;
  /** The editor was showing. */
  open: boolean;
}

const KEY = "tsplay.drafts.1";
const MOST_DRAFTS = 8;

/** Stands in for storage that is denied or full. */
let unstored: Draft[] | undefined;

/** Of the program in memory. It leaves out lines with codes or graphics in them, which a running program may POKE. */
export function fingerprint(core: FullCore): string {
  const lines = core.use((emulator) => emulator.listing()) ?? [];
  let hash = 0;
  for (const { number, spans } of lines) {
    const steady = spans.every(({ kind }) => kind !== "escape" && kind !== "glyph");
    for (const character of number + (steady ? spans.map(({ text }) => text).join("") : "")) {
      hash = Math.imul(hash ^ character.charCodeAt(0), 0x01000193) + 1;
    }
  }
  return `${lines.length}:${hash}`;
}

function readAll(): Draft[] {
  const stored = () => [readLocal(KEY)].flat() as Draft[];
  return unstored ?? stored().filter((draft) => Array.isArray(draft?.programs) && typeof draft.text === "string");
}

function writeAll(drafts: Draft[]): boolean {
  unstored = writeLocal(KEY, drafts) ? undefined : drafts;
  return !unstored;
}

function others(draft: Draft): Draft[] {
  return readAll().filter(({ programs }) => programs[0] !== draft.programs[0]);
}

export function findDraft(program: string): Draft | undefined {
  return readAll().find(({ programs }) => programs.includes(program));
}

/** False if it will not outlast this page. */
export function keepDraft(draft: Draft): boolean {
  return writeAll([draft, ...others(draft)].slice(0, MOST_DRAFTS));
}

export function forgetDraft(draft: Draft): void {
  writeAll(others(draft));
}

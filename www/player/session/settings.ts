/** The visitor's preferences. Fields are only ever added, and one of the wrong type is ignored. */
import { readLocal, writeLocal } from "../../common/local-storage.ts";
import { observed } from "../../common/observed.ts";

const STORAGE_KEY = "tsplay.settings";
const VERSION = 1;

const DEFAULTS = {
  muted: false,
  volume: 0.8,
  stereo: false,
  crt: false,
  speed: 1,
  keywordEntry: false,
  realTape: false,
  skipWaits: false,
  /** Key mappings in the form of a link's `keys=`, by program. */
  mappings: {} as Record<string, string>,
};

type Values = typeof DEFAULTS;

const stored = (): object => ({ ...(readLocal(STORAGE_KEY) as object) });

export function storedSettings(): Values {
  // JSON turns full throttle into null, so the next visit does not begin at an unplayable speed.
  const usable = Object.entries(stored()).filter(
    ([name, value]) => value !== null && typeof value === typeof DEFAULTS[name as keyof Values],
  );
  return { ...DEFAULTS, ...Object.fromEntries(usable) };
}

export class Settings {
  @observed values: Readonly<Values> = storedSettings();

  /** For this page only, as with a link's switches. */
  apply(change: Partial<Values>): void {
    this.values = { ...this.values, ...change };
  }

  /** Stores only what changed, so that neither another tab's choices nor a link's switches are stored with it. */
  choose(change: Partial<Values>): void {
    writeLocal(STORAGE_KEY, { ...stored(), ...change, version: VERSION });
    this.apply(change);
  }
}

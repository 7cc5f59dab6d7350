/** The visitor's preferences. Fields are only ever added, and one of the wrong type is ignored. */
import { observed } from "../../common/observed.ts";
import { storedSettings, storeSettings } from "../../work/stored-settings.ts";

const DEFAULTS = {
  muted: false,
  volume: 0.8,
  stereo: false,
  crt: false,
  speed: 1,
  keywordEntry: false,
  realTape: false,
  skipWaits: false,
};

type Values = typeof DEFAULTS;

function usableSettings(): Values {
  // JSON turns full throttle into null, so the next visit does not begin at an unplayable speed.
  const usable = Object.entries(storedSettings()).filter(
    ([name, value]) => value !== null && typeof value === typeof DEFAULTS[name as keyof Values],
  );
  return { ...DEFAULTS, ...Object.fromEntries(usable) };
}

export class Settings {
  @observed values: Readonly<Values> = usableSettings();

  /** For this page only, as with a link's switches. */
  apply(change: Partial<Values>): void {
    this.values = { ...this.values, ...change };
  }

  choose(change: Partial<Values>): void {
    storeSettings(change);
    this.apply(change);
  }
}

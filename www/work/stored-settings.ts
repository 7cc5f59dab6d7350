/** The visitor's settings as they lie in storage, with the keys that they have chosen for each program. */
import { readLocal, writeLocal } from "../common/local-storage.ts";

const STORAGE_KEY = "tsplay.settings";
const VERSION = 1;

/** In the form of a link's `keys=`, by program. */
export type Mappings = Record<string, string>;

export const storedSettings = (): { mappings?: Mappings } => ({ ...(readLocal(STORAGE_KEY) as object) });

/** Stores only what changed, so that neither another tab's choices nor a link's switches are stored with it. */
export function storeSettings(change: object): boolean {
  return writeLocal(STORAGE_KEY, { ...storedSettings(), ...change, version: VERSION });
}

/** Adds to the stored mappings, in place of any for the same programs. */
export function storeMappings(change: Mappings): boolean {
  return storeSettings({ mappings: { ...storedSettings().mappings, ...change } });
}

import type { Choice } from "../core/types.ts";

/** What the visitor can do about a failure. */
export interface WaysOn {
  /** Whether trying again could help. */
  retry?: boolean;
  /** Where the visitor can fetch the file by hand, to open it here afterwards. */
  downloadUrl?: string;
  /** A large zip could be downloaded whole. */
  wholeZip?: boolean;
  /** What could be played in place of the program that was named. */
  choices?: Choice[];
}

/** Why a link cannot be played, in words for the visitor. */
export function sourceError(message: string, ways: WaysOn): Error & WaysOn {
  return Object.assign(new Error(message), ways);
}

/** The messages between a page and its frame of `embed.html`. docs/embedding.md describes those that last. */
import type { PrintedSpan } from "../core/types.ts";
import type { PlayerState } from "../player-api.ts";

/** Every message carries this as `tsplay`. A change that could break a host takes a new number. */
export const VERSION = 1;

export interface Command {
  tsplay: number;
  command: string;
  value?: unknown;
  /** Comes back in the reply. */
  id?: unknown;
  /** When it was given, which may be well before the frame could be sent it. */
  at?: number;
}

export interface Reply {
  id: unknown;
  result?: unknown;
  error?: string;
}

export type Notice =
  | { event: "ready" | "start" | "report" | "error" | "line"; detail?: unknown }
  | { event: "change"; detail: PlayerState }
  // The rest are for embed.js alone.
  | { event: "chosen"; detail: number }
  | { event: "printed"; detail: PrintedSpan | null };

/** How embed.js shows a frame: as part of the page, over all of it, or so small that only the picture fits. */
export type Look = "usual" | "window" | "picture";

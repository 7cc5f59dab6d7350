/** The types that the shell shares with the Rust. They are generated from it. */
import type * as codecs from "../../build/pkg/codecs/tsplay.js";
import type * as full from "../../build/pkg/full/tsplay.js";
import type * as player from "../../build/pkg/ts2068/tsplay.js";

export type * from "../../build/pkg/full/tsplay.js";
export type MachineName = full.Model;
/** A small build's view is one with no replay. */
export type View = full.FullView;

/** What an instance of each build exports. */
export type PlayerWasm = Omit<typeof player, "default" | "initSync">;
export type FullWasm = Omit<typeof full, "default" | "initSync">;
export type CodecsWasm = Pick<typeof codecs, "Decoder">;
export type PlayerEmulator = player.Emulator;

/** A link as the shell writes one, with any part left out. */
export type Link = Partial<full.Link>;

/**
 * A key of the emulated keyboard: "0" to "9", "A" to "Z", "ENTER", "SPACE", "CAPS" (the TS1000's SHIFT) or "SYM"
 * (the TS1000's full stop). Join keys with "+" for a chord, as in "CAPS+5".
 */
export type Chord = string;

/** From the machine as it is now to something that can be stored. */
import { thumbnail } from "../../common/canvas.ts";
import type { Link } from "../../core/types.ts";
import { formatLink } from "../../source/link.ts";
import type { Entry, Item } from "../../work/item.ts";
import type { Program } from "../session/program.ts";
import type { Session } from "../session/session.ts";

/** An item before it is known whose it is. */
export type Unplaced = Omit<Item, "identity" | "title" | "link">;

/** Each program's file and its digest. A disk is large, and is the same at every save. */
const files = new WeakMap<Program, [Uint8Array, string]>();

/** The link that an item keeps, which leads to the program and not to any moment of it. */
export const plainLink = (link: Link): string =>
  formatLink({ ...link, state: undefined, replay: undefined, line: undefined });

/**
 * Gives an item the running program's name and the picture on the screen. With no `data`, it holds the state: the
 * present one, or that of the core's `moment`.
 */
export function capture(
  { core, loader }: Pick<Session, "core" | "loader">,
  own: Unplaced,
  { data, moment }: { data?: Uint8Array; moment?: number } = {},
): Entry | undefined {
  const { program, link } = loader;
  if (!program) return undefined;
  const item: Item = { identity: program.identity, title: program.title, link: link && plainLink(link), ...own };
  return core.use((emulator, wasm) => {
    const picture = thumbnail(emulator.frame(moment));
    if (data) return { item, picture, data };
    if (!files.has(program)) {
      const file = emulator.programFile();
      files.set(program, [file, wasm.digest(file)]);
    }
    const [media, digest] = files.get(program) ?? [];
    return { item: { ...item, media: digest }, picture, data: emulator.saveStateApart(moment), media };
  });
}

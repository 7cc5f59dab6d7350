import type { Plan } from "../../core/types.ts";
import type { Program } from "./program.ts";

/** A slash within brackets, as in "(T/S 2068)", ends no folder. */
const stemOf = (path: string): string => path.replace(/^.*\/(?![^(]*\))| ?\(.*|\.\w+$/g, "");
const squeezed = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** A program takes its zip's title. Where the zip holds several, this names the one as well. */
export function titleInZip({ title, member, members, program = 1 }: Plan, hasOthers = false): string | undefined {
  const own = stemOf(member ?? "");
  const isOneOfSeveral = hasOthers || members.some(({ path }) => squeezed(stemOf(path)) !== squeezed(own));
  // A later program of a tape has its own name already.
  if (!own || !isOneOfSeveral || program > 1 || squeezed(title) === squeezed(own)) return undefined;
  return squeezed(own).startsWith(squeezed(title)) ? own : `${own} (${title})`;
}

/**
 * The title at the start, which does not wait for the archive to list the zip. Until it has, a member that a link names
 * is taken for one of several, unless its name is the start of the zip's.
 */
export function firstTitle({ plan, title, source, request: { link } }: Program): string {
  const isNamed = source.describe && (link.member || link.program);
  const isUnlike = isNamed && !squeezed(title).startsWith(squeezed(stemOf(plan.member ?? "")));
  return titleInZip(plan, !!isUnlike) ?? title;
}

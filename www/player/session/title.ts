import type { Plan } from "../../core/types.ts";

const stemOf = (path: string): string => path.replace(/^[^(]*\/| ?\(.*|\.\w+$/g, "");
const squeezed = (name: string): string => name.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** A program takes its zip's title. Where the zip holds several, this names the one as well. */
export function titleInZip({ title, member, members, program = 1 }: Plan): string | undefined {
  const own = stemOf(member ?? "");
  const isOneOfSeveral = members.some(({ path }) => squeezed(stemOf(path)) !== squeezed(own));
  // A later program of a tape has its own name already.
  if (!own || !isOneOfSeveral || program > 1 || squeezed(title) === squeezed(own)) return undefined;
  return squeezed(own).startsWith(squeezed(title)) ? own : `${own} (${title})`;
}

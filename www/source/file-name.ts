/**
 * What a zip's name says: `Title (Year)(Publisher)(Machine)(Country)(Type).zip`, give or take. The library and the
 * prefetch have no wasm, so this repeats the Rust's parser. tests/collection/names.json holds both to the same answers.
 */

export interface Zip {
  /** The zip's name in the archive. */
  file: string;
  title: string;
  /** Each of these is empty when the name does not say. A year may be "198x". */
  year: string;
  publisher: string;
  machine: string;
  type: string;
}

/** In order of precedence, for a program that is tagged with several. */
const MACHINE_TAGS: [name: string, tag: RegExp][] = [
  ["TS2068", /(^|\bT\/?[SC][ -]?|[-&,/] ?)2068/i],
  ["TS1000", /(^|\bT\/?S[ -]?)1000$|\bT\/?S[ -]?1000|^ZX[ -]?8[01]$|^PC-?8300/i],
  ["TS1500", /(^|\bT\/?S[ -]?)1500$/i],
  ["Spectrum", /^(ZX )?Spectrum( \d+K?)?$/i],
  ["QL", /^(Sinclair )?QL$/i],
];
const YEAR = /\((?:(19[\dx?]{2}|20[0-5x?][\dx?])(?:-[\dx-]+)?|-)\)/i;
const COUNTRY = /^[A-Z][A-Za-z]$/;
const PERSON = /^([^,&]+), (?!(?:Inc|Ltd|LLC|Co|Corp|The)\b)([^,&]+)$/i;

export function parseName(file: string): Zip {
  // The folder goes, but the slash of "(T/S 2068)" is not a folder's.
  const stem = file.replace(/^[^(]*\/|\.zip$/gi, "");
  // A title may have brackets of its own, so the year is the surer mark of where it ends.
  const dated = YEAR.exec(stem);
  const titleEnd = dated?.index ?? stem.search(/\(|$/);
  const tags = stem.slice(titleEnd + (dated?.[0].length ?? 0));
  const groups = [...tags.matchAll(/\(([^()]*)\)/g)].map(([, group = ""]) => group.trim());

  const isMachine = (group: string): boolean => MACHINE_TAGS.some(([, tag]) => tag.test(group));
  const publisher = dated && !isMachine(groups[0] ?? "") ? (groups.shift() ?? "") : "";
  return {
    file,
    title: stem.slice(0, titleEnd).trim() || stem,
    year: dated?.[1] ?? "",
    publisher: publisher === "-" ? "" : publisher.replace(PERSON, "$2 $1"),
    machine: MACHINE_TAGS.find(([, tag]) => groups.some((group) => tag.test(group)))?.[0] ?? "",
    type: groups.findLast((group) => group.length > 1 && !isMachine(group) && !COUNTRY.test(group)) ?? "",
  };
}

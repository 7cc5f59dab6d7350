/** From a link or a file to a game that is ready to play. */
import { codeOf, coreError, NOT_DOWNLOADED } from "../../core/errors.ts";
import type { OpenOrder, WantedFile } from "../../core/types.ts";
import { readFile } from "../../source/download.ts";
import { fetchSource, type Source } from "../../source/fetch.ts";
import { makeGame, type Opening } from "./making.ts";
import type { Program, Request } from "./program.ts";

export interface Opened {
  game: Uint8Array;
  source: Source;
  warnings: string[];
}

/** For the ROM's frame counter, or for RND. */
export const randomWord = (): number => 1 + Math.floor(Math.random() * 0xffff);

const notDownloaded = (): Promise<never> => Promise.reject(coreError("no-build", NOT_DOWNLOADED, true));

function download(url: string, wanted: WantedFile, { core, signal, progress }: Opening): Promise<Source> {
  const { hostname } = new URL(url);
  const words = hostname === location.hostname ? "Fetching" : `Fetching from ${hostname}`;
  progress({ words });
  // Not `toLocaleString`, whose first call takes a slow phone a quarter of a second.
  const count = (bytes: number): void => progress({ words: `${words}, ${Math.ceil(bytes / 1000)} kB` });
  return fetchSource(core, url, wanted, { signal, progress: count });
}

async function findSource(request: Request, old: Program | undefined, opening: Opening): Promise<Source> {
  const { link, file, saved, wholeZip } = request;
  const { member, program, basic } = link;
  if (old?.source.bytes && (member === old.request.link.member || member === old.plan.member)) {
    return program === old.request.link.program ? old.source : { ...old.source, program };
  }
  if (saved) return {};
  const wanted: WantedFile = { member, program, wholeZip, goal: link.state || link.replay ? "resume" : "play" };
  if (file) {
    const local = { bytes: await readFile(file), name: file.name };
    return program ? fetchSource(opening.core, local, wanted) : { ...local, member };
  }
  if (link.url) return download(link.url, wanted, opening);
  if (!basic) return {};
  const text = (await opening.core.loadFull()).use((_, wasm) => wasm.unpackText(basic));
  return { bytes: new TextEncoder().encode(text), program };
}

/** `old` is a program whose bytes may serve again, if they are the ones wanted. */
export async function open(
  request: Request,
  old: Program | undefined,
  realTape: boolean,
  opening: Opening,
): Promise<Opened> {
  const { link, saved, wholeZip } = request;
  const [source, cart] = await Promise.all([
    findSource(request, old, opening),
    link.cart && !saved ? download(link.cart, { goal: "cartridge", wholeZip }, opening) : undefined,
  ]);
  const { name, unpacked, program, member = link.member } = source;
  const { machine, hz, memory, lowram, auto: autostart, state, replay } = link;
  const cartridge = request.cartridge ?? cart?.bytes;
  const always: OpenOrder = { member, realTape, clock: randomWord(), address: source.identity || link.url };
  const order: OpenOrder = saved
    ? { ...always, saved: { title: saved.title, identity: saved.identity } }
    : { ...always, name, unpacked, program, machine, hz, memory, lowram, autostart, state, replay, cartridge };
  const whole =
    saved?.media && (await opening.core.read((wasm) => wasm.joinState(saved.state, saved.media as Uint8Array)));
  const input = whole ?? saved?.state ?? source.bytes;
  const isIgnored = cart?.member && !cart.unpacked;
  const warnings = isIgnored ? [`The member "${cart.member}" was ignored, since the cartridge is not in a zip.`] : [];
  const underRom = async (): Promise<Uint8Array> =>
    (await import("./replacement-rom.ts").catch(notDownloaded)).makeGameUnderRom(
      request,
      order,
      input,
      opening,
      warnings,
    );
  const made = async (): Promise<Uint8Array> => {
    if (link.rom || request.rom) return underRom();
    // Only the full build knows that a state needs a replacement ROM.
    return makeGame({ open: order }, input, opening).catch((error) =>
      codeOf(error) === "missing-rom" && opening.core.full ? underRom() : Promise.reject(error),
    );
  };
  return { game: request.game ?? (await made()), source, warnings };
}

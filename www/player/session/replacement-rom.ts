/** Finds the replacement ROM that a request or a state names, and starts the program under it. */
import type { FullWasm, OpenOrder, ReadRom, RomFile } from "../../core/types.ts";
import { assetUrl } from "../../source/assets.ts";
import { download } from "../../source/download.ts";
import { sourceError } from "../../source/error.ts";
import { fetchSource } from "../../source/fetch.ts";
import { remembered } from "../../source/roms.ts";
import { makeGame, type Opening } from "./making.ts";
import type { Request } from "./program.ts";

/** A host that lacks a file may send its own page for it, with the status 200. */
async function fetchHosted(name: string, { signal }: Opening): Promise<RomFile | undefined> {
  const bytes = await download(assetUrl(`roms/${name}`), { signal }).catch((error) => {
    if (error.failure === "busy" || signal.aborted) throw error;
  });
  return bytes && bytes.length > 0 && bytes.length % 1024 === 0 ? { name, bytes } : undefined;
}

async function fetchAddress(url: string, { core, signal }: Opening): Promise<RomFile> {
  const { name = "", bytes = new Uint8Array() } = await fetchSource(core, url, { goal: "cartridge" }, { signal });
  return { name, bytes };
}

/** `location` is a name in the site's `roms/`, or an address. Nothing comes if the site has no such ROM. */
async function fetchRom(wasm: FullWasm, location: string, opening: Opening): Promise<ReadRom | undefined> {
  const hosted = wasm.hostedRomFile(location);
  const first = await (hosted ? fetchHosted(hosted, opening) : fetchAddress(location, opening)).catch((error) => {
    // Or the visitor would take it for the tape's.
    throw sourceError(`The ROM "${location}" could not be fetched. ${error.message}`, { retry: error.retry });
  });
  if (!first) return undefined;
  const rest = wasm.secondHalfOfRom(hosted ?? location, first.bytes);
  // Many a HOME ROM goes with Timex's EXROM, so the second half need not be there.
  const second = rest && (await (hosted ? fetchHosted(rest, opening) : fetchAddress(rest, opening).catch(() => {})));
  return wasm.readRom(second ? [first, second] : [first]);
}

/** The very version that a state was saved under: as it was kept then, or else as it is to be had now. */
async function romOfState(wasm: FullWasm, { name, key }: ReadRom["id"], request: Request, opening: Opening) {
  const bytes = await remembered.get(key);
  if (bytes) return wasm.readRom([{ name: `${name}.rom`, bytes }]);
  const location = request.link.rom ?? (wasm.hostedRomFile(name) && name);
  return request.rom ?? (location ? fetchRom(wasm, location, opening) : undefined);
}

/** Adds to `warnings` if the standard ROM has to do. */
export async function makeGameUnderRom(
  request: Request,
  order: OpenOrder,
  input: Uint8Array | undefined,
  opening: Opening,
  warnings: string[],
): Promise<Uint8Array> {
  await opening.core.loadFull();
  const rom = await opening.core.read(async (instance) => {
    const wasm = instance as FullWasm;
    const wanted = wasm.wantedRom(order, input);
    if (wanted) return romOfState(wasm, wanted, request, opening);
    const named = request.saved ? undefined : request.link.rom;
    const found = request.rom ?? (named ? await fetchRom(wasm, named, opening) : undefined);
    if (named && !found) warnings.push(`TSPlay has no "${named}" ROM, so the standard one is used.`);
    return request.saved ? undefined : found;
  });
  // A saved game needs this version, whatever becomes of the file.
  if (rom) await remembered.set(rom.id.key, rom.file);
  return makeGame({ open: { ...order, rom: rom?.packed } }, input, opening);
}

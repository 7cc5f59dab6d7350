/**
 * Begins a link's likeliest downloads while the wasm is still on its way. This is only a guess at the commonest links:
 * the core decides what to fetch, and a download that it does not ask for is never used. tests/browser/network.test.ts
 * holds the guesses to what the core then asks for.
 */
import type { BuildName } from "../core/builds.ts";
import { archiveFile, archiveUrl, DEFAULT_ITEM, encodePath, isZip } from "./address.ts";
import { assetUrl } from "./assets.ts";
import { sendEarly } from "./download.ts";
import { parseName } from "./file-name.ts";
import { linkInfo } from "./link-info.ts";
import { mirrored } from "./mirror.ts";
import { fetchRom } from "./roms.ts";

/** A whole address of a file, on a server with no paths like archive.org's. */
const PLAIN_FILE = /^https?:\/\/(?![^/]*@|.*\/(download|cors|details)\/|.*\.html?$)[^#?]+\.\w+$/i;
const RARE_FILE = /\.(zip|bas|txt|md|img|sna|z80|szx|wav|mp3|flac|ogg|aiff|tsreplay)$/i;
const ROMS: Record<string, string[]> = {
  ts2068: ["ts2068-0", "ts2068-1"],
  spectrum: ["spectrum48"],
  ts1000: ["ts1000"],
  ts1500: ["ts1500"],
};

/** Both the page's first script and the player guess, in either order. */
const guessed = new Set<string>();

/** A wrong guess costs only a download, since a small build says when it cannot read a file. */
export function likelyBuild(address: string, name?: string): BuildName {
  const { by, path, file, member = name, program } = linkInfo(address);
  // The archive unpacks its zips, and any other comes whole. A name with no member needs a search of the zip.
  const isUnpacked = by === "zip" || (isZip(file) && /\/(download|details)\//.test(path));
  const isRare = isUnpacked && !member ? program : RARE_FILE.test(isZip(file) && !isUnpacked ? file : (member ?? file));
  if (isRare || /[#&](basic|state|replay)=|[?&]rom=(?!ts2068(&|#|$))/.test(address)) return "full";
  return /ts1[05]00/.test(likelyMachine(address, name)) ? "ts1000" : "ts2068";
}

function likelyDownload(address: string): string | undefined {
  const { by, target, path, item = DEFAULT_ITEM, member = "" } = linkInfo(address);
  if (/^tapes\/[\w.-]+$/.test(target)) return assetUrl(target);
  if (by === "url" && PLAIN_FILE.test(target)) return target;
  const zip = by === "zip" ? { item, file: target } : archiveFile(path);
  return zip?.file.endsWith(".zip") ? mirrored(`${archiveUrl(zip)}/${encodePath(member)}`) : undefined;
}

function likelyMachine(address: string, name?: string): string {
  const { file, member } = linkInfo(address);
  const named =
    /[?&]machine=(ts2068|spectrum|ts1000|ts1500)/i.exec(address)?.[1] ?? parseName(file || (name ?? "")).machine;
  return named.toLowerCase() || (/\.(p|81|p81)$/i.test(name ?? member ?? file) ? "ts1000" : "ts2068");
}

export function prefetch(address: string): void {
  for (const name of ROMS[likelyMachine(address)] ?? []) fetchRom(`${name}.rom`);
  const url = likelyDownload(address);
  if (!url || guessed.has(url)) return;
  guessed.add(url);
  sendEarly(url);
}

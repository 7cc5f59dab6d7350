/** Downloads what the core asks for, until it has a file to open. */
import type { Core } from "../core/core.ts";
import { release } from "../core/errors.ts";
import type { FileFinder, Link, Listing, PlayerWasm, Request, Step, WantedFile } from "../core/types.ts";
import { forgetCopy, hasCopy, keepCopy, readCopy } from "./cache.ts";
import { DownloadError, type DownloadOptions, download } from "./download.ts";
import { sourceError } from "./error.ts";
import { mirror, mirrored } from "./mirror.ts";

/** An address, or a file of the visitor's. */
type Place = string | { bytes: Uint8Array; name: string };

export interface Source {
  bytes?: Uint8Array;
  /** The file's name; for a member fetched alone, the zip's name, a slash and the member's. */
  name?: string;
  /** The file's address, the same for every way of linking to it. Empty for a file of the visitor's. */
  identity?: string;
  member?: string;
  /** True if `bytes` is that member alone. Otherwise it is the whole file, and the core must be told the member. */
  unpacked?: boolean;
  /** The program to start, as the core will know it on that member. */
  program?: string;
  /** The server could not be asked, so this is the copy from last time. */
  stale?: boolean;
  /** What else a zip holds that was not fetched whole. Nothing comes of a failure. */
  describe?(): Promise<Listing | undefined>;
}

/** Zips that were listed and have just one member to play. */
const onlyMembers = new Map<string | undefined, string | undefined>();

/** Whether a link to this zip is known to play the same without its member. */
export function isOnlyMember({ url, member }: Link): boolean {
  return onlyMembers.has(url) && onlyMembers.get(url) === member;
}

/** One search for a file. It remembers each answer, so that it can be made again with nothing downloaded twice. */
class Search {
  readonly answers = new Map<string, Uint8Array | DownloadError>();
  isStale = false;
  /** A server has sent something else in the place of a file. */
  mayPass = false;

  constructor(
    private readonly place: Place,
    private readonly wanted: WantedFile,
  ) {}

  /** With `describe`, it goes on from the file to the rest of its zip. */
  async run({ FileFinder }: PlayerWasm, options: DownloadOptions, describe = false): Promise<[Step, Source]> {
    const { place, wanted } = this;
    const finder =
      typeof place === "string" ? FileFinder.onWeb(place, wanted) : FileFinder.atHand(place.bytes, place.name, wanted);
    try {
      const last = await this.#lastStep(finder, options);
      if (!describe) return [last, { bytes: finder.takeFound(), identity: finder.identity(), stale: this.isStale }];
      finder.describe();
      return [await this.#lastStep(finder, options), {}];
    } finally {
      release(finder);
    }
  }

  async #lastStep(finder: FileFinder, options: DownloadOptions): Promise<Step> {
    for (;;) {
      const step = finder.step();
      if (!("fetch" in step)) return step;
      const known = this.answers.get(step.fetch.url);
      if (known) give(finder, known);
      else this.answers.set(step.fetch.url, await this.#fetch(finder, step.fetch, options));
    }
  }

  /** The network, with kept copies to fall back on. */
  async #fetch(finder: FileFinder, request: Request, options: DownloadOptions): Promise<Uint8Array | DownloadError> {
    const { url, key, limit, once } = request;
    const isCopied = await hasCopy(key);
    const answer = await download(url, { ...options, limit, impatient: once || isCopied }).catch((error) => {
      if (error instanceof DownloadError) return error;
      throw error;
    });
    if (give(finder, answer)) {
      void keepCopy(key, answer as Uint8Array);
      return answer;
    }
    // An outage page or an empty file may come with the status 200, and says nothing of the file itself.
    const isPassing = answer instanceof Uint8Array || answer.retry;
    this.mayPass ||= answer instanceof Uint8Array;
    if (!isPassing) await forgetCopy(key);
    const copy = isCopied && isPassing ? await readCopy(key) : undefined;
    if (copy && give(finder, copy)) this.isStale = true;
    return copy ?? answer;
  }
}

/** True if it was what the core had asked for. */
function give(finder: FileFinder, answer: Uint8Array | DownloadError): boolean {
  if (answer instanceof Uint8Array) return finder.supply(answer);
  finder.fail(answer.failure, answer.message, answer.size);
  return false;
}

/** Rejects with a `sourceError`, or with the signal's reason. */
export async function fetchSource(
  core: Core,
  place: Place,
  wanted: WantedFile,
  options: DownloadOptions = {},
): Promise<Source> {
  const search = new Search(place, { ...wanted, mirror });
  const downloadUrl = typeof place === "string" ? mirrored(place.replace(/#.*/, "")) : undefined;
  const [last, file] = await core
    .read((wasm) => search.run(wasm, options))
    .catch(({ message, retry }) => {
      options.signal?.throwIfAborted();
      const answers = [...search.answers.values()];
      retry ??=
        search.mayPass ||
        answers.some((answer) => answer instanceof DownloadError && answer.message === message && answer.retry);
      throw sourceError(message, { retry, downloadUrl });
    });
  if ("ask" in last) throw sourceError(last.ask.message, { retry: true, downloadUrl, wholeZip: true });
  if ("choose" in last) throw sourceError(last.choose.message, { choices: last.choose.choices });
  if (!("open" in last)) return {};

  const describe = async (): Promise<Listing | undefined> => {
    const [step] = await core.read((wasm) => search.run(wasm, {}, true));
    if (!("listed" in step)) return undefined;
    if (step.listed.playable.length === 1) onlyMembers.set(file.identity, step.listed.playable[0]?.path);
    return step.listed;
  };
  return { ...last.open, ...file, describe: last.open.unpacked ? () => describe().catch(() => undefined) : undefined };
}

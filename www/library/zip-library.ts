/** archive.org's list of files as a library. The list is half a megabyte, so it is fetched on first use, and kept. */
import { joined } from "../catalogue/links.ts";
import type { Link } from "../core/types.ts";
import { ARCHIVE, archiveUrl, DEFAULT_ITEM, isZip } from "../source/address.ts";
import { playUrl } from "../source/assets.ts";
import { openStore } from "../source/database.ts";
import { download } from "../source/download.ts";
import type { Zip } from "../source/file-name.ts";
import { formatLink } from "../source/link.ts";
import { mirrored } from "../source/mirror.ts";
import type { Library, Summary } from "./library.ts";
import { ZipIndex } from "./zip-index.ts";

const FRESH_MS = 24 * 3600 * 1000;

const url = mirrored(`${ARCHIVE}/metadata/${DEFAULT_ITEM}/files`);
const lists = openStore<{ files: string[]; fetched: number }>("file-lists");

/** An old list serves while a new one is fetched, and then `onRefresh` is called. `switches` go into every link. */
export function zipLibrary(onRefresh: () => void, switches: Link = {}): Library<Zip> {
  let index = new ZipIndex([]);
  let loading: Promise<void> | undefined;

  const refresh = async (): Promise<void> => {
    const files = await fetchFiles();
    await lists.set(url, { files, fetched: Date.now() });
    index = new ZipIndex(files);
  };
  const load = async (): Promise<void> => {
    const kept = await lists.get(url);
    if (!kept) return refresh();
    index = new ZipIndex(kept.files);
    if (Date.now() - kept.fetched >= FRESH_MS) refresh().then(onRefresh, () => {});
  };
  const summarise = ({ file, title, publisher, year, machine }: Zip): Summary => ({
    href: playUrl(formatLink({ ...switches, url: archiveUrl({ item: DEFAULT_ITEM, file }) })),
    title,
    caption: joined(" · ", joined(", ", publisher, year), machine),
  });

  return {
    choices: (facet) => index.choices(facet as keyof Zip),

    async search(query, filters) {
      loading ??= load().catch((error) => {
        loading = undefined;
        throw error;
      });
      await loading;
      const found = index.search(query, filters);
      return { count: found.length, slice: async (start, end) => found.slice(start, end), summarise };
    },
  };
}

async function fetchFiles(): Promise<string[]> {
  const text = new TextDecoder().decode(await download(url));
  try {
    const { result } = JSON.parse(text) as { result: { name: string; source: string }[] };
    // Replaced zips live on under history/.
    const current = result.filter(({ name, source }) => source === "original" && !name.startsWith("history/"));
    return current.map(({ name }) => name).filter(isZip);
  } catch {
    throw new Error(`${new URL(url).host} did not send its list of files.`);
  }
}

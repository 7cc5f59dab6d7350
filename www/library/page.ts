/** archive.html. Its address holds the search, so that Back and a copied link both return to it. */
import { type Catalogue, openCatalogue } from "../catalogue/catalogue.ts";
import { playUrl } from "../source/assets.ts";
import { formatLink, parseSwitches } from "../source/link.ts";
import { registerOffline } from "../source/offline.ts";
import "./recent-list.ts";
import { Wall } from "./wall.ts";
import { ZipList } from "./zip-list.ts";

const main = document.querySelector("main") as HTMLElement;
const query = new URLSearchParams(location.search);
const switches = parseSwitches(query);

function followAddress(view: ZipList | Wall): void {
  view.query = query.get("q") ?? "";
  view.filters = Object.fromEntries(Object.keys(view.facets).map((facet) => [facet, query.get(facet) ?? ""]));
  if (query.get("ts2068") === "1") view.filters.machine ||= "TS2068";
  view.addEventListener("ts-filter", () => {
    const parts = new URLSearchParams(formatLink(switches));
    for (const [name, value] of Object.entries({ zips: query.get("zips"), q: view.query, ...view.filters })) {
      if (value) parts.set(name, value);
    }
    history.replaceState(null, "", location.pathname + (String(parts) && `?${parts}`));
  });
}

function showZips(): Promise<void> {
  const list = new ZipList(switches);
  followAddress(list);
  main.append(document.createElement("ts-recent"), list);
  return list.start();
}

async function showWall(catalogue: Catalogue): Promise<void> {
  const wall = new Wall(catalogue);
  followAddress(wall);
  // The list of zips spells its machines in capitals, and its links must still work.
  wall.filters.machine = wall.filters.machine?.toLowerCase();
  main.classList.add("wide");
  main.append(wall);
  // The page has no height until the catalogue is read, so the browser cannot find its place again by itself.
  history.scrollRestoration = "manual";
  const place = history.state?.scrollY ?? 0;
  await wall.start();
  scrollTo(0, place);
  const keepPlace = () => history.replaceState({ scrollY }, "");
  addEventListener("click", keepPlace, { capture: true });
  addEventListener("pagehide", keepPlace);
}

addEventListener("ts-open", ({ detail: link }) => {
  const kept = formatLink(switches).slice(1);
  location.assign(playUrl(link.includes("#") || link.includes(kept) ? link : `${link}&${kept}`));
});
if (query.has("zips")) showZips();
else openCatalogue().then((catalogue) => (catalogue ? showWall(catalogue) : showZips()));
registerOffline();

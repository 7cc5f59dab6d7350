/** The site: a header and a shelf around one `<ts-player>`. */
import "../player/ts-player.ts";
import { MACHINE_NAMES } from "../common/machines.ts";
import { watch } from "../common/observed.ts";
import { takeLooseKeys } from "../embed/loose-keys.ts";
import { recordPlayed } from "../library/recent.ts";
import type { TsPlayer } from "../player/ts-player.ts";
import type { TsPlayerEvents } from "../player-api.ts";
import { formatLink } from "../source/link.ts";
import { namesProgram } from "../source/link-info.ts";
import { keepWholeSite, registerOffline, reloadIfOutdated } from "../source/offline.ts";
import { work } from "../work/store.ts";
import { followPlayer, navigate } from "./address.ts";
import { handedOver, openEntry } from "./entry.ts";

const NAME = "TSPlay";
const roomForShelf = matchMedia("(min-width: 1000px) and (min-height: 500px)");
const player = document.querySelector("ts-player") as TsPlayer;
const { ui } = player;
let machine = "";

function setText(selector: string, text: string): void {
  (document.querySelector(selector) as HTMLElement).textContent = text;
}

function onClick(selector: string, listener: (event: MouseEvent) => void): void {
  for (const element of document.querySelectorAll<HTMLElement>(selector)) element.addEventListener("click", listener);
}

/** Home is a bare machine beside the shelf. A program gets the whole window. */
function arrange(): void {
  const { link, started } = player;
  const isLocal = player.programTitle !== "" && link === null;
  // The page is first laid out before the core has arrived to read its address.
  const home =
    !isLocal && !(started ? namesProgram(formatLink(link ?? {})) : handedOver() || namesProgram(location.href));
  const title = home ? "" : player.programTitle;
  document.body.classList.toggle("at-home", home);
  document.body.classList.toggle("stranded", !player.programTitle && player.status !== "loading");
  player.fill = !home || roomForShelf.matches;
  if (home) import("./shelf.ts").catch(() => {});
  if (!started) return;
  document.title = title ? `${title} · ${NAME}` : NAME;
  setText("h1", title || NAME);
  setText(".machine", machine);
}

function takeLooseInput(): void {
  takeLooseKeys(player);
  // A file that misses the player would otherwise replace the page.
  for (const name of ["dragover", "drop"] as const) {
    document.addEventListener(name, (event) => {
      if (event.defaultPrevented || !event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      if (name === "drop") ui.intake.takeFiles(event.dataTransfer.files);
    });
  }
}

player.listingPanel = () => import("../editor/listing-panel.ts");
player.tapeLibrary = () => import("../library/tape-dialog.ts");
followPlayer(player);
takeLooseInput();
reloadIfOutdated(() => !!player.programTitle);
roomForShelf.addEventListener("change", arrange);
player.addEventListener("ts-start", registerOffline, { once: true });
player.addEventListener("ts-start", (event) => {
  machine = MACHINE_NAMES[(event as TsPlayerEvents["ts-start"]).detail.machine];
  arrange();
});
// A title may come a little after its program.
watch(
  () => `${ui.loader.program?.tag} ${player.programTitle}`,
  () => player.link && recordPlayed(player.link, player.programTitle, ui.loader.program?.identity),
);
// Whatever Continue offers must open offline too.
watch(
  () => work.items.length > 0,
  (hasWork) => hasWork && keepWholeSite(),
);
watch(
  () => player.core.full && /error|failed/.test(player.status),
  (hasFault) => hasFault && import("./listing-faults.ts").then((late) => late.explain(player), Boolean),
);
document.addEventListener("ts-open", (event) => {
  navigate(player, event.detail);
  scrollTo(0, 0);
});

onClick(".open", () => {
  ui.intake.pickFile();
  player.focus();
});
onClick(".share", async () => (await ui.notices.fetched(import("../library/share-dialog.ts")))?.showShare(ui));
onClick(".work", async () => (await ui.notices.fetched(import("./work-dialog.ts")))?.showWork(ui));
onClick(".home", (event) => {
  if (event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  navigate(player, "");
});

watch(() => JSON.stringify([player.status, player.link, player.programTitle]), arrange);
openEntry(player);
player.focus();

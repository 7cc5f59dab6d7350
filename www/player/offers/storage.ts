import { watch } from "../../common/observed.ts";
import { work } from "../../work/store.ts";
import { askToKeep, FORGETS, isInMemory, isWebKit } from "../storage/lifetime.ts";
import type { Ui } from "../ui.ts";

/** After so many presses, a game is worth a warning that it will be lost. */
const INPUTS_WORTH_KEEPING = 30;
const topic = "unsaved";

/** The browser then asks before the page closes. */
function holdPage(event: Event): void {
  if (work.unsaved.some(({ kind, isEdited }) => kind !== "game" || isEdited)) event.preventDefault();
}

/** Says what could not be stored, and offers its file. */
export function reportUnsaved({ downloads, notices, panel }: Ui): void {
  const [item] = work.unsaved;
  if (!item) return;
  const text = `This browser's storage is full or switched off, so ${item.name ?? `your ${item.kind}`} is not saved.`;
  const actions = { "Download it": () => downloads.item(item), "See all": () => panel.show("saves") };
  notices.show({ text, topic, actions, sticky: true });
}

/** Asks the browser to keep the visitor's work, and warns if it will not. */
export function warnOfStorage(ui: Ui): void {
  const { downloads, input, notices } = ui;
  let inputs = 0;
  input.events.on("use", () => {
    // Firefox puts the question to the visitor, which an automatic save is too little to justify.
    if (++inputs === 1 && isWebKit) askToKeep();
    if (isInMemory && inputs === INPUTS_WORTH_KEEPING)
      notices.show({ text: FORGETS, actions: { "Download this game": () => downloads.state() } });
  });
}

/** Tells of each item once, when it is first found to be unsaved. */
export function watchUnsaved(ui: Ui): () => void {
  const told = new Set<string>();
  return watch(
    () => work.unsaved,
    ([item]) => {
      // A page that listens for this cannot be kept for Back in every browser.
      (item ? addEventListener : removeEventListener)("beforeunload", holdPage);
      if (!item) {
        told.clear();
        ui.notices.dismissTopic(topic);
      } else if (!told.has(item.id) && told.add(item.id)) reportUnsaved(ui);
    },
  );
}

/** Says why a listing has stopped or could not be made, and offers the editor there. Only the site does so. */
import { hash } from "../common/hash.ts";
import { codeOf } from "../core/errors.ts";
import type { Explanation } from "../core/types.ts";
import { Draft } from "../editor/drafts.ts";
import { ask, dismissWarning, withPlainRows } from "../editor/proofreading.ts";
import type { Spot } from "../player/layout/panel-choice.ts";
import type { TsPlayer } from "../player/ts-player.ts";
import { readFile } from "../source/download.ts";
import { fetchSource } from "../source/fetch.ts";
import { recall, remember } from "../work/tab.ts";

const topic = "listing-fault";

/** The text of the file that has just failed to open, if it is text. */
export async function failedText({ core, ui: { loader } }: TsPlayer): Promise<string | undefined> {
  const { failure, wanted } = loader;
  const { url, member, basic } = wanted.link;
  const read = async (): Promise<string | undefined> => {
    const full = await core.loadFull();
    if (basic) return full.use((_, wasm) => wasm.unpackText(basic));
    const fetched = async () => (url ? (await fetchSource(core, url, { member, goal: "play" })).bytes : undefined);
    const bytes = await (wanted.file ? readFile(wanted.file) : fetched());
    return bytes && full.use((_, wasm) => wasm.textIn(bytes, member));
  };
  const text = codeOf(failure) === "bad-input" && (await read().catch(() => {}));
  return text && loader.failure && loader.wanted === wanted ? withPlainRows(text) : undefined;
}

/** A text that makes no program is edited beside a bare machine. */
export async function editAtPrompt({ ui }: TsPlayer, spot: Spot): Promise<void> {
  if (!(await ui.loader.open({ link: {} }))) return;
  // After a reload the panel finds this tab's draft, with whatever has been done to it.
  const mark = `handed ${hash(spot.text)}`;
  const draft = new Draft(ui, () => undefined, spot.text);
  if (recall(mark) === null) draft.keep({ isOpen: true, basis: hash("") });
  remember(mark);
  ui.panel.show("listing", { ...spot, draft: draft.item });
}

const spotOf = (text: string, { finding: { from, line } }: Explanation): Spot => ({ text, from, line });

async function explainFailure(player: TsPlayer): Promise<void> {
  const { loader } = player.ui;
  const [{ wanted }, text] = [loader, await failedText(player)];
  const found = text && (await ask<Explanation | null>(player.core, { explain: { text } }));
  if (!found || !loader.failure || loader.wanted !== wanted) return;
  const edit = () => editAtPrompt(player, spotOf(text, found));
  loader.failure = { ...loader.failure, message: found.words, edit };
}

async function explainStop({ core, ui }: TsPlayer): Promise<void> {
  const { loader, notices, panel } = ui;
  const [{ program }, { report: stop, canAskAgain } = {}] = [loader, core.view];
  if (program?.plan.kind !== "listing" || !stop?.line) return;
  const text = withPlainRows(core.full?.use((emulator) => emulator.listingText()) ?? "");
  const found = await ask<Explanation | null>(core, { explain: { text, stop } });
  if (!found || loader.program?.tag !== program.tag || loader.status !== "error") return;
  // The answer that has just been given is a likelier cause than any mere warning.
  if (canAskAgain && found.finding.severity !== "error") return;
  dismissWarning(ui);
  const actions = { "Edit there": () => panel.show("listing", spotOf(text, found)) };
  notices.show({ text: found.words, actions, topic, sticky: true });
  const stopListening = core.events.on("status", () => {
    stopListening();
    notices.dismissTopic(topic);
  });
}

/** If anything goes wrong, the visitor is only left without the help. */
export function explain(player: TsPlayer): Promise<void> {
  return (player.ui.loader.failure ? explainFailure(player) : explainStop(player)).catch(() => {});
}

import { html, nothing, type TemplateResult } from "lit";
import { isTs1000 } from "../../../common/machines.ts";
import { ago, clock } from "../../../common/time.ts";
import type { Plan, TapeFileType } from "../../../core/types.ts";
import type { Ui } from "../../ui.ts";
import { button, list, storageNote, toggle } from "./fields.ts";

/** A tape of thousands of blocks is shown around its position. */
const MOST_BLOCKS = 300;

function tape({ deck, loader, machine, settings }: Ui, plan: Plan): TemplateResult {
  const [position, { realTape }] = [machine.view?.deck, settings.values];
  const help = "With the stripes and the sound, as in 1983.";
  const real = toggle("Load at real speed", help, realTape, (on) => deck.setRealTape(on));
  if (!position)
    return html`<div class="field"><span>The deck is empty.</span>${button("Insert a tape…", () => deck.pick())}</div>${real}`;

  const { block, fraction, playing } = position;
  const count = deck.blocks.length;
  const first = Math.max(0, Math.min(block - MOST_BLOCKS / 2, count - MOST_BLOCKS));
  const blocks = deck.blocks.slice(first, first + MOST_BLOCKS).map(({ label, seconds, damaged }, place) => ({
    label,
    detail: `${damaged ? "damaged, " : ""}${clock(seconds)}`,
    current: first + place === block,
    done: first + place === block ? fraction : 0,
    choose: () => deck.seek(first + place),
  }));
  return html`<div class="row">
      ${button(playing ? "Stop" : "Play", () => deck.press(playing ? "stop" : "play"), block < count)}
      ${button("Rewind", () => deck.seek(0))}${button("Eject", () => deck.press("eject"))}${button("Change…", () => deck.pick())}
    </div>
    <p class="quiet">${block < count ? `At block ${block + 1} of ${count}.` : "At the end of the tape."}
      It runs by itself whenever the machine listens.</p>
    ${list(blocks)}${real}
    ${realTape && plan.kind === "tape" ? button("Load it again", () => loader.reopen({})) : nothing}`;
}

function recording({ downloads, machine, recorder }: Ui, plan: Plan): TemplateResult {
  const blocks = machine.view?.savedBlocks ?? 0;
  const types: TapeFileType[] = [isTs1000(plan.machine) ? "p" : "tap", "tzx", "wav"];
  const others = recorder.others.map((other) => ({
    label: "Switch to another tab's recording",
    detail: ago(other.time),
    current: false,
    choose: () => recorder.switchTo(other),
  }));
  const kept =
    () => html`<p>${blocks === 1 ? "One block" : `${blocks} blocks`} from SAVE. The WAV loads into a real machine.</p>
    <div class="field"><span>Download</span>
      <div class="row">${types.map((type) => button(type.toUpperCase(), () => downloads.recording(type)))}</div>
    </div>
    <div class="row">${button("Put it in the deck", () => recorder.insert())}${button("Erase", () => recorder.erase())}</div>
    ${storageNote()}`;
  return html`<h2>Your recording</h2>
    ${blocks > 0 ? kept() : html`<p class="quiet">Whatever SAVE writes is kept here, to load back or to download.</p>`}
    ${others.length > 0 ? list(others) : nothing}`;
}

function savedFiles({ disk, downloads, machine }: Ui): TemplateResult | typeof nothing {
  const { isImage, savedFiles: names = [] } = machine.view?.drive ?? {};
  if (!isImage && names.length === 0) return nothing;
  const saved = () => html`<p>${names.join(", ")}</p>
    <div class="row">${button("Download as TAP", () => downloads.diskFiles())}${button("Discard", () => disk.forget())}</div>
    ${storageNote()}`;
  return html`<h2>Saved beside the disk</h2>
    ${names.length > 0 ? saved() : html`<p class="quiet">Whatever a program saves to the disk is kept here. The image is never changed.</p>`}
    <h2>The disk's files, as a tape</h2>`;
}

export function tapePanel(ui: Ui, plan: Plan): TemplateResult {
  const { menu } = ui.deck;
  return html`${savedFiles(ui)}
    ${menu.length > 0 ? html`<h2>The tape's menu</h2>${list(menu)}<h2>The deck</h2>` : nothing}
    ${tape(ui, plan)}${recording(ui, plan)}`;
}

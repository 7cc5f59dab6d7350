/** What appears in the picture's place, or on top of it. */
import { html, nothing, type TemplateResult } from "lit";
import { work } from "../../../work/store.ts";
import { reportUnsaved } from "../../offers/storage.ts";
import type { Failure } from "../../session/loader.ts";
import type { Notice, Notices } from "../../session/notices.ts";
import type { Ui } from "../../ui.ts";
import { CLOSE, icon, MUTED, PLAY } from "../icons.ts";

const BARS = html`<div class="bars"><i></i><i></i><i></i></div>`;

function failed({ intake, loader }: Ui, failure: Failure): TemplateResult {
  const { message, retry, downloadUrl, wholeZip, choices, resume } = failure;
  const items = choices?.map(
    (choice) => html`<li><button class="button" @click=${() => loader.choose(choice)}>${choice.title}</button></li>`,
  );
  return html`<div class="cover card">
    <p role="alert">${message}</p>
    ${items ? html`<ul class="choices">${items}</ul>` : nothing}
    <div class="row">
      ${resume ? html`<button class="button main" @click=${resume}>Continue</button>` : nothing}
      ${wholeZip ? html`<button class="button main" @click=${() => loader.retry({ wholeZip })}>Fetch the whole zip</button>` : nothing}
      ${retry ? html`<button class="button ${wholeZip || resume ? "" : "main"}" @click=${() => loader.retry()}>Retry</button>` : nothing}
      ${downloadUrl ? html`<a class="button" href=${downloadUrl} target="_blank" rel="noopener">Download</a>` : nothing}
      <button class="button" @click=${() => intake.pickFile()}>Open a file</button>
      ${loader.program ? html`<button class="button" @click=${() => loader.cancel()}>Go back</button>` : nothing}
    </div>
  </div>`;
}

export function cover(ui: Ui, play: () => void): TemplateResult | typeof nothing {
  const { host, loader, runner } = ui;
  const { loading, failure, program } = loader;
  if (loading) {
    return html`<div class="cover card busy">
      ${BARS}<p>${loading.words}</p>
      ${loading.fraction === undefined ? nothing : html`<progress aria-label="Progress" value=${loading.fraction}></progress>`}
      <button class="button" @click=${() => loader.cancel()}>Cancel</button>
    </div>`;
  }
  if (failure) return failed(ui, failure);
  if (!program) {
    return html`<div class="cover" part="poster">
      ${host.poster ? html`<img src=${host.poster} alt="" />` : BARS}
      <button class="big-key" part="play" @click=${play}>${icon(PLAY)}Play</button>
    </div>`;
  }
  return runner.paused ? html`<button class="chip paused" @click=${play}>${icon(PLAY)}Paused</button>` : nothing;
}

function notice(notices: Notices, shown: Notice): TemplateResult {
  const buttons = Object.entries(shown.actions ?? {}).map(([label, action]) => {
    const click = ({ detail }: MouseEvent) => {
      // The second half of a double click would land on whichever notice has taken this one's place.
      if (detail > 1) return;
      notices.dismiss(shown);
      action();
    };
    return html`<button class="link" @click=${click}>${label}</button>`;
  });
  return html`<div class="notice">
    <p><span>${shown.text}</span>${buttons}</p>
    <button class="dismiss" aria-label="Dismiss" @click=${() => notices.dismiss(shown)}>${icon(CLOSE)}</button>
  </div>`;
}

export function noticeStack(notices: Notices): TemplateResult {
  return html`<div class="notices" role="status" aria-atomic="false">${notices.list.map((shown) => notice(notices, shown))}</div>`;
}

/** Any tap unlocks the sound, so the chip's own only has to explain a lasting silence. */
export function soundChip({ loader, notices, runner, settings, speaker }: Ui): TemplateResult | typeof nothing {
  // A bare prompt makes no sound until a key is pressed, and that unlocks it.
  if (speaker.locked && loader.program?.plan.kind === "prompt") return nothing;
  if (!runner.running || settings.values.muted || !(speaker.locked || speaker.problem)) return nothing;
  const explain = () => speaker.problem && notices.show({ text: speaker.problem });
  return html`<button class="chip" @click=${explain}>${icon(MUTED)}${speaker.problem ? "No sound" : "Sound off"}</button>`;
}

/** It stays for as long as anything is only in this page's memory. */
export function unsavedChip(ui: Ui): TemplateResult | typeof nothing {
  if (work.unsaved.length === 0) return nothing;
  return html`<button class="chip unsaved" @click=${() => reportUnsaved(ui)}>Not saved</button>`;
}

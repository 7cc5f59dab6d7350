/** What appears in the picture's place, or on top of it. */
import { html, nothing, type TemplateResult } from "lit";
import type { Failure } from "../../session/loader.ts";
import type { Ui } from "../../ui.ts";
import { icon, PLAY } from "../icons.ts";

const BARS = html`<div class="bars"><i></i><i></i><i></i></div>`;

function failed({ intake, loader }: Ui, failure: Failure): TemplateResult {
  const { message, retry, downloadUrl, wholeZip, choices, resume, edit } = failure;
  const items = choices?.map(
    (choice) => html`<li><button class="button" @click=${() => loader.choose(choice)}>${choice.title}</button></li>`,
  );
  return html`<div class="cover card">
    <p role="alert">${message}</p>
    ${items ? html`<ul class="choices">${items}</ul>` : nothing}
    <div class="row">
      ${resume ? html`<button class="button main" @click=${resume}>Continue</button>` : nothing}
      ${edit ? html`<button class="button main" @click=${edit}>Edit</button>` : nothing}
      ${wholeZip ? html`<button class="button main" @click=${() => loader.retry({ wholeZip })}>Fetch the whole zip</button>` : nothing}
      ${retry ? html`<button class="button ${wholeZip || resume ? "" : "main"}" @click=${() => loader.retry()}>Retry</button>` : nothing}
      ${downloadUrl ? html`<a class="button" href=${downloadUrl} target="_blank" rel="noopener">Download</a>` : nothing}
      <button class="button" @click=${() => intake.pickFile()}>Open a file</button>
      ${loader.program ? html`<button class="button" @click=${() => loader.cancel()}>Go back</button>` : nothing}
    </div>
  </div>`;
}

export function pausedKey(play: () => void): TemplateResult {
  return html`<button class="paused" @click=${play}>${icon(PLAY)}Paused</button>`;
}

export function cover(ui: Ui, play: () => void): TemplateResult | typeof nothing {
  const { host, layout, loader, runner } = ui;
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
  return runner.paused && !layout.touch ? pausedKey(play) : nothing;
}

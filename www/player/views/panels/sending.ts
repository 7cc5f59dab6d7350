import { html, nothing, type TemplateResult } from "lit";
import { clock } from "../../../common/time.ts";
import { define, themed, View } from "../../../common/view.ts";
import type { SendingGuide, SendingStep } from "../../../core/types.ts";
import { type Choice, Sender } from "../../devices/sender.ts";
import type { Ui } from "../../ui.ts";
import fieldsCss from "./fields.css?inline";
import { button, choice } from "./fields.ts";
import sendingCss from "./sending.css?inline";

function step({ text, command, keys }: SendingStep): TemplateResult {
  const presses = keys.map((press) => html`<kbd>${press}</kbd> `);
  return html`<li>${text}${command ? html` <code>${command}</code><span class="keys">${presses}</span>` : nothing}</li>`;
}

function statusOf({ isPlaying, mayFallAsleep, outcome, part }: Sender, count: number): string {
  if (isPlaying) return mayFallAsleep ? "Sending. Keep this device's screen on." : "Sending.";
  if (outcome?.fault) return `${outcome.fault} Make the machine wait for the tape again, and then send.`;
  if (outcome && outcome.part < part) return `Part ${part} has been sent. Go on when the machine waits for more.`;
  if (outcome) return count > 1 ? "The last part has been sent." : "It has all been sent.";
  return "The sound is loud and harsh.";
}

/** The steps for sending to a real machine, and the buttons that do it. */
class Sending extends View {
  static override styles = themed(fieldsCss, sendingCss);

  declare readonly ui: Ui;

  constructor() {
    super();
    // What lies under the second click of a double one has changed since the first.
    this.addEventListener("click", (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
  }

  get #sender(): Sender {
    return this.ui.part(Sender);
  }

  get #choices(): [Choice, string][] {
    const { offer, saved } = this.#sender;
    const files = saved.map(({ id, name }): [Choice, string] => [id, `Saved: ${name}`]);
    return [...(offer?.names ?? []).entries(), ...files];
  }

  /** The button that led here has gone, and a keyboard's focus must not be lost with it. */
  protected override firstUpdated(): void {
    if (!this.ui.host.matches(":focus-within")) this.#page?.focus({ preventScroll: true });
  }

  get #page(): HTMLElement | null {
    return this.parentElement;
  }

  #back(): void {
    this.#page?.focus({ preventScroll: true });
    this.#sender.close();
  }

  protected override render(): TemplateResult {
    const [sender, choices] = [this.#sender, this.#choices];
    const { guide, offer, problem, isPlaying } = sender;
    const isWorking = !guide && !problem && (!offer || choices.length > 0);
    const isUntried = typeof sender.choice === "number" && sender.choice !== offer?.running;
    return html`<div class="field"><h2>Send to a real machine</h2>${button("Back", () => this.#back(), !isPlaying)}</div>
      ${offer?.refusal ? html`<p>${offer.refusal}</p>` : nothing}
      <fieldset ?disabled=${isPlaying}>
        ${offer && choices.length > 0 ? choice("What to send", choices, sender.choice, (chosen) => sender.choose(chosen)) : nothing}
        ${guide && guide.parts.length > 1 ? this.#parts(guide) : nothing}
      </fieldset>
      ${problem ? html`<p class="warning" role="alert">${problem}</p>` : nothing}
      ${isWorking ? html`<p class="quiet">Getting the tape ready…</p>` : nothing}
      ${guide?.caution ? html`<p class="warning">${guide.caution}</p>` : nothing}
      ${guide && isUntried ? html`<p class="quiet">These steps are for the machine in use here. Open this program to see whether it needs another.</p>` : nothing}
      ${guide && this.ui.panel.hasUnrunText() ? html`<p class="warning">The editor has changes that have not been run, and they are not sent.</p>` : nothing}
      ${guide ? this.#guide(guide) : nothing}`;
  }

  #parts({ parts }: SendingGuide): TemplateResult {
    const sender = this.#sender;
    const options = parts.map(({ label }, place): [number, string] => [
      place,
      `${place + 1} of ${parts.length}: ${label}`,
    ]);
    return choice("Part", options, sender.part, (part) => sender.choosePart(part));
  }

  #guide({ parts, remedies }: SendingGuide): TemplateResult {
    const sender = this.#sender;
    const { isPlaying, outcome, part, played = 0 } = sender;
    const { steps = [], seconds = 0 } = parts[part] ?? {};
    const isDone = outcome?.part === part && !outcome.fault;
    const label = outcome?.part === part ? "Send again" : parts.length > 1 ? `Send part ${part + 1}` : "Send";
    const next = isDone && this.#choices.find(([value]) => value === sender.next);
    const goOn = ([value]: [Choice, string]): void => {
      this.#page?.focus({ preventScroll: true });
      sender.choose(value);
    };
    // Neither button is disabled outright, which would drop the keyboard's focus.
    return html`<ol>${steps.map(step)}</ol>
      <details><summary>If it does not load</summary>
        <ul>${remedies.map((remedy) => html`<li>${remedy}</li>`)}</ul>
        <p class="quiet">This has been tested with emulators, and not yet with a real machine.</p>
      </details>
      <div class="transport ${isPlaying || outcome ? "pinned" : ""}">
        <p role="status">${statusOf(sender, parts.length)}</p>
        <div class="row">
          <button class="button main" aria-disabled=${isPlaying} @click=${() => sender.send()}>${label}</button>
          <progress class="grow" aria-label="Sent" max=${seconds} .value=${isDone ? seconds : played}></progress>
          <small>${isPlaying ? `${clock(seconds - played)} left` : clock(seconds)}</small>
          <button class="button" aria-disabled=${!isPlaying} @click=${() => sender.stop()}>Stop</button>
        </div>
        ${next ? html`<button class="button next" @click=${() => goOn(next)}>Go on to ${next[1]}</button>` : nothing}
      </div>`;
  }
}

define("ts-sending", Sending);

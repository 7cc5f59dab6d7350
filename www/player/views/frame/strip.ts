/** The top edge of the computer: the status in words, hints, and the everyday buttons. */
import { html, nothing, type TemplateResult } from "lit";
import { DIRECTION_SIGNS, directionOf, STICK } from "../../input/mapping.ts";
import type { Ui } from "../../ui.ts";
import * as icons from "../icons.ts";
import { soundChip, unsavedChip } from "./chips.ts";

const SPEEDS = [1, 2, 4, Infinity];

function speedName(speed: number): string {
  return speed === Infinity ? "Max" : `${speed === 0.5 ? "½" : speed}×`;
}

function words({ loader, machine: { view }, runner }: Ui): string {
  if (loader.loading) return loader.loading.words;
  if (loader.failure) return loader.failure.choices ? "Choose a program" : "Could not start";
  return view ? (runner.paused ? "Paused" : view.words) : "Ready";
}

function status(ui: Ui): TemplateResult {
  const { host, loader, machine, panel, runner } = ui;
  const { view } = machine;
  const text = words(ui);
  const line = host.listingPanel && text === view?.words && view.editor ? view.report?.line : undefined;
  return html`<div class="status" data-status=${runner.paused ? "paused" : loader.status} title=${text}>
    ${line ? html`<button @click=${() => panel.show("listing", line)}>${text}</button>` : html`<span>${text}</span>`}
    ${soundChip(ui)}${unsavedChip(ui)}
  </div>`;
}

function hints({ controls, panel }: Ui): TemplateResult | typeof nothing {
  const { drawn } = controls;
  const { any, fire, joystick, keys } = drawn;
  if (controls.showsButtons || (keys.length === 0 && !joystick && !any)) return nothing;
  const caps = keys.map(({ key, name, label }) => {
    const direction = directionOf(drawn, key);
    const sign = direction && direction !== "fire" ? ` ${DIRECTION_SIGNS[direction]}` : "";
    const meaning = label ?? (direction === "fire" ? direction : "");
    return html`<span><kbd>${name}${sign}</kbd> ${meaning}</span>`;
  });
  const stick = html`<kbd>Arrows</kbd>${(fire ?? STICK) === STICK ? html`<kbd>Space fires</kbd>` : nothing}`;
  return html`<button class="hints" title="This program's keys. Click to change them." @click=${() => panel.show("keys")}>
    <span>Keys</span>${any ? html`<kbd>Any key</kbd>` : nothing}${joystick ? stick : nothing}${caps}
  </button>`;
}

/** At the prompt a program's keys mean nothing, and how to type matters. */
function keywordSwitch({ settings }: Ui): TemplateResult {
  const { keywordEntry } = settings.values;
  return html`<button class="hints switch" role="switch" aria-checked=${keywordEntry}
    title="One key gives a whole keyword, as on the real machine" @click=${() => settings.choose({ keywordEntry: !keywordEntry })}>
    <i></i><span>Keyword entry</span>
  </button>`;
}

export function strip(ui: Ui): TemplateResult {
  const { controls, host, layout, loader, machine, panel, rewind, runner, settings } = ui;
  const { paused } = runner;
  const { speed, muted } = settings.values;
  const tool = (name: string, path: string, label: string, click: () => void, on?: boolean) =>
    html`<button class="tool ${name}" aria-expanded=${on ?? nothing} ?disabled=${!loader.program && label !== "Exit"} @click=${click}>
      ${icons.icon(path)}${label}
    </button>`;
  const faster = () => settings.choose({ speed: SPEEDS.find((next) => next > speed) ?? 1 });
  const toggleRewind = () => (rewind.mode ? rewind.close() : rewind.open("filmstrip"));
  const mute = () => settings.choose({ muted: !muted });
  return html`<div class="strip ${layout.touch && !host.compact ? "with-speed" : ""}" part="strip">
    ${status(ui)}${machine.view?.editor === "command" && !layout.touch ? keywordSwitch(ui) : hints(ui)}
    <div class="tools" role="group" aria-label="Player">
      ${tool("pause", paused ? icons.PLAY : icons.PAUSE, paused ? "Resume" : "Pause", () => runner.toggle())}
      ${tool("roomy", icons.REWIND, "Rewind", toggleRewind, !!rewind.mode)}
      ${tool("roomy", icons.RESTART, "Restart", () => ui.games.restart())}
      ${tool("speed", icons.SPEED, speed === 1 ? "Speed" : speedName(speed), faster)}
      ${tool("sound", muted ? icons.MUTED : icons.SOUND, muted ? "Unmute" : "Mute", mute)}
      ${tool("keys", icons.KEYBOARD, "Keyboard", () => controls.toggle("keyboard"), controls.shown === "keyboard")}
      ${tool("full", layout.full ? icons.SHRINK : icons.EXPAND, layout.full ? "Exit" : "Full", () => layout.toggleFull())}
      <slot name="actions"></slot>
      ${tool("more", icons.MORE, "More", () => panel.toggle(), !!panel.open)}
    </div>
  </div>`;
}

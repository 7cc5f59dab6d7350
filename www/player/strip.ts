/** The top edge of the computer: the status in words, hints, and the everyday buttons. */
import { html, nothing, type TemplateResult } from "lit";
import * as icons from "./icons.ts";
import { DIRECTION_SIGNS, directionOf } from "./key-names.ts";
import type { Session } from "./session.ts";
import type { Shell } from "./shell.ts";

const SPEEDS = [1, 2, 4, Infinity];

export function speedName(speed: number): string {
  return speed === Infinity ? "Max" : `${speed === 0.5 ? "½" : speed}×`;
}

function words({ loading, failure, paused, activity }: Session): string {
  if (loading) return loading.words;
  if (failure) return "Could not start";
  return activity ? (paused ? "Paused" : activity.words) : "Ready";
}

function status(session: Session, shell: Shell): TemplateResult {
  const text = words(session);
  const line =
    shell.host.listingPanel &&
    text === session.activity?.words &&
    session.activity.editor &&
    session.activity.report?.line;
  return html`<div class="status" data-status=${session.paused ? "paused" : session.status} title=${text}>
    ${line ? html`<button @click=${() => shell.showLine(line)}>${text}</button>` : html`<span>${text}</span>`}
  </div>`;
}

function hints({ input }: Session, shell: Shell): TemplateResult | typeof nothing {
  if (shell.showsButtons || (input.buttons.length === 0 && !input.usesStick)) return nothing;
  const keys = input.buttons.map(({ label, chord }) => {
    const direction = directionOf(input, chord);
    return html`<kbd>${label}${direction && direction !== "fire" ? ` ${DIRECTION_SIGNS[direction]}` : ""}</kbd>`;
  });
  return html`<button class="hints" title="This program's keys. Click to change them." @click=${() => shell.showPanel("keys")}>
    <span>Keys</span>${input.usesStick ? html`<kbd>Arrows</kbd><kbd>Space fires</kbd>` : nothing}${keys}
  </button>`;
}

/** At the prompt a program's keys mean nothing, and how to type matters. */
function keywordSwitch(session: Session): TemplateResult {
  const { keywordEntry } = session.settings;
  return html`<button class="hints switch" role="switch" aria-checked=${keywordEntry}
    title="One key gives a whole keyword, as on the real machine" @click=${() => session.configure({ keywordEntry: !keywordEntry })}>
    <i></i><span>Keyword entry</span>
  </button>`;
}

export function strip(session: Session, shell: Shell): TemplateResult {
  const { paused, settings } = session;
  const tool = (name: string, path: string, label: string, click: () => void, on?: boolean) =>
    html`<button class="tool ${name}" aria-expanded=${on ?? nothing} ?disabled=${!session.program} @click=${click}>
      ${icons.icon(path)}${label}
    </button>`;
  const faster = () => session.configure({ speed: SPEEDS.find((speed) => speed > settings.speed) ?? 1 });
  const rewind = () => shell.rewind(shell.rewinding ? null : "filmstrip");
  const mute = () => session.configure({ muted: !settings.muted });
  // A narrow strip has room for Speed or Keyboard, and Keyboard can go while the keys are there to stay.
  const spare = shell.touch && shell.controls === "keyboard" && !session.input.usesStick && !shell.chosenControls;
  return html`<div class="strip ${spare ? "keyed" : ""}" part="strip">
    ${status(session, shell)}${session.activity?.editor === "command" && !shell.touch ? keywordSwitch(session) : hints(session, shell)}
    <div class="tools" role="group" aria-label="Player">
      ${tool("pause", paused ? icons.PLAY : icons.PAUSE, paused ? "Resume" : "Pause", () => session.setPaused(!paused))}
      ${tool("roomy", icons.REWIND, "Rewind", rewind, shell.rewinding !== null)}
      ${tool("roomy", icons.RESTART, "Restart", () => session.restart())}
      ${tool("speed", icons.SPEED, settings.speed === 1 ? "Speed" : speedName(settings.speed), faster)}
      ${tool("sound", settings.muted ? icons.MUTED : icons.SOUND, settings.muted ? "Unmute" : "Mute", mute)}
      ${tool("keys", icons.KEYBOARD, "Keyboard", () => shell.toggleControls("keyboard"), shell.controls === "keyboard")}
      ${tool("full", shell.full ? icons.SHRINK : icons.EXPAND, shell.full ? "Exit" : "Full", () => shell.toggleFull())}
      <slot name="actions"></slot>
      ${tool("more", icons.MORE, "More", () => shell.togglePanel(), shell.panel !== null)}
    </div>
  </div>`;
}

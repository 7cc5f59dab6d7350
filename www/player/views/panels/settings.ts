import { html, type TemplateResult } from "lit";
import { fieldOf } from "../../../common/view.ts";
import type { Ui } from "../../ui.ts";
import { choice, toggle } from "./fields.ts";

const SPEEDS: [number, string][] = [
  [0.5, "Half"],
  [1, "Real"],
  [2, "2×"],
  [4, "4×, silent"],
  [Infinity, "Full throttle, silent"],
];

const SWITCHES = [
  ["stereo", "Stereo", "Spreads the 2068's three voices from left to right."],
  ["crt", "CRT look", "Scan lines and a soft glow."],
  [
    "keywordEntry",
    "Keyword entry",
    "One key gives a whole keyword, as on the real machine. Otherwise, spell words out.",
  ],
  ["skipWaits", "Skip waits", "Runs ahead, without asking, while a program is only computing."],
] as const;

export function settingsPanel({ settings }: Ui): TemplateResult {
  const { volume, muted, speed } = settings.values;
  const setVolume = (event: Event) => {
    const level = fieldOf(event).valueAsNumber;
    settings.choose({ volume: level, muted: level === 0 });
  };
  return html`
    <label class="field"><span>Volume</span>
      <input type="range" min="0" max="1" step="0.05" .value=${String(muted ? 0 : volume)} @input=${setVolume} />
    </label>
    ${choice("Speed", SPEEDS, speed, (speed) => settings.choose({ speed }))}
    ${SWITCHES.map(([name, label, help]) => toggle(label, help, settings.values[name], (on) => settings.choose({ [name]: on })))}`;
}

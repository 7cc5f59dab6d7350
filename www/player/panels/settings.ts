import { html, type TemplateResult } from "lit";
import type { Session } from "../session.ts";
import { choice, toggle } from "./fields.ts";

const SPEEDS: [number, string][] = [
  [0.5, "Half"],
  [1, "Real"],
  [2, "2×"],
  [4, "4×, silent"],
  [Infinity, "Full throttle, silent"],
];

export function settings(session: Session): TemplateResult {
  const { volume, muted, speed, stereo, crt, keywordEntry } = session.settings;
  const setVolume = (event: Event) => {
    const level = (event.target as HTMLInputElement).valueAsNumber;
    session.configure({ volume: level, muted: level === 0 });
  };
  return html`
    <label class="field"><span>Volume</span>
      <input type="range" min="0" max="1" step="0.05" .value=${String(muted ? 0 : volume)} @input=${setVolume} />
    </label>
    ${choice("Speed", SPEEDS, speed, (speed) => session.configure({ speed }))}
    ${toggle("Stereo", "Spreads the 2068's three voices from left to right.", stereo, (stereo) => session.configure({ stereo }))}
    ${toggle("CRT look", "Scan lines and a soft glow.", crt, (crt) => session.configure({ crt }))}
    ${toggle("Keyword entry", "One key gives a whole keyword, as on the real machine. Otherwise, spell words out.", keywordEntry, (keywordEntry) => session.configure({ keywordEntry }))}`;
}

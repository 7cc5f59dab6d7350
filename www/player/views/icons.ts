import { html, type TemplateResult } from "lit";

/** Each icon is one stroked path on a grid of 24. */
export function icon(path: string): TemplateResult {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${path}></path></svg>`;
}

const CONE = "M3 9v6h4l5 4V5L7 9z";

export const PLAY = "M7 4v16l13-8z";
export const PAUSE = "M8 5v14M16 5v14";
export const REWIND = "M11 6v12l-8-6zM21 6v12l-8-6z";
export const RESTART = "M4 4v5h5M4.5 9A8 8 0 1 1 4.3 14";
export const SPEED = "M4.5 19a9.5 9.5 0 1 1 15 0M12 14l4-5";
export const SOUND = `${CONE}M16 9a4 4 0 0 1 0 6M19 6a8 8 0 0 1 0 12`;
export const MUTED = `${CONE}M16 9l6 6M22 9l-6 6`;
export const KEYBOARD = "M2 6h20v12H2zM6 10h0M10 10h0M14 10h0M18 10h0M8 14h8";
export const EXPAND = "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5";
export const SHRINK = "M9 4v5H4M20 9h-5V4M15 20v-5h5M4 15h5v5";
export const MORE = "M4 6h16M4 12h16M4 18h16";
export const CLOSE = "M6 6l12 12M18 6L6 18";

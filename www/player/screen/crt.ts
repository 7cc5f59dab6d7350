import { context, newCanvas } from "../../common/canvas.ts";
import type { Effect } from "./screen.ts";

/** The beam bleeds by one narrow pixel. */
const BLEED_STEPS = 640;

let mask = newCanvas(0, 0);

/** Scan lines and darker corners, which change only with the size. */
function makeMask(width: number, height: number, lines: number): HTMLCanvasElement {
  const canvas = newCanvas(width, height);
  const target = context(canvas);
  const pitch = height / lines;
  target.fillStyle = "rgb(0 0 0 / 0.32)";
  for (let line = 1; line <= lines; line++) target.fillRect(0, (line - 0.4) * pitch, width, 0.4 * pitch);
  target.scale(width, height);
  const corners = target.createRadialGradient(0.5, 0.5, 0.35, 0.5, 0.5, 0.78);
  corners.addColorStop(0, "transparent");
  corners.addColorStop(1, "rgb(0 0 0 / 0.45)");
  target.fillStyle = corners;
  target.fillRect(0, 0, 1, 1);
  return canvas;
}

/** A television's look: the beam bleeds sideways, and the lines have gaps. */
export const crt: Effect = (target, frame) => {
  const { width, height } = target.canvas;
  if (mask.width !== width || mask.height !== height) mask = makeMask(width, height, frame.height);
  target.save();
  target.imageSmoothingEnabled = true;
  target.globalAlpha = 0.3;
  target.drawImage(frame, width / BLEED_STEPS, 0, width, height);
  target.globalAlpha = 0.14;
  target.globalCompositeOperation = "lighter";
  target.drawImage(frame, -width / BLEED_STEPS, 0, width, height);
  target.restore();
  target.drawImage(mask, 0, 0);
};

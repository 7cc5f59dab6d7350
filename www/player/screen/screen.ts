import { context, newCanvas } from "../../common/canvas.ts";
import type { Core } from "../../core/core.ts";
import { PICTURE, pictureScale } from "./fit.ts";

/** Paints over an enlarged picture. */
export type Effect = (target: CanvasRenderingContext2D, frame: HTMLCanvasElement) => void;

type Lines = readonly [top: number, end: number];
const ALL_LINES: Lines = [0, PICTURE.height];

/** Shows the core's frames crisply at any size and device ratio. */
export class Screen {
  readonly canvas = newCanvas(PICTURE.width, PICTURE.height);
  /** Where the core's pixels go: the canvas itself, unless they must be enlarged or painted over. */
  #frame = this.canvas;
  readonly #spare = newCanvas(0, 0);
  /** Whether the last picture was the running machine's, so that the next need bring only its changes. */
  #isLive = false;
  #effect: Effect | undefined;
  #scale = 2;
  #beam: [number, number] | undefined;

  constructor(core: Core) {
    const redraw = () => core.view && core.use((emulator) => this.draw(emulator.picture()));
    core.events.on("jump", redraw);
    for (const canvas of [this.canvas, this.#spare]) {
      // The first call settles this. The browser then copies the picture to the page, and need not blend it.
      canvas.getContext("2d", { alpha: false });
      // A phone that is short of memory empties canvases, and a still picture would stay blank.
      canvas.addEventListener("contextrestored", redraw);
    }
  }

  draw(image: ImageData, changed?: Lines): void {
    const isAsWide = image.width === this.#frame.width;
    if (!isAsWide) this.#resize(image.width);
    const [top, end] = (isAsWide && this.#isLive && changed) || ALL_LINES;
    this.#isLive = changed !== undefined;
    context(this.#frame).putImageData(image, 0, 0, 0, top, image.width, end - top);
    this.#enlarge(this.#effect || this.#beam ? ALL_LINES : [top, end]);
  }

  setEffect(effect?: Effect): void {
    if (effect === this.#effect) return;
    this.#effect = effect;
    this.#resize();
  }

  /** How far across and down the canvas a pointer is, from 0 to 1. Its `offsetX` is wrong under CSS `zoom`. */
  shareAt({ clientX, clientY }: MouseEvent): [number, number] {
    const { x, y, width, height } = this.canvas.getBoundingClientRect();
    return [(clientX - x) / width, (clientY - y) / height];
  }

  /** The row and column of the character cell under a pointer. They are out of range in the border. */
  cellAt(event: MouseEvent): [number, number] {
    const [across, down] = this.shareAt(event);
    return [Math.floor(down * 30 - 3), Math.floor(across * 40 - 4)];
  }

  /** Marks a place in the frame. */
  showBeam(beam?: [number, number]): void {
    if (!beam && !this.#beam) return;
    this.#beam = beam;
    this.#resize();
  }

  /** Sizes the canvas for the room in `box`, and `picture` to the part of it that shows. */
  fit(box: HTMLElement, picture: HTMLElement): void {
    const ratio = devicePixelRatio * (box.currentCSSZoom ?? 1);
    // These are the box's own pixels, which the lengths below are in too. Its rectangle would include any transform.
    const style = getComputedStyle(box);
    const [width, height] = [Number.parseFloat(style.width), Number.parseFloat(style.height)];
    if (!(width >= 1 && height >= 1)) return;
    this.#scale = pictureScale(width * ratio, height * ratio);
    for (const [side, room, start] of [
      ["width", width, "left"],
      ["height", height, "top"],
    ] as const) {
      const whole = PICTURE[side] * this.#scale;
      const shown = Math.min(whole, room * ratio);
      this.canvas.style[side] = `${whole / ratio}px`;
      this.canvas.style[start] = `${Math.round((shown - whole) / 2) / ratio}px`;
      picture.style[side] = `${shown / ratio}px`;
      picture.style[start] = `${Math.floor((room * ratio - shown) / 2) / ratio}px`;
    }
    this.#resize();
  }

  /** A whole scale is left to the compositor. Any other is enlarged past its size here and smoothed down. */
  #resize(width = this.#frame.width): void {
    const across = width / PICTURE.width;
    const direct = this.#scale % across === 0 && !this.#effect && !this.#beam;
    const down = direct || (this.#scale < 1 && !this.#effect) ? 1 : Math.max(2, Math.ceil(this.#scale));
    // A canvas loses its picture with its size.
    const kept = newCanvas(width, PICTURE.height);
    context(kept).drawImage(this.#frame, 0, 0, width, PICTURE.height);
    Object.assign(this.#spare, { width: direct ? 0 : width, height: PICTURE.height });
    Object.assign(this.canvas, { width: width * Math.ceil(down / across), height: PICTURE.height * down });
    this.canvas.style.imageRendering = direct ? "pixelated" : "auto";
    this.#frame = direct ? this.canvas : this.#spare;
    context(this.#frame).drawImage(kept, 0, 0);
    this.#enlarge(ALL_LINES);
  }

  #enlarge([top, end]: Lines): void {
    if (this.#frame === this.canvas) return;
    const target = context(this.canvas);
    const [across, down] = [this.canvas.width / 640, this.canvas.height / PICTURE.height];
    target.imageSmoothingEnabled = false;
    const rows = end - top;
    target.drawImage(this.#frame, 0, top, this.#frame.width, rows, 0, top * down, 640 * across, rows * down);
    this.#effect?.(target, this.#frame);
    if (!this.#beam) return;
    target.fillStyle = "#f0781c";
    target.fillRect(0, this.#beam[1] * down, 640 * across, down);
    target.fillRect((this.#beam[0] - 4) * across, (this.#beam[1] - 2) * down, 8 * across, 5 * down);
  }
}

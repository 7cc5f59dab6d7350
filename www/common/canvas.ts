/** Small canvas chores that the screen, the filmstrip, saves and the printer share. */

export const THUMBNAIL = { width: 128, height: 96 };

export function context(canvas: HTMLCanvasElement): CanvasRenderingContext2D {
  return canvas.getContext("2d") as CanvasRenderingContext2D;
}

export function newCanvas(width: number, height: number): HTMLCanvasElement {
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** A copy of an image at another size, with hard pixels unless it shrinks. */
export function scaled(image: ImageData, width: number, height: number): HTMLCanvasElement {
  const source = newCanvas(image.width, image.height);
  context(source).putImageData(image, 0, 0);
  const canvas = newCanvas(width, height);
  const target = context(canvas);
  target.imageSmoothingEnabled = width < image.width;
  target.imageSmoothingQuality = "high";
  target.drawImage(source, 0, 0, width, height);
  return canvas;
}

/** A small PNG, as a data: address. It is made at once, since the page may be closing. */
export const thumbnail = (image: ImageData): string => scaled(image, THUMBNAIL.width, THUMBNAIL.height).toDataURL();

export function toPng(canvas: HTMLCanvasElement): Promise<Blob> {
  return new Promise((resolve, reject) =>
    canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The browser could not make a picture of that.")))),
  );
}

/** The picture with its border, and the least of it that may be shown, in the machine's square pixels. */
export const PICTURE = { width: 320, height: 240 };
const TRIMMED = { width: 272, height: 208 };
const LEAST_USE = 0.85;

/**
 * Device pixels for each of the machine's, in a box measured in device pixels. The scale is whole wherever
 * that wastes little, even if the border must be trimmed for it.
 */
export function pictureScale(width: number, height: number): number {
  const exact = Math.min(width / PICTURE.width, height / PICTURE.height);
  const largest = Math.floor(Math.min(width / TRIMMED.width, height / TRIMMED.height));
  const whole = Math.min(Math.ceil(exact - 0.1), largest);
  return whole >= exact * LEAST_USE ? whole : exact;
}

// A disk of our own.

const TRACK = 5120;

/** An Oliger disk with no menu, from tapes of one program each. */
export function diskOf(tapes: Buffer[]) {
  const image = Buffer.alloc(40 * TRACK);
  image.set([40, 1, 39, 0], 0x600);
  image[0x620 + 20 * tapes.length] = 0x80;
  for (const [index, tape] of tapes.entries()) {
    image.set([...tape.subarray(4, 14), 0, ...tape.subarray(14, 20), index + 1, 0, 1], 0x620 + 20 * index);
    image.set(tape.subarray(24, -1), TRACK * (index + 1));
  }
  return image;
}

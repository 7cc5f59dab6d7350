/** 32 bits that tell texts apart. Drafts are stored under them, so the sum must not change. */
export function hash(text: string, seed = 0): number {
  let sum = seed;
  for (const character of text) sum = Math.imul(sum ^ character.charCodeAt(0), 0x01000193) + 1;
  return sum;
}

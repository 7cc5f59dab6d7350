/** A seeded generator (mulberry32), so that a failure can be repeated. */
export function seeded(seed: number) {
  const below = (limit: number) => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), seed | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) % limit;
  };
  const pick = <T>(choices: readonly T[]) => choices[below(choices.length)];
  const join = (pieces: readonly string[], most: number) =>
    Array.from({ length: 1 + below(most) }, () => pick(pieces)).join("");
  return { below, pick, join };
}

// Interleaved timing, and the table that it is printed in.

const ROUNDS = 9;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Runs each contender in turn, round after round, so that a busy host slows them alike. Each gives the amount of work
 * that it did. The result is each one's work per millisecond in every round; the first round only warms up.
 */
export function race(contenders, rounds = ROUNDS) {
  const rates = contenders.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [place, work] of contenders.entries()) {
      const start = performance.now();
      const amount = work();
      if (round > 0) rates[place].push(amount / (performance.now() - start));
    }
  }
  return rates;
}

/** The median of the ratios within each round, with the least and the greatest. */
export function ratio(ours, theirs) {
  const ratios = ours.map((rate, round) => rate / theirs[round]);
  return `${median(ratios).toFixed(2)}x (${Math.min(...ratios).toFixed(2)} to ${Math.max(...ratios).toFixed(2)})`;
}

export const megahertz = (rates) => `${Math.round(median(rates) / 1000)} MHz`;

export const share = (count, total) => `${count} of ${total}, ${Math.round((100 * count) / total)}%`;

export function row(measure, ours, peer = "", result = "", target = "") {
  console.log(`${measure.padEnd(44)}${ours.padEnd(14)}${peer.padEnd(26)}${result.padEnd(26)}${target}`.trimEnd());
}

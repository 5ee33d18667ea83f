const ROUNDS = 500;
const WARM_UP_ROUNDS = 200;

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/**
 * Times one call of each contender a round, and gives the median of any figure that is worked out from a round's
 * nanoseconds. These ratios are near their targets, and two best times would set one spell of a machine against another.
 */
export function timeInRounds(contenders) {
  const rounds = Array.from({ length: WARM_UP_ROUNDS + ROUNDS }, () => {
    const times = {};
    for (const [name, contender] of Object.entries(contenders)) {
      // The first call brings its data back into the cache.
      contender();
      const start = performance.now();
      contender();
      times[name] = (performance.now() - start) * 1e6;
    }
    return times;
  });
  return (figure) => median(rounds.slice(WARM_UP_ROUNDS).map(figure));
}

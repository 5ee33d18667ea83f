// Ten times the input should take about ten times as long: a little more once it outgrows the caches, and never 100.
import { formatRatio, formatTime, printTable } from '../harness.js';
import { jobs, raysAtScatter } from './jobs.js';

const ROUNDS = 4;

/** The best time of each job's work, in nanoseconds. Work uses up its input, so each round sets it up afresh. */
async function timeOnce(...setUps) {
  const best = setUps.map(() => Infinity);
  for (let round = 0; round < ROUNDS; round++) {
    for (const [index, setUp] of setUps.entries()) {
      const work = setUp();
      const start = performance.now();
      const tidy = await work();
      best[index] = Math.min(best[index], 1e6 * (performance.now() - start));
      if (typeof tidy === 'function') tidy();
    }
  }
  return best;
}

const rows = [];
for (const [name, size, job] of jobs) {
  const [small, large] = await timeOnce(
    () => job(size),
    () => job(10 * size),
  );
  rows.push({
    Job: name,
    Size: size,
    Time: formatTime(small),
    'Ten times': formatTime(large),
    Ratio: formatRatio(large / small),
  });
}
printTable('Ten times the input', rows);

const casts = [false, true].map((huge) => raysAtScatter(100_000, huge));
const [without, withOne] = await timeOnce(...casts.map((work) => () => work));
printTable('100 rays at a model of 100,000 small triangles', [
  {
    Alone: formatTime(without),
    'With one a kilometre wide': formatTime(withOne),
    Ratio: formatRatio(withOne / without),
  },
]);

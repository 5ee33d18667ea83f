// Timing, checking and printing for every part of the benchmark, in Node and in a browser.
import { measure } from 'mitata/src/lib.mjs';

/**
 * Times each function of `contenders` and gives a record of nanoseconds a call: the best of several rounds' medians.
 * The contenders take turns, so that a slow spell of the machine falls on all of them.
 */
export async function time(contenders, { rounds = 3, milliseconds = 100, samples = 5, batch = 64 } = {}) {
  const best = {};
  const options = { min_cpu_time: milliseconds * 1e6, min_samples: samples, batch_samples: batch, gc: false };
  for (let round = 0; round < rounds; round++) {
    for (const [name, contender] of Object.entries(contenders)) {
      const { p50 } = await measure(contender, { ...options });
      // After a slow first call mitata times calls singly, and a page's clock is too coarse for a quick one.
      if (p50 > 0) best[name] = Math.min(best[name] ?? Infinity, p50);
    }
  }
  return best;
}

/** Of `names`, the one with the least time. */
export function fastest(times, names) {
  return names.reduce((best, name) => (times[name] < times[best] ? name : best));
}

/** Throws unless two lists of numbers agree to `tolerance`: a ratio to a peer that did other work means nothing. */
export function agree(label, actual, expected, tolerance) {
  if (actual.length !== expected.length) throw new Error(`${label}: ${actual.length} numbers, not ${expected.length}`);
  for (let index = 0; index < expected.length; index++) {
    if (actual[index] !== expected[index] && !(Math.abs(actual[index] - expected[index]) <= tolerance)) {
      throw new Error(`${label}: element ${index} is ${actual[index]}, not ${expected[index]}`);
    }
  }
}

/** A generator of numbers from 0 to 1 that gives every run the same input. */
export function seededRandom(seed = 1) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

const threeDigits = (value) => String(Number(value.toPrecision(3)));

export function formatTime(nanoseconds) {
  if (nanoseconds < 1e3) return `${threeDigits(nanoseconds)} ns`;
  return nanoseconds < 1e6 ? `${threeDigits(nanoseconds / 1e3)} µs` : `${threeDigits(nanoseconds / 1e6)} ms`;
}

export const formatRatio = (ratio) => `${threeDigits(ratio)}×`;

/** Prints records with the same keys as a Markdown table. */
export function printTable(title, rows) {
  const header = Object.keys(rows[0]);
  const lines = [header, ...rows.map((row) => header.map((key) => String(row[key])))];
  const widths = header.map((_, column) => Math.max(...lines.map((cells) => cells[column].length)));
  lines.splice(
    1,
    0,
    widths.map((width) => '-'.repeat(width)),
  );
  const table = lines.map((cells) => `| ${cells.map((cell, column) => cell.padEnd(widths[column])).join(' | ')} |`);
  console.log(`\n### ${title}\n\n${table.join('\n')}`);
}

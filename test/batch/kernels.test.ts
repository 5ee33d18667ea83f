// Holds each kernel to its twin, and both to the single functions, at every length and wherever the arrays lie.
import fc from 'fast-check';
import { box3 } from 'trihedron';
import * as simd from 'trihedron/batch';
import { describe, expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { expectClose } from '../support/close.js';
import { cullJobs, points, rowJobs } from './jobs.js';
import { twinLibrary } from './libraries.js';
import { drawRows, packedIn, place, placements } from './placement.js';

const twins = await twinLibrary();
/** The widest block of any kernel is 64 rows. */
const LENGTHS = [...Array(70).keys(), 127, 128, 129, 191, 193, 257];
/** Enough bytes to be staged in several pieces. */
const longFor = (fields, bytes = 6e5) => Math.ceil(bytes / fields.reduce((sum, { size }) => sum + 4 * size, 0)) | 1;

function mapValues(record, change) {
  const result = {};
  for (const [at, name] of Object.keys(record).entries()) result[name] = change(record[name], name, at);
  return result;
}

/** As `toEqual`, NaN and −0 included, which is slow on long lists. */
function expectSame(actual, expected, label) {
  const changed = expected.findIndex((row, at) => row.some((value, cell) => !Object.is(value, actual[at][cell])));
  expect(actual[changed], `row ${changed} of ${label}`).toEqual(expected[changed]);
}

function withArenas(library) {
  const arenas = [0, 1].map(() => new library.Arena(2 ** 25));
  return { library, arenas };
}

test('one library runs the kernels and the other their twins', () => {
  expect([simd.backend(), twins.backend(), twins.backend(new twins.Arena(4).float32(1))]).toEqual([
    'simd',
    'javascript',
    'javascript',
  ]);
});

describe.each(Object.entries(rowJobs))('%s', (_, job) => {
  const fields = [...Object.values(job.inputs), ...Object.values(job.outputs)];

  /** The rows of each output. Inputs must be left as they were. */
  function run({ library, arenas }, rows, places, aliases) {
    const inputs = mapValues(job.inputs, (field, name, at) => place(field, rows[name], places[at], arenas));
    const [{ length }] = Object.values(rows);
    const outputs = mapValues(job.outputs, (field, name, at) => {
      return inputs[aliases[name]] ?? place(field, Array(length).fill([]), places.at(-1 - at), arenas);
    });
    job.run(
      library,
      mapValues({ ...inputs, ...outputs }, ({ argument }) => argument),
      arenas[0],
    );
    for (const name of Object.keys(inputs)) {
      if (!Object.values(aliases).includes(name)) expectSame(inputs[name].read(), rows[name], `the input ${name}`);
    }
    return mapValues(outputs, (output) => output.read());
  }

  function check(lengths, placesFor) {
    const [fast, plain] = [simd, twins].map(withArenas);
    for (const length of lengths) {
      const random = seededRandom(length + 1);
      const rows = mapValues(job.inputs, (field) => drawRows(field, length, random));
      const answers = [];
      for (let index = 0; index < length; index++)
        answers.push(
          job.row(
            mapValues(rows, (all) => all[index]),
            answers,
          ),
        );
      const expected = mapValues(job.outputs, (_, name) => answers.map((answer) => answer[name]));
      let first = null;
      for (const [index, places] of placesFor(length).entries()) {
        const aliases = [{}, ...job.inPlace][(index + length) % (job.inPlace.length + 1)];
        const result = run(fast, rows, places, aliases);
        const twin = run(plain, rows, places, aliases);
        expectClose(twin, expected, job.tolerance, `the twin's ${length} rows`);
        expectClose(result, twin, job.tolerance, `the kernel's ${length} rows`);
        // Where the arrays lie must not change a bit.
        first ??= result;
        for (const name of Object.keys(first)) expectSame(result[name], first[name], `${length} rows elsewhere`);
      }
      expectClose(first, expected, job.tolerance, `the kernel's ${length} rows`);
    }
  }

  const everywhere = (count) => (length) => [
    fields.map(() => packedIn(null)),
    fields.map(() => packedIn(0)),
    ...fc.sample(fc.tuple(...fields.map(() => placements)), {
      numRuns: count,
      seed: fc.readConfigureGlobal().seed + length,
    }),
  ];

  test('every short length, wherever the arrays lie', () => check(LENGTHS, everywhere(3)));

  test('a length that is staged in pieces', () => check([longFor(fields, job.longBytes)], everywhere(1)));
});

/** Calls `check` with rows of `field`, placed in many ways, for both libraries. */
function atEveryLength(field, check) {
  const libraries = [simd, twins].map(withArenas);
  for (const length of [...LENGTHS, longFor([field])]) {
    const rows = drawRows(field, length, seededRandom(length + 1));
    const drawn = fc.sample(fc.tuple(placements, placements), {
      numRuns: 2,
      seed: fc.readConfigureGlobal().seed + length,
    });
    for (const [from, to] of [[packedIn(null), packedIn(null)], [packedIn(0), packedIn(0)], ...drawn]) {
      for (const { library, arenas } of libraries)
        check(library, rows, place(field, rows, from, arenas), (...what) => place(...what, to, arenas));
    }
  }
}

test('bounds is exact', () => {
  atEveryLength(points, (library, rows, { argument }) =>
    expect(library.bounds(argument)).toEqual(box3.fromPoints(rows)),
  );
});

test.each(Object.entries(cullJobs))('a cull of %s keeps, in order, what reaches the frustum', (_, job) => {
  const reaches = new Map();
  const totals = { seen: 0, all: 0 };
  atEveryLength(job.shapes, (library, rows, shapes, placeOutput) => {
    if (!reaches.has(rows)) reaches.set(rows, rows.map(job.reach));
    const visible = placeOutput({ type: 'uint32', size: 1 }, Array(rows.length).fill([999_999]));
    const count = job.run(library, shapes.argument, visible.argument);
    const written = visible.read().flat();
    const kept = new Set(written.slice(0, count));
    // A shape that misses by no more than rounding may be kept.
    const expected = reaches
      .get(rows)
      .flatMap((reach, index) => (reach >= 0 || (reach > -1e-5 && kept.has(index)) ? [index] : []));
    expect(written.join()).toBe([...expected, ...Array(rows.length - count).fill(999_999)].join());
    totals.seen += count;
    totals.all += rows.length;
  });
  expect(totals.seen / totals.all).toBeGreaterThan(0.1);
  expect(totals.seen / totals.all).toBeLessThan(0.9);
});

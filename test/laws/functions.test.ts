import fc from 'fast-check';
import * as trihedron from 'trihedron';
import { describe, expect, test } from 'vitest';
import { extreme, kindsOf, ordinary } from './kinds.js';
import { signatures } from './signatures.js';

const runs = Number(process.env.TRIHEDRON_RUNS ?? 100);
const everyday = kindsOf(ordinary);
const hard = kindsOf(extreme);

const flatten = (table) =>
  Object.entries(table).flatMap(([name, entry]) =>
    typeof entry === 'object' ? Object.entries(entry).map(([key, item]) => [`${name}.${key}`, item]) : [[name, entry]],
  );
const exported = new Map(flatten(trihedron));
const functions = flatten(signatures).map(([name, signature]) => {
  const [inputs, out] = signature.split('>').map((side) => side.split(' ').filter(Boolean));
  return { name, call: exported.get(name), inputs, out: out?.[0] };
});

const isObject = (value) => typeof value === 'object' && value !== null;
const isNumbers = (value) => Array.isArray(value) && value.every((item) => typeof item === 'number');

/** A value and everything inside it that is an array or a record. */
const partsOf = (value) => (isObject(value) ? [value, ...Object.values(value).flatMap(partsOf)] : []);
const holdsNaN = (value) => (isObject(value) ? Object.values(value).some(holdsNaN) : /NaN/.test(textOf(value)));
const textOf = (value) => (typeof value === 'function' ? 'function' : String(value));
const print = (value) => JSON.stringify(value, (_, item) => (isObject(item) ? item : textOf(item)));

/** A deep copy, with `change` applied to each list of numbers. */
function rebuild(value, change = (list) => list.slice()) {
  if (!isObject(value)) return value;
  if (isNumbers(value) && value.length > 0) return change(value);
  if (Array.isArray(value)) return value.map((item) => rebuild(item, change));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, rebuild(item, change)]));
}

/** Whether one value can stand for the other as an `out`. */
const fits = (a, b) =>
  isObject(a) && isObject(b) && `${Object.keys(a)}` === `${Object.keys(b)}` && isNumbers(a) === isNumbers(b);

/** The result, or the `RangeError` that refused the input. Any other error fails the test. */
function attempt(call, args) {
  try {
    return call(...args);
  } catch (error) {
    if (error instanceof RangeError) return error;
    throw error;
  }
}

// A function that refuses every input would pass each law unseen.
function forInputs(sources, inputs, numRuns, law) {
  let answers = 0;
  const argumentsOf = (kinds) => fc.tuple(...inputs.map((kind) => kinds[kind]));
  const property = fc.property(fc.oneof(...sources.map(argumentsOf)), (args) => {
    if (!(law(rebuild(args)) instanceof RangeError)) answers++;
  });
  fc.assert(property, { numRuns });
  expect(answers).toBeGreaterThan(0);
}

test('the table lists every export, and every out', () => {
  expect([...exported.keys()].sort()).toEqual(
    ['MatrixStack', 'isTrihedronError', ...functions.map(({ name }) => name)].sort(),
  );
  const takesOut = ({ call }) => /\bout\b/.test(`${call}`.split(/\) (?:\{\n|=>)/)[0]);
  expect(functions.filter((entry) => takesOut(entry) !== Boolean(entry.out)).map(({ name }) => name)).toEqual([]);
});

/** Whether the function was asked to divide by zero, or by a w of zero, which follows IEEE 754. */
function dividesByZero(name, [a, b]) {
  if (/^(mat4.transformPoint|ray3.transform)$/.test(name)) {
    return trihedron.mat4.transform(a, [...(b.origin ?? b), 1])[3] === 0;
  }
  if (name === 'vec4.toPoint') return a[3] === 0;
  return name.includes('.divide') && [b].flat().includes(0);
}

describe.each(functions.map((entry) => [entry.name, entry]))('%s', (name, { call, inputs, out }) => {
  const blank = out && fc.sample(everyday[out], 1)[0];
  const dirty = () => rebuild(blank, (list) => list.map(() => NaN));
  // `copy` has no result of its own.
  const fresh = (args) => attempt(call, name.endsWith('.copy') ? [...args, dirty()] : args);
  const writesTarget = inputs.includes('target');

  test('gives no NaN from zero or 1e-30 to 1e30, and names itself in a refusal', () => {
    forInputs([hard], inputs, 4 * runs, (args) => {
      const result = fresh(args);
      if (result instanceof RangeError) expect(result.message).toContain(name);
      else if (holdsNaN(result) && !dividesByZero(name, args)) expect.fail(`It gave ${print(result)}`);
      return result;
    });
  });

  if (!writesTarget)
    test('leaves its inputs alone, and gives new plain arrays, the same for typed inputs', () => {
      forInputs([everyday, hard], inputs, runs, (args) => {
        const before = print(args);
        const result = fresh(args);
        expect(print(args)).toBe(before);
        const again = fresh(rebuild(args, (list) => Float64Array.from(list)));
        expect(print(again)).toBe(print(result));
        const others = [...partsOf(args), ...partsOf(fresh(args))];
        expect(partsOf(result).filter((part) => others.includes(part) || ArrayBuffer.isView(part))).toEqual([]);
        expect(partsOf(again).some((part) => ArrayBuffer.isView(part))).toBe(false);
        return result;
      });
    });

  if (!out) return;

  test('writes all of out and returns it, or leaves it untouched where there is no answer', () => {
    forInputs([everyday, hard], inputs, runs, (args) => {
      const expected = fresh(args);
      const given = dirty();
      const result = attempt(call, [...args, given]);
      const isAnswer = expected !== null && !(expected instanceof RangeError);
      if (isAnswer) expect(result).toBe(given);
      else expect(`${result}`).toBe(`${expected}`);
      expect(print(given)).toBe(print(isAnswer ? expected : dirty()));
      return result;
    });
  });

  test('gives the same where out, or a part of it, is an input or a part of one', () => {
    forInputs([everyday, hard], inputs, runs / 2, (args) => {
      const expected = fresh(args);
      if (expected === null || expected instanceof RangeError) return expected;
      // A frustum is not copied over a shuffle of its own planes.
      for (const key of name === 'frustum3.copy' ? [undefined] : [undefined, ...Object.keys(blank)]) {
        for (const [index, part] of partsOf(args).entries()) {
          if (index === 0 || !fits(part, key === undefined ? blank : blank[key])) continue;
          const copies = rebuild(args);
          const shared = partsOf(copies)[index];
          const given = key === undefined ? shared : Object.assign(dirty(), { [key]: shared });
          expect(print(call(...copies, given)), `part ${index} as ${key ?? 'out'}`).toBe(print(expected));
        }
      }
      return expected;
    });
  });
});

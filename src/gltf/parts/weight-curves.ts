import type { ClipChannel } from '../../animation/model/model-types.js';
import { checkLimit } from '../limits.js';

export interface Keys {
  readonly interpolation: ClipChannel['interpolation'];
  readonly times: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

/** One number of each of a channel's values, which have `size`. */
export interface Curve extends Keys {
  readonly column: number;
  readonly size: number;
}

type Point = [value: number, slope: number];

/**
 * One channel for all of a node's weights, from a curve or a constant for each. It has a key wherever any curve has,
 * and two where one jumps. Steps and lines are cubics too, so curves of unlike kinds are joined exactly.
 */
export function joinWeights(weights: readonly (Curve | number)[]): Keys {
  const curves = weights.filter((weight) => typeof weight !== 'number');
  const isAlike = curves.every((curve) => curve.interpolation === curves[0].interpolation);
  const interpolation = isAlike ? curves[0].interpolation : 'cubic';
  const timelines = [...new Set(curves.map(({ times }) => times))];
  const moments = [...new Set(timelines.flatMap((times) => Array.from(times)))].sort((a, b) => a - b);
  checkLimit(moments.length * weights.length, 'morph weights to hold');

  const times: number[] = [];
  const values: number[] = [];
  const addKey = (time: number, arriving: Point[], leaving: Point[]): void => {
    times.push(time);
    if (interpolation === 'cubic') for (const [, slope] of arriving) values.push(slope);
    for (const [value] of leaving) values.push(value);
    if (interpolation === 'cubic') for (const [, slope] of leaving) values.push(slope);
  };
  // For each curve, how many of its keys are passed.
  const passed = weights.map(() => 0);
  for (const time of moments) {
    const before = weights.map((weight, at) => pointAt(weight, passed[at], time));
    for (const [at, weight] of weights.entries()) {
      while (typeof weight !== 'number' && weight.times[passed[at]] <= time) passed[at]++;
    }
    const after = weights.map((weight, at) => pointAt(weight, passed[at], time));
    const jumps = before.some(([value], at) => value !== after[at][0]);
    if (jumps && interpolation !== 'step') addKey(time, before, before);
    addKey(time, before, after);
  }
  return { interpolation, times, values };
}

/** The value and slope at `time` of the piece that ends at the key `next`. */
function pointAt(curve: Curve | number, next: number, time: number): Point {
  if (typeof curve === 'number') return [curve, 0];
  const { interpolation, times, values, column, size } = curve;
  /** `part` is −1 for the tangent in, 0 for the value and 1 for the tangent out. */
  const numberAt = (key: number, part = 0) =>
    values[(interpolation === 'cubic' ? 3 * key + 1 + part : key) * size + column];
  if (next === 0) return [numberAt(0), 0];
  if (next === times.length || interpolation === 'step') return [numberAt(next - 1), 0];

  const span = times[next] - times[next - 1];
  const share = (time - times[next - 1]) / span;
  const [from, to] = [numberAt(next - 1), numberAt(next)];
  const [leaving, arriving] =
    interpolation === 'cubic' ? [numberAt(next - 1, 1) * span, numberAt(next, -1) * span] : [to - from, to - from];
  const square = 3 * (to - from) - 2 * leaving - arriving;
  const cube = 2 * (from - to) + leaving + arriving;
  const value = share === 1 ? to : from + share * (leaving + share * (square + share * cube));
  return [value, (leaving + share * (2 * square + 3 * share * cube)) / span];
}

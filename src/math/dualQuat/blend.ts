import { rangeError } from '../../errors/index.js';
import type { Untagged } from '../../types/tags.js';
import type { DualQuat, DualQuatLike } from '../../types/transforms.js';
import type { Eight } from '../../types/tuples.js';
import { addCells } from '../support/cells.js';
import type { Numbers } from '../support/numbers.js';
import { dot } from '../vec4/measure.js';
import { normalize } from './algebra.js';

const total: Eight = [0, 0, 0, 0, 0, 0, 0, 0];

/**
 * The weighted mean of motions, which is itself rigid: a blended joint does not collapse. Each is taken the short way
 * from the one of greatest weight. The weights need not sum to one, and no weight at all gives the identity. Throws a
 * `RangeError` unless there is one weight for each value.
 */
export function blend<From = Untagged, To = Untagged>(
  values: readonly DualQuatLike<From, To>[],
  weights: ArrayLike<number>,
  out?: NoInfer<DualQuat<From, To>>,
): DualQuat<From, To>;
export function blend(values: readonly Numbers[], weights: Numbers, out: Eight = [0, 0, 0, 0, 0, 0, 0, 0]): Eight {
  if (weights.length !== values.length) {
    throw rangeError(
      'wrong-length',
      'dualQuat.blend',
      `weights has ${weights.length} numbers, but there are ${values.length} values.`,
      { argument: 'weights', length: weights.length, expected: values.length },
    );
  }
  let heaviest = 0;
  for (let index = 1; index < values.length; index++) {
    if (weights[index] > weights[heaviest]) heaviest = index;
  }
  total.fill(0);
  for (let index = 0; index < values.length; index++) {
    const weight = dot(values[index], values[heaviest]) < 0 ? -weights[index] : weights[index];
    addCells(total, values[index], weight, 8, total);
  }
  return normalize(total, out);
}

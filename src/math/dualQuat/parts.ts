import type { Eight, Four } from '../../types/tuples.js';
import type { Numbers } from '../support/numbers.js';

/** Copies out the dual part. The real part needs no copy: it is the quaternion at the start. */
export function dualOf(q: Numbers, out: Four): Four {
  for (let index = 0; index < 4; index++) out[index] = q[4 + index];
  return out;
}

/** Writes a real part and a dual part. */
export function join(real: Numbers, dual: Numbers, out: Eight): Eight {
  for (let index = 0; index < 4; index++) {
    out[index] = real[index];
    out[4 + index] = dual[index];
  }
  return out;
}

import { rangeError } from '../../errors/index.js';
import type { EulerOrder } from '../../types/rotations.js';
import type { Quat, QuatLike } from '../../types/transforms.js';
import type { Four, Three } from '../../types/tuples.js';
import type { Vec3, Vec3Like } from '../../types/vectors.js';
import { blank3, blank4 } from '../support/blank.js';
import { type Numbers, ROUNDING } from '../support/numbers.js';
import { multiply } from './algebra.js';
import { identity } from './values.js';

const total: Four = [0, 0, 0, 0];
const turn: Four = [0, 0, 0, 0];

/**
 * The rotation of three turns, whose angles stand in the order of the letters. `'ZYX'` is yaw, pitch and roll about the
 * moving axes, and equals `'xyz'` with the angles reversed. Throws a `RangeError` for an unknown order.
 */
export function fromEuler(angles: Vec3Like, order: EulerOrder, out?: Quat): Quat;
export function fromEuler(angles: Numbers, order: string, out: Four = blank4()): Four {
  const isMoving = checkOrder('quat.fromEuler', order);
  identity(total);
  for (let index = 0; index < 3; index++) {
    identity(turn);
    turn[axisOf(order, index)] = Math.sin(angles[index] / 2);
    turn[3] = Math.cos(angles[index] / 2);
    multiply(isMoving ? total : turn, isMoving ? turn : total, index === 2 ? out : total);
  }
  return out;
}

/**
 * The angles that `fromEuler` turns back into `q`, at gimbal lock too, where the third is 0. The first and third lie
 * from −π to π. The second lies from −π/2 to π/2, or from 0 to π if the first axis is also the last. Throws a
 * `RangeError` for an unknown order.
 */
export function toEuler(q: QuatLike, order: EulerOrder, out?: Vec3): Vec3;
export function toEuler(q: Numbers, order: string, out: Three = blank3()): Three {
  // After Bernardes and Viollet (2022): half the sum and half the difference of the outer angles each come from one
  // atan2, so nothing is lost near the lock. It is stated for fixed axes; moving ones are the same turns, reversed.
  const isMoving = checkOrder('quat.toEuler', order);
  const i = axisOf(order, isMoving ? 2 : 0);
  const j = axisOf(order, 1);
  const repeats = order[0] === order[2];
  const parity = j === (i + 1) % 3 ? 1 : -1;
  const other = q[3 - i - j] * parity;
  const a = repeats ? q[3] : q[3] - q[j];
  const b = repeats ? q[i] : q[i] + other;
  const c = repeats ? q[j] : q[j] + q[3];
  const d = repeats ? other : other - q[i];
  const cosine = Math.sqrt(a * a + b * b);
  const sine = Math.sqrt(c * c + d * d);
  let sum = Math.atan2(b, a);
  let difference = Math.atan2(d, c);
  // At the lock one of the two is only noise.
  if (sine <= ROUNDING * cosine) difference = isMoving ? sum : -sum;
  else if (cosine <= ROUNDING * sine) sum = isMoving ? difference : -difference;
  // For three axes, 2·atan2(sine, cosine) − π/2 would round a tiny angle away.
  out[1] = repeats ? 2 * Math.atan2(sine, cosine) : Math.atan2(2 * (q[3] * q[j] - q[i] * other), sine * cosine) + 0;
  out[isMoving ? 2 : 0] = wrap(sum - difference);
  out[isMoving ? 0 : 2] = wrap((repeats ? 1 : parity) * (sum + difference));
  return out;
}

/** Throws unless `order` is one of the 24, and tells whether it turns about the moving axes. */
function checkOrder(caller: string, order: string): boolean {
  if (!/^(?!.?(.)\1)(?:[XYZ]{3}|[xyz]{3})$/.test(order)) {
    throw rangeError(
      'unknown-name',
      caller,
      `order is ${JSON.stringify(order)}, but must be three axes with no two alike in a row, such as 'ZYX' (moving axes) or 'xyz' (fixed axes).`,
      { argument: 'order', name: order },
    );
  }
  return order.charCodeAt(0) < 97;
}

/** 0, 1 or 2 for x, y or z, in either case. */
function axisOf(order: string, index: number): number {
  return order.charCodeAt(index) & 3;
}

function wrap(angle: number): number {
  if (angle > Math.PI) return angle - 2 * Math.PI;
  return angle < -Math.PI ? angle + 2 * Math.PI : angle + 0;
}

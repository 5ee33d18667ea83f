import type { Numbers } from '../../math/support/numbers.js';
import type { Four } from '../../types/tuples.js';
import type { ClipOptions } from '../options.js';
import { refuse, refuseSingular } from './checks.js';
import { depthRow, forwardZ } from './clip.js';

const curve: Four = [0, 0, 0, 0];

/** `[c, e, a, b]`, such that the depth at distance `d` along the lens's axis is `(a·d + b) / (c·d + e)`. Reused. */
export function depthCurve(caller: string, lens: Numbers, options: ClipOptions): Four {
  // The functions of pixels take a view-projection, so it is easily given here too.
  if (lens[3] || lens[7] || (lens[11] && lens[15])) refuse(caller, 'lens', 'a view-projection', 'the lens alone');
  const stated = forwardZ(caller, options);
  // A perspective lens shows its own hand.
  const forward = Math.sign(lens[11]) || stated;
  depthRow(caller, lens, options, curve);
  curve[0] = lens[11] * forward;
  curve[1] = lens[15];
  curve[2] *= forward;
  if (!(curve[2] * curve[1] - curve[3] * curve[0])) refuseSingular(caller, 'lens');
  return curve;
}

/** The distance along the lens's axis that has the given depth. */
export function distanceAt(caller: string, depth: number, lens: Numbers, options: ClipOptions): number {
  depthCurve(caller, lens, options);
  const distance = (curve[3] - depth * curve[1]) / (depth * curve[0] - curve[2]);
  // Past the depth of the horizon, the formula comes round from behind the eye.
  return curve[0] * distance + curve[1] < 0 ? Infinity : distance + 0;
}

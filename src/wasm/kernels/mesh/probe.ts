import { PROBE_MOVES, PROBE_SLOPES } from '../../layouts/query';
import { RAY_FAR, RAY_NEAR } from '../../layouts/ray';
import { dot } from '../../portable/numbers.js';

/**
 * How far a query's probe moves to meet a box, or else the gap between them; infinity for a miss. The box's low sides
 * are measured from the probe's high ones, and its high sides from the probe's low ones. Both lanes of a z are alike.
 */
export function nearnessOfBox(query: usize, lowXY: v128, highXY: v128, lowZ: v128, highZ: v128): f64 {
  if (!load<u32>(query, PROBE_MOVES)) {
    const xy = f64x2.pmax(f64x2.splat(0), f64x2.pmax(lowXY, f64x2.neg(highXY)));
    const x = f64x2.extract_lane(xy, 0);
    const y = f64x2.extract_lane(xy, 1);
    const z = f64x2.extract_lane(f64x2.pmax(f64x2.splat(0), f64x2.pmax(lowZ, f64x2.neg(highZ))), 0);
    return sqrt(dot(x, y, z, x, y, z));
  }
  lowXY = f64x2.mul(lowXY, v128.load(query, PROBE_SLOPES));
  highXY = f64x2.mul(highXY, v128.load(query, PROBE_SLOPES));
  lowZ = f64x2.mul(lowZ, v128.load64_splat(query, PROBE_SLOPES + 16));
  highZ = f64x2.mul(highZ, v128.load64_splat(query, PROBE_SLOPES + 16));
  const enters = f64x2.pmax(f64x2.pmin(lowXY, highXY), f64x2.pmin(lowZ, highZ));
  const leaves = f64x2.pmin(f64x2.pmax(lowXY, highXY), f64x2.pmax(lowZ, highZ));
  const enter = f64x2.extract_lane(f64x2.pmax(enters, f64x2.shuffle(enters, enters, 1, 1)), 0);
  const leave = f64x2.extract_lane(f64x2.pmin(leaves, f64x2.shuffle(leaves, leaves, 1, 1)), 0);
  return select<f64>(enter, Infinity, i32(enter <= leave) & i32(leave >= load<f64>(query, RAY_NEAR)));
}

/** Whether a box that near may hold something that the query wants. */
export function reaches(query: usize, nearness: f64): bool {
  return nearness <= load<f64>(query, RAY_FAR) && nearness < Infinity;
}

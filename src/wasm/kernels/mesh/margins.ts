// How far a box test in single precision must err, so that it never refuses what a triangle test would accept.
import { RAY_ORIGIN } from '../../layouts/ray';
import { TREE_CENTER, TREE_RADIUS } from '../../layouts/tree';

/** Covers the roundings that grow with the way to a box: about thirty of a single. */
export const STRETCH: f64 = 1.000002;

/** A coordinate of the query's origin, measured as the boxes are. */
export function localOrigin(tree: usize, axis: u32): f64 {
  return load<f64>(tree + axis * 8, RAY_ORIGIN) - load<f64>(tree + axis * 8, TREE_CENTER);
}

/** No vertex is farther than this from the query's origin along any axis. */
export function reachOf(tree: usize): f64 {
  const offset = abs(localOrigin(tree, 0)) + abs(localOrigin(tree, 1)) + abs(localOrigin(tree, 2));
  return offset + load<f64>(tree, TREE_RADIUS);
}

/** Covers the rest: four roundings of `coordinate` as a single, thirty of `reach` as a double, and underflow. */
export function padding(coordinate: f64, reach: f64): f64 {
  return abs(coordinate) * 2.4e-7 + (reach * 4e-15 + 2e-38);
}

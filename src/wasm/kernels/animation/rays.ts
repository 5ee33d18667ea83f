// Rays at posed triangles. Corners are posed one at a time and in doubles, so a hit is as exact far from the origin as
// near it, and a vertex has the same bits in every cluster that shares it.
import {
  BOX_BYTES,
  CLUSTER_BOX_COUNT,
  CLUSTER_BYTES,
  CLUSTER_FIRST,
  CLUSTER_SECOND,
  CLUSTER_TRIANGLE_COUNT,
  MATRIX_BYTES,
  PART_MATRICES,
  PART_MORPH_WEIGHTS,
  PART_SHAPE,
  SCRATCH_CORNERS,
  SCRATCH_MAX,
  SCRATCH_MIN,
  SHAPE_INDICES,
  SHAPE_INFLUENCES,
  SHAPE_JOINTS,
  SHAPE_POSITIONS,
  SHAPE_TARGET_COUNT,
  SHAPE_TARGETS,
  SHAPE_WEIGHTS,
  TARGET_BYTES,
  TARGET_OFFSETS,
} from '../../layouts/animation';
import { RAY_DIRECTION, RAY_FAR, RAY_LENGTH, RAY_NEAR, RAY_ORIGIN } from '../../layouts/ray';
import { intersectTriangle, prepareRay } from '../mesh/triangle';
import { loadLower, loadUpper, measureReach, spanCluster, splatFirst, splatSecond } from './boxes';
import { combine } from './matrices';

function poseVertex(part: usize, vertex: u32, out: usize): void {
  const shape = load<usize>(part, PART_SHAPE);
  const position = load<usize>(shape, SHAPE_POSITIONS) + vertex * 12;
  let xy = inline.always(loadUpper(position));
  let z = inline.always(loadLower(position));
  for (let target: u32 = 0; target < load<u32>(shape, SHAPE_TARGET_COUNT); target++) {
    const weight = load<f64>(load<usize>(part, PART_MORPH_WEIGHTS) + target * 8);
    const offsets = load<usize>(load<usize>(shape, SHAPE_TARGETS) + target * TARGET_BYTES, TARGET_OFFSETS);
    if (weight === 0 || !offsets) continue;
    xy = f64x2.add(xy, f64x2.mul(f64x2.splat(weight), inline.always(loadUpper(offsets + vertex * 12))));
    z = f64x2.add(z, f64x2.mul(f64x2.splat(weight), inline.always(loadLower(offsets + vertex * 12))));
  }
  const x = inline.always(splatFirst(xy));
  const y = inline.always(splatSecond(xy));

  const matrices = load<usize>(part, PART_MATRICES);
  const influences = load<u32>(shape, SHAPE_INFLUENCES);
  if (influences === 0) {
    v128.store(out, f64x2.add(inline.always(combine(matrices, x, y, z)), v128.load(matrices, 96)));
    v128.store(out, f64x2.add(inline.always(combine(matrices + 16, x, y, z)), v128.load(matrices, 112)), 16);
    return;
  }
  let upper = f64x2.splat(0);
  let lower = f64x2.splat(0);
  for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
    const weight = f64(load<f32>(load<usize>(shape, SHAPE_WEIGHTS) + at * 4));
    if (weight === 0) continue;
    const m = matrices + u32(load<u16>(load<usize>(shape, SHAPE_JOINTS) + at * 2)) * MATRIX_BYTES;
    const weights = f64x2.splat(weight);
    upper = f64x2.add(upper, f64x2.mul(weights, f64x2.add(inline.always(combine(m, x, y, z)), v128.load(m, 96))));
    lower = f64x2.add(lower, f64x2.mul(weights, f64x2.add(inline.always(combine(m + 16, x, y, z)), v128.load(m, 112))));
  }
  // The fourth lane holds the sum of the weights, which floats leave a little off one: metres, on a planet.
  const sum = inline.always(splatSecond(lower));
  v128.store(out, f64x2.div(upper, sum));
  v128.store(out, f64x2.div(lower, sum), 16);
}

/** The distance at which the ray enters the posed cluster's box, or infinity. */
function enterCluster(part: usize, cluster: usize, ray: usize, scratch: usize): f64 {
  inline.always(spanCluster(cluster, load<usize>(part, PART_MATRICES), scratch));
  const originXY = v128.load(ray, RAY_ORIGIN);
  const directionXY = v128.load(ray, RAY_DIRECTION);
  const low = f64x2.div(f64x2.sub(v128.load(scratch, SCRATCH_MIN), originXY), directionXY);
  const high = f64x2.div(f64x2.sub(v128.load(scratch, SCRATCH_MAX), originXY), directionXY);
  const endsZ = f64x2(load<f64>(scratch, SCRATCH_MIN + 16), load<f64>(scratch, SCRATCH_MAX + 16));
  const originZ = v128.load64_splat(ray, RAY_ORIGIN + 16);
  const z = f64x2.div(f64x2.sub(endsZ, originZ), v128.load64_splat(ray, RAY_DIRECTION + 16));
  const swappedZ = f64x2.shuffle(z, z, 1, 0);
  let enters = f64x2.pmax(f64x2.pmin(low, high), f64x2.pmin(z, swappedZ));
  let leaves = f64x2.pmin(f64x2.pmax(low, high), f64x2.pmax(z, swappedZ));
  enters = f64x2.pmax(enters, inline.always(splatSecond(enters)));
  leaves = f64x2.pmin(leaves, inline.always(splatSecond(leaves)));

  // The margins cover the rounding of these quotients, and of the triangle test's distance.
  const enter = f64x2.extract_lane(enters, 0) * load<f64>(ray, RAY_LENGTH) * (1 - 1e-12);
  const leave = f64x2.extract_lane(leaves, 0) * load<f64>(ray, RAY_LENGTH) * (1 + 1e-12);
  return select<f64>(enter, Infinity, i32(enter <= leave) & i32(leave >= load<f64>(ray, RAY_NEAR)));
}

function reaches(ray: usize, distance: f64): bool {
  return distance <= load<f64>(ray, RAY_FAR) && distance < Infinity;
}

function visitLeaf(part: usize, leaf: usize, mirrors: bool, ray: usize, scratch: usize): bool {
  const indices = load<usize>(load<usize>(part, PART_SHAPE), SHAPE_INDICES);
  const corners = scratch + SCRATCH_CORNERS;
  const second = corners + (mirrors ? 64 : 32);
  const third = corners + (mirrors ? 32 : 64);
  let at = leaf + CLUSTER_BYTES + load<u32>(leaf, CLUSTER_BOX_COUNT) * BOX_BYTES;
  let hit = false;
  for (let left = load<u32>(leaf, CLUSTER_TRIANGLE_COUNT); left > 0; left--, at += 4) {
    const triangle = load<u32>(at);
    for (let corner: u32 = 0; corner < 3; corner++) {
      inline.always(poseVertex(part, load<u32>(indices + triangle * 12 + corner * 4), corners + corner * 32));
    }
    if (intersectTriangle<f64>(ray, corners, second, third, triangle)) hit = true;
  }
  return hit;
}

/** The nearer half comes first, since a hit there often spares the other. */
function visit(part: usize, cluster: usize, mirrors: bool, ray: usize, scratch: usize): bool {
  if (load<u32>(cluster, CLUSTER_TRIANGLE_COUNT) > 0) return visitLeaf(part, cluster, mirrors, ray, scratch);
  const first = cluster - load<u32>(cluster, CLUSTER_FIRST);
  const second = cluster - load<u32>(cluster, CLUSTER_SECOND);
  const a = enterCluster(part, first, ray, scratch);
  const b = enterCluster(part, second, ray, scratch);
  const inOrder = a <= b;
  if (!reaches(ray, select<f64>(a, b, inOrder))) return false;
  const hit = visit(part, select<usize>(first, second, inOrder), mirrors, ray, scratch);
  if (!reaches(ray, select<f64>(b, a, inOrder))) return hit;
  return visit(part, select<usize>(second, first, inOrder), mirrors, ray, scratch) || hit;
}

/**
 * Casts a ray at the tree of clusters under `root`, posing only the leaves that it meets. Gives whether it replaced the
 * ray's hit. With `mirrors`, the last two corners of each triangle change places.
 */
export function raycastClusters(part: usize, root: usize, mirrors: bool, ray: usize, scratch: usize): bool {
  inline.always(measureReach(part, scratch));
  prepareRay(ray);
  return visit(part, root, mirrors, ray, scratch);
}

/** As `raycastClusters`, at every one of `count` triangles whose positions are already posed. */
export function raycastTriangles(positions: usize, indices: usize, count: u32, mirrors: bool, ray: usize): bool {
  prepareRay(ray);
  let hit = false;
  for (let triangle: u32 = 0; triangle < count; triangle++, indices += 12) {
    const a = positions + load<u32>(indices) * 12;
    const b = positions + load<u32>(indices + (mirrors ? 8 : 4)) * 12;
    const c = positions + load<u32>(indices + (mirrors ? 4 : 8)) * 12;
    if (intersectTriangle<f32>(ray, a, b, c, triangle)) hit = true;
  }
  return hit;
}

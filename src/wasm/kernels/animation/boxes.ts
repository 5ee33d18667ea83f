// A blended vertex may lie outside the moved box of each of its joints, but it is a weighted mean of points in those
// boxes, so it never leaves the one box round them all.

import { MATRIX_BYTES } from '../../layouts/animation';
import {
  BOX_BYTES,
  BOX_HALF,
  BOX_JOINT,
  BOX_MIDDLE,
  CLUSTER_BOX_COUNT,
  CLUSTER_BYTES,
  DRAWN_BYTES,
  DRAWN_MATRICES,
  DRAWN_MORPH_WEIGHTS,
  DRAWN_SOURCE,
  SCRATCH_MAX,
  SCRATCH_MIN,
  SCRATCH_REACH,
  SOURCE_HULL,
  SOURCE_TARGET_COUNT,
  SOURCE_TARGETS,
  TARGET_BYTES,
} from '../../layouts/clusters';
import { combine } from './matrices';

/** Writes to the scratch how far the mesh's morph targets may move a vertex. */
export function measureReach(mesh: usize, scratch: usize): void {
  const source = load<usize>(mesh, DRAWN_SOURCE);
  let target = load<usize>(source, SOURCE_TARGETS);
  let weight = load<usize>(mesh, DRAWN_MORPH_WEIGHTS);
  let upper = f64x2.splat(0);
  let lower = f64x2.splat(0);
  for (let left = load<u32>(source, SOURCE_TARGET_COUNT); left > 0; left--, target += TARGET_BYTES, weight += 8) {
    const size = f64x2.abs(v128.load64_splat(weight));
    upper = f64x2.add(upper, f64x2.mul(size, inline.always(loadUpper(target))));
    lower = f64x2.add(lower, f64x2.mul(size, inline.always(loadLower(target))));
  }
  v128.store(scratch, f64x2.mul(upper, f64x2.splat(1 + 1e-9)), SCRATCH_REACH);
  v128.store(scratch, f64x2.mul(lower, f64x2.splat(1 + 1e-9)), SCRATCH_REACH + 16);
}

/** The x and y of three floats, as doubles. */
export function loadUpper(vector: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(vector));
}

/** The z of three floats, twice. */
export function loadLower(vector: usize): v128 {
  return f64x2.splat(load<f32>(vector, 8));
}

export function splatFirst(pair: v128): v128 {
  return f64x2.shuffle(pair, pair, 0, 0);
}

export function splatSecond(pair: v128): v128 {
  return f64x2.shuffle(pair, pair, 1, 1);
}

/** Two rows of half a moved box's size. */
function spread(m: usize, x: v128, y: v128, z: v128): v128 {
  const xy = f64x2.add(f64x2.mul(f64x2.abs(v128.load(m)), x), f64x2.mul(f64x2.abs(v128.load(m, 32)), y));
  return f64x2.add(xy, f64x2.mul(f64x2.abs(v128.load(m, 64)), z));
}

/** Writes to the scratch a box that holds the posed cluster. */
export function spanCluster(cluster: usize, matrices: usize, scratch: usize): void {
  let minUpper = f64x2.splat(Infinity);
  let minLower = minUpper;
  let maxUpper = f64x2.splat(-Infinity);
  let maxLower = maxUpper;
  let box = cluster + CLUSTER_BYTES;
  for (let left = load<u32>(cluster, CLUSTER_BOX_COUNT); left > 0; left--, box += BOX_BYTES) {
    const m = matrices + load<u32>(box, BOX_JOINT) * MATRIX_BYTES;
    const x = v128.load64_splat(box, BOX_MIDDLE);
    const y = v128.load64_splat(box, BOX_MIDDLE + 8);
    const z = v128.load64_splat(box, BOX_MIDDLE + 16);
    const middleUpper = f64x2.add(inline.always(combine(m, x, y, z)), v128.load(m, 96));
    const middleLower = f64x2.add(inline.always(combine(m + 16, x, y, z)), v128.load(m, 112));

    const halfX = f64x2.add(v128.load64_splat(box, BOX_HALF), v128.load64_splat(scratch, SCRATCH_REACH));
    const halfY = f64x2.add(v128.load64_splat(box, BOX_HALF + 8), v128.load64_splat(scratch, SCRATCH_REACH + 8));
    const halfZ = f64x2.add(v128.load64_splat(box, BOX_HALF + 16), v128.load64_splat(scratch, SCRATCH_REACH + 16));
    const halfUpper = inline.always(spread(m, halfX, halfY, halfZ));
    const halfLower = inline.always(spread(m + 16, halfX, halfY, halfZ));
    minUpper = f64x2.pmin(minUpper, f64x2.sub(middleUpper, halfUpper));
    minLower = f64x2.pmin(minLower, f64x2.sub(middleLower, halfLower));
    maxUpper = f64x2.pmax(maxUpper, f64x2.add(middleUpper, halfUpper));
    maxLower = f64x2.pmax(maxLower, f64x2.add(middleLower, halfLower));
  }
  // A share of each side's own size, for rounding far from the origin. An empty box stays empty.
  const less = f64x2.splat(1 - 1e-14);
  const more = f64x2.splat(1 + 1e-14);
  v128.store(scratch, f64x2.pmin(f64x2.mul(minUpper, less), f64x2.mul(minUpper, more)), SCRATCH_MIN);
  v128.store(scratch, f64x2.pmin(f64x2.mul(minLower, less), f64x2.mul(minLower, more)), SCRATCH_MIN + 16);
  v128.store(scratch, f64x2.pmax(f64x2.mul(maxUpper, less), f64x2.mul(maxUpper, more)), SCRATCH_MAX);
  v128.store(scratch, f64x2.pmax(f64x2.mul(maxLower, less), f64x2.mul(maxLower, more)), SCRATCH_MAX + 16);
}

function storeBox(out: usize, minUpper: v128, minLower: v128, maxUpper: v128, maxLower: v128): void {
  v128.store(out, minUpper);
  v128.store64_lane(out, minLower, 0, 16);
  v128.store(out, maxUpper, 24);
  v128.store64_lane(out, maxLower, 0, 40);
}

/** Writes for each mesh the two corners of a box that holds it under linear skinning, and last the box round them all. */
export function spanMeshes(meshes: usize, count: u32, scratch: usize, out: usize): void {
  let minUpper = f64x2.splat(Infinity);
  let minLower = minUpper;
  let maxUpper = f64x2.splat(-Infinity);
  let maxLower = maxUpper;
  for (; count > 0; count--, meshes += DRAWN_BYTES, out += 48) {
    inline.always(measureReach(meshes, scratch));
    inline.always(
      spanCluster(
        load<usize>(load<usize>(meshes, DRAWN_SOURCE), SOURCE_HULL),
        load<usize>(meshes, DRAWN_MATRICES),
        scratch,
      ),
    );
    const lowUpper = v128.load(scratch, SCRATCH_MIN);
    const lowLower = v128.load(scratch, SCRATCH_MIN + 16);
    const highUpper = v128.load(scratch, SCRATCH_MAX);
    const highLower = v128.load(scratch, SCRATCH_MAX + 16);
    inline.always(storeBox(out, lowUpper, lowLower, highUpper, highLower));
    minUpper = f64x2.pmin(minUpper, lowUpper);
    minLower = f64x2.pmin(minLower, lowLower);
    maxUpper = f64x2.pmax(maxUpper, highUpper);
    maxLower = f64x2.pmax(maxLower, highLower);
  }
  storeBox(out, minUpper, minLower, maxUpper, maxLower);
}

// Any query against a tree, which may be placed by any affine matrix. The boxes are carried into the world, and not the
// query into the tree: that needs no inverse, and leaves a sphere round.
import {
  CORNER_BYTES,
  EVERY_RAY,
  PROBE_MAX,
  PROBE_MIN,
  PROBE_MOVES,
  PROBE_SLOPES,
  QUERY_CORNERS,
  QUERY_KIND,
  QUERY_PLACEMENT,
  QUERY_SWAPPED,
} from '../../layouts/query';
import { RAY_FAR, RAY_NEAR } from '../../layouts/ray';
import {
  LEAF,
  LEAF_COUNT,
  NODE_AXIS,
  NODE_MAX,
  TREE_CENTER,
  TREE_DOUBLES,
  TREE_LANES,
  TREE_NODES,
  TREE_QUERY,
  TREE_RADIUS,
  TREE_STACK,
  TREE_VERTICES,
  TRIANGLE_BYTES,
  TRIANGLE_NUMBER,
} from '../../layouts/tree';
import { least } from '../../portable/numbers.js';
import { nearnessOfBox, reaches } from './probe';
import { prepareQuery, testTriangle } from './query';
import { ENTRY_BYTES, pushChildren, pushInAnyOrder } from './stack';

// The probe's corners, widened, and measured from where the tree's centre stands: three doubles each.
const LOW = TREE_QUERY;
const HIGH = TREE_QUERY + 24;

/** Tests every triangle that the query may keep. If it is `placed`, the record has the tree's matrix. */
export function searchTree(tree: usize, query: usize, placed: bool): void {
  prepareQuery(query);
  measureProbe(tree, query, placed);
  const nodes = load<usize>(tree, TREE_NODES);
  const bottom = tree + TREE_STACK;
  const keepsAll = load<i32>(query, QUERY_KIND) >= EVERY_RAY;
  let top = bottom;
  let limit = inline.always(limitOf(query));
  let child: u32 = 0;
  while (true) {
    if (child & LEAF) {
      let triangle = nodes + (child & -TRIANGLE_BYTES);
      for (let left = child & LEAF_COUNT; left > 0; left--, triangle += TRIANGLE_BYTES) {
        if (!placed && !inline.always(reaches(query, inline.always(nearnessOfTriangle(tree, query, triangle)))))
          continue;
        inline.always(visitTriangle(tree, query, triangle, placed));
      }
      limit = inline.always(limitOf(query));
    } else {
      const node = nodes + child;
      const first = f32x4.demote_f64x2_zero(inline.always(nearnessOfTwo(tree, query, node, placed)));
      const last = f32x4.demote_f64x2_zero(inline.always(nearnessOfTwo(tree, query, node + 8, placed)));
      const nearness = v128.shuffle<f64>(first, last, 0, 2);
      // Rounding keeps the order of two numbers, so singles can be compared with no margin.
      const mask = i32x4.bitmask(f32x4.le(nearness, f32x4.splat(limit)));
      top = keepsAll
        ? inline.always(pushInAnyOrder(top, node, mask))
        : inline.always(pushChildren(top, node, mask, nearness, tree + TREE_LANES));
    }
    do {
      if (top === bottom) return;
      top -= ENTRY_BYTES;
    } while (load<f32>(top, 4) > limit);
    child = load<u32>(top);
  }
}

function limitOf(query: usize): f32 {
  const far = load<f64>(query, RAY_FAR);
  return f32(load<u32>(query, PROBE_MOVES) ? far : far * far);
}

function measureProbe(tree: usize, query: usize, placed: bool): void {
  const matrix = query + QUERY_PLACEMENT;
  let stretch: f64 = 1;
  let remoteness: f64 = 0;
  if (placed) {
    stretch = 0;
    for (let at = matrix; at < matrix + 96; at += 32) {
      stretch += abs(load<f64>(at)) + abs(load<f64>(at, 8)) + abs(load<f64>(at, 16));
    }
  }
  for (let at: usize = 0; at < 24; at += 8) {
    const low = abs(load<f64>(query + at, PROBE_MIN));
    const high = abs(load<f64>(query + at, PROBE_MAX));
    remoteness += stretch * abs(load<f64>(tree + at, TREE_CENTER)) + least(low, high);
    if (placed) remoteness += abs(load<f64>(matrix + at, 96));
  }
  // It covers the rounding of the boxes to singles, and all that the tests of a triangle allow for.
  const margin = (1.2e-7 * load<f64>(tree, TREE_RADIUS) + 2e-45) * stretch + 4e-14 * remoteness;
  for (let at: usize = 0; at < 24; at += 8) {
    const x = load<f64>(tree, TREE_CENTER);
    const y = load<f64>(tree, TREE_CENTER + 8);
    const z = load<f64>(tree, TREE_CENTER + 16);
    const center = placed ? placeRow(matrix + at, x, y, z) : load<f64>(tree + at, TREE_CENTER);
    store<f64>(tree + at, load<f64>(query + at, PROBE_MIN) - center - margin, LOW);
    store<f64>(tree + at, load<f64>(query + at, PROBE_MAX) - center + margin, HIGH);
  }
}

function placeRow(row: usize, x: f64, y: f64, z: f64): f64 {
  return load<f64>(row) * x + load<f64>(row, 32) * y + load<f64>(row, 64) * z + load<f64>(row, 96);
}

function sidesOfTwo(sides: usize): v128 {
  return f64x2.promote_low_f32x4(v128.load64_zero(sides));
}

/** One row of the placement, applied to two boxes: their least coordinate, or with the corners swapped their greatest. */
function leastOfRow(row: usize, lanes: usize, near: usize): v128 {
  const x = f64x2.mul(v128.load64_splat(row), sidesOfTwo(lanes + (near ^ (usize(load<u8>(row, 7) >> 7) * NODE_MAX))));
  const y = f64x2.mul(
    v128.load64_splat(row, 32),
    sidesOfTwo(lanes + NODE_AXIS + (near ^ (usize(load<u8>(row, 39) >> 7) * NODE_MAX))),
  );
  const z = f64x2.mul(
    v128.load64_splat(row, 64),
    sidesOfTwo(lanes + 2 * NODE_AXIS + (near ^ (usize(load<u8>(row, 71) >> 7) * NODE_MAX))),
  );
  return f64x2.add(f64x2.add(x, y), z);
}

/** From the probe's far side to one side of two boxes, along an axis of the world. */
function offsetOfTwo(tree: usize, query: usize, lanes: usize, placed: bool, axis: u32, side: usize): v128 {
  const sides = placed
    ? leastOfRow(query + QUERY_PLACEMENT + axis * 8, lanes, side)
    : inline.always(sidesOfTwo(lanes + axis * NODE_AXIS + side));
  return f64x2.sub(sides, v128.load64_splat(tree + axis * 8 + (side ? LOW : HIGH)));
}

/** How far a probe moves to meet two boxes, or NaN if it never does. For one that stays, the gaps squared. */
function nearnessOfTwo(tree: usize, query: usize, lanes: usize, placed: bool): v128 {
  let lowX = inline.always(offsetOfTwo(tree, query, lanes, placed, 0, 0));
  let lowY = inline.always(offsetOfTwo(tree, query, lanes, placed, 1, 0));
  let lowZ = inline.always(offsetOfTwo(tree, query, lanes, placed, 2, 0));
  let highX = inline.always(offsetOfTwo(tree, query, lanes, placed, 0, NODE_MAX));
  let highY = inline.always(offsetOfTwo(tree, query, lanes, placed, 1, NODE_MAX));
  let highZ = inline.always(offsetOfTwo(tree, query, lanes, placed, 2, NODE_MAX));
  if (!load<u32>(query, PROBE_MOVES)) {
    const x = f64x2.pmax(f64x2.splat(0), f64x2.pmax(lowX, f64x2.neg(highX)));
    const y = f64x2.pmax(f64x2.splat(0), f64x2.pmax(lowY, f64x2.neg(highY)));
    const z = f64x2.pmax(f64x2.splat(0), f64x2.pmax(lowZ, f64x2.neg(highZ)));
    return f64x2.add(f64x2.add(f64x2.mul(x, x), f64x2.mul(y, y)), f64x2.mul(z, z));
  }
  lowX = f64x2.mul(lowX, v128.load64_splat(query, PROBE_SLOPES));
  highX = f64x2.mul(highX, v128.load64_splat(query, PROBE_SLOPES));
  lowY = f64x2.mul(lowY, v128.load64_splat(query, PROBE_SLOPES + 8));
  highY = f64x2.mul(highY, v128.load64_splat(query, PROBE_SLOPES + 8));
  lowZ = f64x2.mul(lowZ, v128.load64_splat(query, PROBE_SLOPES + 16));
  highZ = f64x2.mul(highZ, v128.load64_splat(query, PROBE_SLOPES + 16));
  // pmax ignores a NaN in its second place, which only a probe at the very edge of its margin gives.
  let enter = f64x2.pmax(v128.load64_splat(query, RAY_NEAR), f64x2.pmin(lowX, highX));
  enter = f64x2.pmax(f64x2.pmax(enter, f64x2.pmin(lowY, highY)), f64x2.pmin(lowZ, highZ));
  const leave = f64x2.pmin(f64x2.pmin(f64x2.pmax(lowX, highX), f64x2.pmax(lowY, highY)), f64x2.pmax(lowZ, highZ));
  return v128.or(f64x2.abs(enter), f64x2.gt(enter, leave));
}

/** A leaf's box is much larger than those of its triangles, and these are far quicker to test than the triangles. */
function nearnessOfTriangle(tree: usize, query: usize, triangle: usize): f64 {
  const vertices = load<usize>(tree, TREE_VERTICES);
  const a = v128.load(vertices + load<u32>(triangle));
  const b = v128.load(vertices + load<u32>(triangle, 4));
  const c = v128.load(vertices + load<u32>(triangle, 8));
  const low = f32x4.pmin(a, f32x4.pmin(b, c));
  const high = f32x4.pmax(a, f32x4.pmax(b, c));
  const lowXY = f64x2.sub(f64x2.promote_low_f32x4(low), v128.load(tree, HIGH));
  const highXY = f64x2.sub(f64x2.promote_low_f32x4(high), v128.load(tree, LOW));
  const lowZ = f64x2.sub(f64x2.splat(f32x4.extract_lane(low, 2)), v128.load64_splat(tree, HIGH + 16));
  const highZ = f64x2.sub(f64x2.splat(f32x4.extract_lane(high, 2)), v128.load64_splat(tree, LOW + 16));
  return inline.always(nearnessOfBox(query, lowXY, highXY, lowZ, highZ));
}

function visitTriangle(tree: usize, query: usize, triangle: usize, placed: bool): void {
  const swap = load<u32>(query, QUERY_SWAPPED) * CORNER_BYTES;
  const corners = query + QUERY_CORNERS;
  inline.always(placeCorner(tree, query, load<u32>(triangle), placed, corners));
  inline.always(placeCorner(tree, query, load<u32>(triangle, 4), placed, corners + CORNER_BYTES + swap));
  inline.always(placeCorner(tree, query, load<u32>(triangle, 8), placed, corners + 2 * CORNER_BYTES - swap));
  testTriangle(query, load<u32>(triangle, TRIANGLE_NUMBER));
}

function placeCorner(tree: usize, query: usize, offset: u32, placed: bool, out: usize): void {
  const doubles = load<usize>(tree, TREE_DOUBLES);
  const singles = load<usize>(tree, TREE_VERTICES) + offset;
  const x = doubles ? load<f64>(doubles + offset * 2) : f64(load<f32>(singles));
  const y = doubles ? load<f64>(doubles + offset * 2, 8) : f64(load<f32>(singles, 4));
  const z = doubles ? load<f64>(doubles + offset * 2, 16) : f64(load<f32>(singles, 8));
  store<f64>(out, placed ? placeRow(query + QUERY_PLACEMENT, x, y, z) : x);
  store<f64>(out, placed ? placeRow(query + QUERY_PLACEMENT + 8, x, y, z) : y, 8);
  store<f64>(out, placed ? placeRow(query + QUERY_PLACEMENT + 16, x, y, z) : z, 16);
}

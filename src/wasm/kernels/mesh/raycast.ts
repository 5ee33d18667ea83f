// Boxes are tested in single precision and triangles in double, so each box test errs toward a hit, by more than any
// rounding in either: the origin is widened into a small box, and the way out of each box is lengthened.
import { RAY_DIRECTION, RAY_FAR, RAY_LENGTH, RAY_NEAR, VIEW_AXES, VIEW_DIRECTION } from '../../layouts/ray';
import {
  LEAF,
  LEAF_COUNT,
  NODE_AXIS,
  NODE_CHILDREN,
  NODE_MAX,
  TREE_DOUBLES,
  TREE_LANES,
  TREE_NODES,
  TREE_QUERY,
  TREE_RADIUS,
  TREE_SINK,
  TREE_STACK,
  TREE_VERTICES,
  TRIANGLE_BYTES,
  TRIANGLE_NUMBER,
} from '../../layouts/tree';
import { localOrigin, padding, reachOf, STRETCH } from './margins';
import { ENTRY_BYTES, pushChildren, pushFarther } from './stack';
import { intersectTriangle, prepareRay } from './triangle';

// An axis's vectors: the two sides of the widened origin, and the steps that one unit takes.
const LEAD = 0;
const TRAIL = 16;
const SLOPE = 32;
const AXIS_BYTES = 48;

/** Finds the nearest hit of the ray in the tree's record. */
export function raycast(tree: usize): void {
  const doubles = load<usize>(tree, TREE_DOUBLES);
  if (doubles) traverse<f64>(tree, doubles);
  else traverse<f32>(tree, load<usize>(tree, TREE_VERTICES));
}

function traverse<T>(tree: usize, vertices: usize): void {
  inline.always(prepareRay(tree));
  // The boxes see a direction whose longest part is 1, and an origin that has been moved up to the mesh.
  const longest = load<f64>(tree, VIEW_DIRECTION + 16);
  const unit = abs(longest);
  const stepsPerLength = unit / load<f64>(tree, RAY_LENGTH);
  const reach = inline.always(reachOf(tree));
  const ahead = -localOrigin(tree, load<u32>(tree, VIEW_AXES + 8)) * copysign<f64>(1, longest);
  const skipped = max(load<f64>(tree, RAY_NEAR) * stepsPerLength, ahead - load<f64>(tree, TREE_RADIUS) * STRETCH);
  const slack = padding(0, reach);

  const sideX = inline.always(prepareAxis(tree, 0, skipped / unit, unit, reach));
  const sideY = inline.always(prepareAxis(tree, 1, skipped / unit, unit, reach));
  const sideZ = inline.always(prepareAxis(tree, 2, skipped / unit, unit, reach));

  const nodes = load<usize>(tree, TREE_NODES);
  const bottom = tree + TREE_STACK;
  let top = bottom;
  let limit = f32((load<f64>(tree, RAY_FAR) * stepsPerLength - skipped + slack) * STRETCH);
  let child: u32 = 0;
  while (true) {
    if (child & LEAF) {
      let triangle = nodes + (child & -TRIANGLE_BYTES);
      for (let left = child & LEAF_COUNT; left > 0; left--, triangle += TRIANGLE_BYTES) {
        const a = vertices + load<u32>(triangle) * (sizeof<T>() / 4);
        const b = vertices + load<u32>(triangle, 4) * (sizeof<T>() / 4);
        const c = vertices + load<u32>(triangle, 8) * (sizeof<T>() / 4);
        if (inline.always(intersectTriangle<T>(tree, a, b, c, load<u32>(triangle, TRIANGLE_NUMBER)))) {
          limit = f32((load<f64>(tree, RAY_FAR) * stepsPerLength - skipped + slack) * STRETCH);
        }
      }
    } else {
      const node = nodes + child;
      // WebAssembly has no prefetch: reading the lines after a node brings in its triangles while its boxes are tested.
      store<u32>(tree, load<u32>(node, 128) ^ load<u32>(node, 192) ^ load<u32>(node, 256), TREE_SINK);
      // A ray that lies in a box's face gives 0·∞. pmin and pmax ignore a NaN in their second place.
      let enter = f32x4.pmax(f32x4.splat(0), inline.always(steps(node + sideX, tree, 0, LEAD)));
      enter = f32x4.pmax(enter, inline.always(steps(node + sideY, tree, 1, LEAD)));
      enter = f32x4.pmax(enter, inline.always(steps(node + sideZ, tree, 2, LEAD)));
      let leave = f32x4.pmin(f32x4.splat(limit), inline.always(steps(node + (sideX ^ NODE_MAX), tree, 0, TRAIL)));
      leave = f32x4.pmin(leave, inline.always(steps(node + (sideY ^ NODE_MAX), tree, 1, TRAIL)));
      leave = f32x4.pmin(leave, inline.always(steps(node + (sideZ ^ NODE_MAX), tree, 2, TRAIL)));
      const mask = i32x4.bitmask(f32x4.le(enter, f32x4.mul(leave, f32x4.splat(f32(STRETCH)))));
      const others = mask & (mask - 1);
      if (others & (others - 1)) {
        top = inline.always(pushChildren(top, node, mask, enter, tree + TREE_LANES));
      } else if (others) {
        child = inline.always(pushFarther(top, node, ctz(mask), ctz(others), enter, tree + TREE_LANES));
        top += ENTRY_BYTES;
        continue;
      } else if (mask) {
        child = load<u32>(node + ctz(mask) * 4, NODE_CHILDREN);
        continue;
      }
    }
    do {
      if (top === bottom) return;
      top -= ENTRY_BYTES;
    } while (load<f32>(top, 4) > limit);
    child = load<u32>(top);
  }
}

/**
 * Writes an axis's vectors, and gives the offset in a node of the side that the ray meets first. They go through memory
 * because V8 would otherwise sink their divisions into the loop.
 */
function prepareAxis(tree: usize, axis: u32, skipped: f64, unit: f64, reach: f64): usize {
  const direction = load<f64>(tree + axis * 8, RAY_DIRECTION);
  const start = localOrigin(tree, axis) + skipped * direction;
  const pad = copysign(padding(start, reach), direction);
  const vectors = tree + TREE_QUERY + axis * AXIS_BYTES;
  v128.store(vectors, f32x4.splat(f32(start + pad)), LEAD);
  v128.store(vectors, f32x4.splat(f32(start - pad)), TRAIL);
  v128.store(vectors, f32x4.splat(f32(unit / direction)), SLOPE);
  // By the sign bit, as the slope of −0 goes.
  return usize(axis) * NODE_AXIS + usize(reinterpret<u64>(direction) >> 63) * NODE_MAX;
}

function steps(side: usize, tree: usize, axis: u32, start: u32): v128 {
  const vectors = tree + axis * AXIS_BYTES;
  const gaps = f32x4.sub(v128.load(side), v128.load(vectors + start, TREE_QUERY));
  return f32x4.mul(gaps, v128.load(vectors, TREE_QUERY + SLOPE));
}

// Boxes are tested in single precision and triangles in double, so each box test errs toward a hit, by more than any
// rounding in either: the origin is widened into a small box, and the way out of each box is lengthened.
import { RAY_DIRECTION, RAY_FAR, RAY_LENGTH, RAY_NEAR, VIEW_AXES, VIEW_DIRECTION } from '../../twins/mesh/ray-layout';
import {
  LEAF,
  LEAF_COUNT,
  NODE_AXIS,
  NODE_CHILDREN,
  NODE_MAX,
  TREE_DOUBLES,
  TREE_LANES,
  TREE_NODES,
  TREE_RADIUS,
  TREE_STACK,
  TREE_TRIANGLES,
  TREE_VERTICES,
  TRIANGLE_BYTES,
  TRIANGLE_NUMBER,
} from '../../twins/mesh/tree-layout';
import { localOrigin, padding, reachOf, STRETCH } from './margins';
import { ENTRY_BYTES, pushChildren } from './stack';
import { intersectTriangle, prepareRay } from './triangle';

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

  const dx = load<f64>(tree, RAY_DIRECTION);
  const dy = load<f64>(tree, RAY_DIRECTION + 8);
  const dz = load<f64>(tree, RAY_DIRECTION + 16);
  const x = localOrigin(tree, 0) + (skipped / unit) * dx;
  const y = localOrigin(tree, 1) + (skipped / unit) * dy;
  const z = localOrigin(tree, 2) + (skipped / unit) * dz;
  const padX = copysign(padding(x, reach), dx);
  const padY = copysign(padding(y, reach), dy);
  const padZ = copysign(padding(z, reach), dz);
  const leadX = f32x4.splat(f32(x + padX));
  const leadY = f32x4.splat(f32(y + padY));
  const leadZ = f32x4.splat(f32(z + padZ));
  const trailX = f32x4.splat(f32(x - padX));
  const trailY = f32x4.splat(f32(y - padY));
  const trailZ = f32x4.splat(f32(z - padZ));
  const slopeX = f32x4.splat(f32(unit / dx));
  const slopeY = f32x4.splat(f32(unit / dy));
  const slopeZ = f32x4.splat(f32(unit / dz));
  const sideX = entrySide(dx);
  const sideY = entrySide(dy) + NODE_AXIS;
  const sideZ = entrySide(dz) + 2 * NODE_AXIS;

  const nodes = load<usize>(tree, TREE_NODES);
  const bottom = tree + TREE_STACK;
  let top = bottom;
  let limit = f32((load<f64>(tree, RAY_FAR) * stepsPerLength - skipped + slack) * STRETCH);
  let child: u32 = 0;
  while (true) {
    if (child & LEAF) {
      let triangle = load<usize>(tree, TREE_TRIANGLES) + (child & -TRIANGLE_BYTES);
      for (let left = child & LEAF_COUNT; left > 0; left--, triangle += TRIANGLE_BYTES) {
        const a = vertices + load<u32>(triangle) * (sizeof<T>() / 4);
        const b = vertices + load<u32>(triangle, 4) * (sizeof<T>() / 4);
        const c = vertices + load<u32>(triangle, 8) * (sizeof<T>() / 4);
        if (inline.always(intersectTriangle<T>(tree, a, b, c, load<u32>(triangle, TRIANGLE_NUMBER)))) {
          limit = f32((load<f64>(tree, RAY_FAR) * stepsPerLength - skipped + slack) * STRETCH);
        }
      }
    } else {
      // A ray that lies in a box's face gives 0·∞. pmin and pmax ignore a NaN in their second place.
      const node = nodes + child;
      let enter = f32x4.pmax(f32x4.splat(0), steps(node + sideX, leadX, slopeX));
      enter = f32x4.pmax(enter, steps(node + sideY, leadY, slopeY));
      enter = f32x4.pmax(enter, steps(node + sideZ, leadZ, slopeZ));
      let leave = f32x4.pmin(f32x4.splat(limit), steps(node + (sideX ^ NODE_MAX), trailX, slopeX));
      leave = f32x4.pmin(leave, steps(node + (sideY ^ NODE_MAX), trailY, slopeY));
      leave = f32x4.pmin(leave, steps(node + (sideZ ^ NODE_MAX), trailZ, slopeZ));
      const mask = i32x4.bitmask(f32x4.le(enter, f32x4.mul(leave, f32x4.splat(f32(STRETCH)))));
      if (mask !== 0) {
        if ((mask & (mask - 1)) === 0) {
          child = load<u32>(node + (ctz(mask) << 2), NODE_CHILDREN);
          continue;
        }
        top = inline.always(pushChildren(top, node, mask, enter, tree + TREE_LANES));
      }
    }
    do {
      if (top === bottom) return;
      top -= ENTRY_BYTES;
    } while (load<f32>(top, 4) > limit);
    child = load<u32>(top);
  }
}

/** Which side of a box a ray meets first. It goes by the sign bit, as the slope of −0 does. */
function entrySide(direction: f64): usize {
  return usize(reinterpret<u64>(direction) >> 63) * NODE_MAX;
}

function steps(side: usize, origin: v128, slope: v128): v128 {
  return f32x4.mul(f32x4.sub(v128.load(side), origin), slope);
}

import { HIT_TRIANGLE, RAY_FAR, RAY_ORIGIN } from '../../layouts/ray';
import {
  LEAF,
  LEAF_COUNT,
  NODE_AXIS,
  NODE_MAX,
  TREE_DOUBLES,
  TREE_LANES,
  TREE_NODES,
  TREE_STACK,
  TREE_VERTICES,
  TRIANGLE_BYTES,
  TRIANGLE_NUMBER,
} from '../../layouts/tree';
import { dot, share } from '../../portable/numbers.js';
import { localOrigin, padding, reachOf, STRETCH } from './margins';
import { ENTRY_BYTES, pushChildren } from './stack';
import { describeHit } from './triangle';

/** Finds the point of the mesh that is nearest the origin in the tree's record, and no farther than its `far`. */
export function closestPoint(tree: usize): void {
  const doubles = load<usize>(tree, TREE_DOUBLES);
  if (doubles) search<f64>(tree, doubles);
  else search<f32>(tree, load<usize>(tree, TREE_VERTICES));
}

function search<T>(tree: usize, vertices: usize): void {
  // Gaps are squared as parts of the reach, so that none overflows.
  const reach = reachOf(tree);
  const unit = f32(1 / (reach + 1e-37));
  const units = f32x4.splat(unit);
  const lowX = edgeOfPoint(tree, 0, reach, -1);
  const lowY = edgeOfPoint(tree, 1, reach, -1);
  const lowZ = edgeOfPoint(tree, 2, reach, -1);
  const highX = edgeOfPoint(tree, 0, reach, 1);
  const highY = edgeOfPoint(tree, 1, reach, 1);
  const highZ = edgeOfPoint(tree, 2, reach, 1);

  const bottom = tree + TREE_STACK;
  let top = bottom;
  let limit = squaredLimit(tree, unit);
  let child: u32 = 0;
  while (true) {
    if (child & LEAF) {
      let triangle = load<usize>(tree, TREE_NODES) + (child & -TRIANGLE_BYTES);
      for (let left = child & LEAF_COUNT; left > 0; left--, triangle += TRIANGLE_BYTES) {
        const a = vertices + load<u32>(triangle) * (sizeof<T>() / 4);
        const b = vertices + load<u32>(triangle, 4) * (sizeof<T>() / 4);
        const c = vertices + load<u32>(triangle, 8) * (sizeof<T>() / 4);
        approachTriangle<T>(tree, a, b, c, load<u32>(triangle, TRIANGLE_NUMBER));
      }
      limit = squaredLimit(tree, unit);
    } else {
      const node = load<usize>(tree, TREE_NODES) + child;
      const x = inline.always(squaredGaps(node, lowX, highX, units));
      const y = inline.always(squaredGaps(node + NODE_AXIS, lowY, highY, units));
      const z = inline.always(squaredGaps(node + 2 * NODE_AXIS, lowZ, highZ, units));
      const gaps = f32x4.add(f32x4.add(x, y), z);
      const mask = i32x4.bitmask(f32x4.le(gaps, f32x4.splat(limit)));
      top = inline.always(pushChildren(top, node, mask, gaps, tree + TREE_LANES));
    }
    do {
      if (top === bottom) return;
      top -= ENTRY_BYTES;
    } while (load<f32>(top, 4) > limit);
    child = load<u32>(top);
  }
}

/** One side of the small box that stands for the point. It is kept within the range of a single. */
function edgeOfPoint(tree: usize, axis: u32, reach: f64, side: f64): v128 {
  const coordinate = localOrigin(tree, axis);
  return f32x4.splat(f32(min(max(coordinate + side * padding(coordinate, reach), -1e38), 1e38)));
}

function squaredGaps(sides: usize, low: v128, high: v128, units: v128): v128 {
  const outside = f32x4.pmax(f32x4.sub(v128.load(sides), high), f32x4.sub(low, v128.load(sides, NODE_MAX)));
  const gaps = f32x4.mul(f32x4.pmax(f32x4.splat(0), outside), units);
  return f32x4.mul(gaps, gaps);
}

function squaredLimit(tree: usize, unit: f32): f32 {
  const far = min(load<f64>(tree, RAY_FAR), 1e300) * unit * STRETCH;
  return f32(far * far + 1e-37);
}

/** As `intersectTriangle`, for the nearest point. A triangle with no area is its edges. */
export function approachTriangle<T>(record: usize, a: usize, b: usize, c: usize, triangle: u32): void {
  const ax = f64(load<T>(a));
  const ay = f64(load<T>(a, sizeof<T>()));
  const az = f64(load<T>(a, 2 * sizeof<T>()));
  const bx = f64(load<T>(b)) - ax;
  const by = f64(load<T>(b, sizeof<T>())) - ay;
  const bz = f64(load<T>(b, 2 * sizeof<T>())) - az;
  const cx = f64(load<T>(c)) - ax;
  const cy = f64(load<T>(c, sizeof<T>())) - ay;
  const cz = f64(load<T>(c, 2 * sizeof<T>())) - az;
  const px = load<f64>(record, RAY_ORIGIN) - ax;
  const py = load<f64>(record, RAY_ORIGIN + 8) - ay;
  const pz = load<f64>(record, RAY_ORIGIN + 16) - az;

  const nx = by * cz - bz * cy;
  const ny = bz * cx - bx * cz;
  const nz = bx * cy - by * cx;
  const nn = dot(nx, ny, nz, nx, ny, nz);
  const bb = dot(bx, by, bz, bx, by, bz);
  const cc = dot(cx, cy, cz, cx, cy, cz);
  const faceV = dot(py * cz - pz * cy, pz * cx - px * cz, px * cy - py * cx, nx, ny, nz) / nn;
  const faceW = dot(by * pz - bz * py, bz * px - bx * pz, bx * py - by * px, nx, ny, nz) / nn;
  const inside = faceV >= 0 && faceW >= 0 && faceV + faceW <= 1;

  // The candidates are the face, then the three edges. The face's weights can be trusted unless it is a sliver.
  let best: f64 = Infinity;
  let bestV: f64 = 0;
  let bestW: f64 = 0;
  const last = inside && nn > 1e-12 * bb * cc ? 0 : 3;
  for (let candidate = inside ? 0 : 1; candidate <= last; candidate++) {
    let v = faceV;
    let w = faceW;
    if (candidate === 1) {
      v = share(dot(px, py, pz, bx, by, bz), bb);
      w = 0;
    } else if (candidate === 2) {
      v = 0;
      w = share(dot(px, py, pz, cx, cy, cz), cc);
    } else if (candidate === 3) {
      const ex = cx - bx;
      const ey = cy - by;
      const ez = cz - bz;
      w = share(dot(px - bx, py - by, pz - bz, ex, ey, ez), dot(ex, ey, ez, ex, ey, ez));
      v = 1 - w;
    }
    const x = px - (v * bx + w * cx);
    const y = py - (v * by + w * cy);
    const z = pz - (v * bz + w * cz);
    if (dot(x, y, z, x, y, z) < best) {
      best = dot(x, y, z, x, y, z);
      bestV = v;
      bestW = w;
    }
  }

  const distance = sqrt(best);
  const far = load<f64>(record, RAY_FAR);
  if (distance > far || (distance === far && triangle >= load<u32>(record, HIT_TRIANGLE))) return;
  store<f64>(record, distance, RAY_FAR);
  store<u32>(record, triangle, HIT_TRIANGLE);
  describeHit<T>(record, a, b, c, abs(1 - bestV - bestW), abs(bestV), abs(bestW));
}

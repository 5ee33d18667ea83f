import { vec3 } from '../../../math/index.js';
import type { Vec3 } from '../../../types/index.js';
import { HIT_TRIANGLE, RAY_FAR, RAY_ORIGIN } from '../../layouts/ray.js';
import { NODE_AXIS, NODE_MAX } from '../../layouts/tree.js';
import type { KernelMemory } from '../../memory.js';
import { describeHit } from './triangle.js';
import { localQuery, walk } from './walk.js';

export function closestPoint(memory: KernelMemory, tree: number): void {
  const { float32 } = memory;
  const { origin, margin } = localQuery(memory, tree);
  const gap = (box: number) => {
    let squared = 0;
    for (let axis = 0; axis < 3; axis++) {
      const least = float32[(box + axis * NODE_AXIS) >>> 2];
      const greatest = float32[(box + axis * NODE_AXIS + NODE_MAX) >>> 2];
      const outside = Math.max(0, least - margin(least) - origin[axis], origin[axis] - greatest - margin(greatest));
      squared += outside * outside;
    }
    return Math.sqrt(squared);
  };
  walk(memory, tree, tree, gap, approachTriangle);
}

export function approachTriangle(
  memory: KernelMemory,
  record: number,
  positions: ArrayLike<number>,
  a: number,
  b: number,
  c: number,
  triangle: number,
): void {
  const { float64, uint32 } = memory;
  const corner = vec3.load(positions, a);
  const toB = vec3.subtract(vec3.load(positions, b), corner);
  const toC = vec3.subtract(vec3.load(positions, c), corner);
  const toPoint = vec3.subtract(vec3.load(float64, (record + RAY_ORIGIN) >>> 3), corner);
  const normal = vec3.cross(toB, toC);
  const squaredNormal = vec3.lengthSquared(normal);
  const faceV = vec3.dot(vec3.cross(toPoint, toC), normal) / squaredNormal;
  const faceW = vec3.dot(vec3.cross(toB, toPoint), normal) / squaredNormal;
  const inside = faceV >= 0 && faceW >= 0 && faceV + faceW <= 1;

  const candidates = inside ? [[faceV, faceW]] : [];
  if (!inside || squaredNormal <= 1e-12 * vec3.lengthSquared(toB) * vec3.lengthSquared(toC)) {
    const across = share(vec3.subtract(toPoint, toB), vec3.subtract(toC, toB));
    candidates.push([share(toPoint, toB), 0], [0, share(toPoint, toC)], [1 - across, across]);
  }
  const squares = candidates.map(([v, w]) =>
    vec3.distanceSquared(toPoint, vec3.addScaled(vec3.multiplyScalar(toB, v), toC, w)),
  );
  const best = Math.min(...squares);

  const distance = Math.sqrt(best);
  const far = float64[(record + RAY_FAR) >>> 3];
  if (distance > far || (distance === far && triangle >= uint32[(record + HIT_TRIANGLE) >>> 2])) return;
  float64[(record + RAY_FAR) >>> 3] = distance;
  uint32[(record + HIT_TRIANGLE) >>> 2] = triangle;
  const [v, w] = candidates[squares.indexOf(best)];
  describeHit(memory, record, positions, a, b, c, Math.abs(1 - v - w), Math.abs(v), Math.abs(w));
}

/** How far along `edge`, from 0 to 1, the point at `offset` is nearest. */
function share(offset: Vec3, edge: Vec3): number {
  const part = vec3.dot(offset, edge);
  return part <= 0 ? 0 : Math.min(1, part / vec3.lengthSquared(edge));
}

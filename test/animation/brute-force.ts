import { Ray, Triangle, Vector3 } from 'three';
import { vec3 } from 'trihedron';
import { expect } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { expectClose } from '../support/close.js';

const [a, b, c, point] = [0, 1, 2, 3].map(() => new Vector3());

/** The nearest hit on meshes of `{ positions, indices }`, by three.js's test of every triangle. */
export function bruteForce(meshes, { origin, direction }) {
  const ray = new Ray(new Vector3(...origin), new Vector3(...direction).normalize());
  let nearest = null;
  for (const mesh of meshes) {
    const { positions, indices } = mesh;
    for (let at = 0; at < indices.length; at += 3) {
      a.fromArray(positions, indices[at] * 3);
      b.fromArray(positions, indices[at + 1] * 3);
      c.fromArray(positions, indices[at + 2] * 3);
      if (!ray.intersectTriangle(a, b, c, false, point)) continue;
      const distance = point.distanceTo(ray.origin);
      if (nearest && distance >= nearest.distance) continue;
      const normal = Triangle.getNormal(a, b, c, new Vector3()).toArray();
      nearest = { distance, point: point.toArray(), normal, triangle: at / 3, mesh };
    }
  }
  return nearest;
}

/** Rays of any length from all round a box, and from inside it, through points in it. */
export function raysAt({ min, max }, count, seed = 1) {
  const random = seededRandom(seed);
  const within = (spread) => min.map((low, axis) => low + (0.5 + (random() - 0.5) * spread) * (max[axis] - low));
  return Array.from({ length: count }, () => {
    const origin = within(4);
    return { origin, direction: vec3.subtract(within(0.9), origin) };
  });
}

/** Asserts that rays meet an instance where they meet its skinned `positions`, and gives how many hit. */
export function expectBruteForceHits(instance, count, seed = 1) {
  const box = instance.bounds();
  const size = vec3.distance(box.min, box.max);
  const meshes = instance.meshes.filter(({ visible }) => visible);
  let hits = 0;
  for (const ray of raysAt(box, count, seed)) {
    const [hit, expected] = [instance.raycast(ray), bruteForce(meshes, ray)];
    expect(hit === null, JSON.stringify(ray)).toBe(expected === null);
    if (!hit) continue;
    hits++;
    // The positions are floats. Their rounding moves a surface along its normal, and so a grazing hit much further.
    const slant = Math.abs(vec3.dot(expected.normal, vec3.normalize(ray.direction)));
    expectClose(hit.distance, expected.distance, (2e-6 * size) / slant, 'distance');
    const { positions, indices } = hit.mesh;
    const corners = [0, 1, 2].map((corner) => vec3.load(positions, indices[hit.triangle * 3 + corner] * 3));
    const mean = corners.reduce((sum, corner, index) => vec3.addScaled(sum, corner, hit.barycentric[index]), [0, 0, 0]);
    expectClose(hit.point, mean, 2e-6 * size, 'point');
    if (hit.mesh === expected.mesh && hit.triangle === expected.triangle) {
      expect(vec3.dot(hit.normal, expected.normal)).toBeGreaterThan(0.9999);
    }
  }
  return hits;
}

import { box3, triangle3, vec3 } from 'trihedron';
import { Bvh } from 'trihedron/mesh';
import { expect } from 'vitest';
import { mergeMeshes } from '../../bench/shapes/arena.js';
import { expectOverlap, expectSweep, randomShape, trianglesNear } from '../mesh/prism.js';
import { cornersOf, randomVector, seededRandom, triangleCount } from '../mesh/shapes.js';

/** Questions of every kind, near the surface of a mesh that is about `size` across. */
export function questionsAbout(mesh, size, count, seed) {
  const random = seededRandom(seed);
  return Array.from({ length: count }, () => {
    const [corner] = cornersOf(mesh, Math.floor(random() * triangleCount(mesh)));
    const point = vec3.add(corner, randomVector(random, 0.2 * size * random()));
    const way = vec3.multiplyScalar(vec3.subtract(vec3.add(corner, randomVector(random, 0.05 * size)), point), 3);
    const box = box3.fromPoints([point, vec3.add(point, randomVector(random, 0.1 * size))]);
    return { point, way, box, ray: { origin: point, direction: way }, shape: randomShape(random, point, 0.04 * size) };
  });
}

export const answer = (target, { point, way, box, ray, shape }) => ({
  closest: target.closestPoint(point),
  hits: target.raycastAll(ray),
  sweep: target.sweep(shape, way),
  overlap: target.overlap(shape),
  boxed: target.overlap(box),
});

/** Holds every query on an instance to brute force on its skinned `positions`, and gives how many hits that took. */
export function expectBruteForceShapes(instance, count, seed = 1) {
  const mesh = mergeMeshes(instance);
  const { min, max } = instance.bounds();
  const size = vec3.distance(min, max);
  // The positions are floats.
  const tolerance = 2e-6 * size;
  const firsts = new Map();
  instance.meshes.reduce(
    (first, part) => firsts.set(part, first) && first + (part.visible ? part.indices.length / 3 : 0),
    0,
  );
  const numberOf = (hit) => firsts.get(hit.mesh) + hit.triangle;
  const sorted = (numbers) => numbers.sort((a, b) => a - b);
  const tree = new Bvh(mesh);
  let total = 0;
  for (const question of questionsAbout(mesh, size, count, seed)) {
    const { point, way, box, ray, shape } = question;
    const { closest, hits, sweep, overlap, boxed } = answer(instance, question);
    expectOverlap(overlap, mesh, shape, tolerance, numberOf);
    expectSweep(sweep, mesh, shape, way, tolerance, numberOf);
    const near = trianglesNear(mesh, box3.expand({ min: point, max: point }, closest.distance + tolerance));
    const gaps = near.map(([, corners]) => vec3.distance(point, triangle3.closestPoint(point, ...corners)));
    expect(Math.abs(closest.distance - Math.min(...gaps))).toBeLessThan(tolerance);
    expect(hits[0] ?? null).toEqual(instance.raycast(ray));
    expect(sorted(hits.map(numberOf))).toEqual(sorted(tree.raycastAll(ray).map(({ triangle }) => triangle)));
    const [inner, outer] = [-1, 1].map((side) =>
      tree.overlap(box3.expand(box, side * tolerance)).map(({ triangle }) => triangle),
    );
    const [found, allowed] = [new Set(boxed.map(numberOf)), new Set(outer)];
    expect([...inner.filter((one) => !found.has(one)), ...[...found].filter((one) => !allowed.has(one))]).toEqual([]);
    total += overlap.length + boxed.length + hits.length + (sweep ? 1 : 0);
  }
  tree.dispose();
  return total;
}

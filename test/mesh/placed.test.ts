import { mat4, quat, vec3 } from 'trihedron';
import { Bvh } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { listHits, objectOf, readFound, readShapeHit } from '../../src/mesh/found.js';
import { Query } from '../../src/mesh/query.js';
import { randomShape } from './prism.js';
import { backends, cube, placed, randomVector, seededRandom, soup, transformed } from './shapes.js';

const query = new Query();
const rotation = quat.fromEuler([0.3, 0.7, 1.1], 'XYZ');

function search(...placements) {
  do for (const [bvh, m, object] of placements) Bvh.treeOf('test', bvh).search(query, m, object);
  while (query.again());
}

describe.each(backends)('a placed tree on %s', (_, build) => {
  test.each([
    ['shear and an uneven scale', { translation: [1, 2, 3], rotation, scale: [2, 0.3, 1], shear: [0.5, 0, 0.2] }],
    ['a mirror', { rotation, scale: [-1, 2, 1] }],
    ['a flat matrix', { rotation, scale: [1, 0, 1] }],
    ['a far place', { translation: [6e6, -2e5, 1e7], rotation }],
  ])('gives, under %s, the bits of a tree of the moved triangles', (_name, parts) => {
    const random = seededRandom(41);
    const mesh = placed(soup(random, 80), 1, [5, 0, 0]);
    const m = mat4.compose(parts);
    const mirrors = mat4.determinant(m) < 0;
    const indices = Array.from({ length: 240 }, (_, corner) => (mirrors ? corner + [0, 1, -1][corner % 3] : corner));
    const baked = new Bvh({ ...transformed(mesh, m), indices });
    const tree = build(mesh);
    const unswap = (hit) =>
      hit && { ...hit, barycentric: (mirrors ? [0, 2, 1] : [0, 1, 2]).map((at) => hit.barycentric[at]) };
    const best = (read) => {
      search([tree, m]);
      return query.best ? read(query, query.best) : null;
    };
    const all = (read) => {
      search([tree, m]);
      return listHits(query, read);
    };
    const somewhere = () => vec3.add(mat4.transformPoint(m, [5, 0, 0]), randomVector(random));
    for (let trial = 0; trial < 25; trial++) {
      const [origin, direction] = [somewhere(), randomVector(random, 2)];
      const options = { faces: trial % 2 ? 'front' : 'both' };
      const shape = randomShape(random, somewhere(), 0.4);
      query.beginRay('test', { origin, direction }, options);
      expect(best(readFound)).toEqual(unswap(baked.raycast({ origin, direction }, options)));
      query.beginRay('test', { origin, direction }, options, true);
      expect(all(readFound)).toEqual(baked.raycastAll({ origin, direction }, options).map(unswap));
      query.beginClosestPoint('test', origin);
      expect(best(readFound)).toEqual(unswap(baked.closestPoint(origin)));
      query.beginSweep('test', shape, direction, options);
      expect(best(readShapeHit)).toEqual(unswap(baked.sweep(shape, direction, options)));
      for (const solid of [shape, { min: origin, max: vec3.addScalar(origin, 0.3) }]) {
        query.beginOverlap('test', solid, options);
        expect(all(readShapeHit)).toEqual(baked.overlap(solid, options).map(unswap));
      }
    }
  });

  test('goes on from the best hit so far, in any order, and a sunk shape slides from one tile to the next', () => {
    const tree = build(cube);
    const tiles = [0, 1, 2, 2].map((x, object) => [tree, mat4.translation([x, 0, 0]), object]);
    for (const order of [tiles, tiles.toReversed()]) {
      query.beginSweep('test', { center: [9, 0.5, 0.5], radius: 1 }, [-20, 0, 0]);
      search(...order);
      expect([readShapeHit(query, query.best).distance, objectOf(query, query.best)]).toEqual([5, 2]);
      query.beginSweep('test', { center: [0.5, 1.2499, 0.5], radius: 0.25 }, [2, 0, 0]);
      search(...order);
      expect(query.best).toBe(0);
    }
    const bounds = Bvh.treeOf('test', tree).bounds([]);
    expect(bounds.map((side) => Math.round(side * 1e5) / 1e5 + 0)).toEqual([0, 0, 0, 1, 1, 1]);
  });
});

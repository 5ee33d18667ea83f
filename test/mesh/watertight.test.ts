import { BoxGeometry, PlaneGeometry } from 'three';
import { vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { bruteForce } from './brute-force.js';
import {
  backends,
  ball,
  cornersOf,
  meshOf,
  placed,
  randomVector,
  rayTo,
  seededRandom,
  triangleCount,
} from './shapes.js';

const shapes = { ball: ball(12), box: meshOf(new BoxGeometry(2, 2, 2, 4, 4, 4)) };

const placements = [
  ['at the origin', 1, [0, 0, 0], Float32Array],
  ['a micron wide', 1e-6, [0, 0, 0], Float32Array],
  ['the size of a planet', 6.4e6, [0, 0, 0], Float32Array],
  ['of size 1e-30', 1e-30, [0, 0, 0], Float32Array],
  ['of size 1e30', 1e30, [0, 0, 0], Float32Array],
  ['far off, in singles', 1, [1e5, -2e5, 3e4], Float32Array],
  ['in doubles', 0.7, [0.1, 0.2, 0.3], Float64Array],
  ['on a planet, in doubles', 1e-3, [6.4e6, -1e6, 3e5], Float64Array],
];

/** A vertex, or a point of an edge. */
function pointOfSeam(mesh, random) {
  const corners = cornersOf(mesh, Math.floor(random() * triangleCount(mesh)));
  const first = Math.floor(random() * 3);
  return vec3.lerp(corners[first], corners[(first + 1) % 3], [0, 0.5, random()][Math.floor(random() * 3)]);
}

describe.each(backends)('on %s', (_, build) => {
  describe.each(Object.entries(shapes))('a %s', (_name, shape) => {
    test.each(placements)('%s lets no ray through an edge or a vertex', (_place, scale, offset, Type) => {
      const random = seededRandom(7);
      const mesh = placed(shape, scale, offset, Type);
      const bvh = build(mesh);
      for (let trial = 0; trial < 250; trial++) {
        const target = pointOfSeam(mesh, random);
        const inside = vec3.addScaled(offset, randomVector(random, 0.3), scale);
        const outward = rayTo(inside, target);
        const way = vec3.length(outward.direction);
        const leaving = bvh.raycast(outward);
        expect(leaving).toEqual(bruteForce(mesh, outward));
        expect(Math.abs(leaving.distance / way - 1)).toBeLessThan(1e-5);

        const steps = 10 ** (trial % 11);
        const inward = rayTo(vec3.addScaled(target, outward.direction, steps), target);
        const entering = bvh.raycast(inward);
        expect(entering).toEqual(bruteForce(mesh, inward));
        expect(vec3.distance(entering.point, target) / way).toBeLessThan(1e-4);
      }
    });

    test.each(placements)(
      '%s gives what brute force does along the axes and its faces',
      (_place, scale, offset, Type) => {
        const random = seededRandom(8);
        const mesh = placed(shape, scale, offset, Type);
        const bvh = build(mesh);
        let hits = 0;
        for (let trial = 0; trial < 300; trial++) {
          const nearlyZero = () => [0, -0, 1e-45, -1e-300, 1e-17][Math.floor(random() ** 2 * 5)];
          const direction = [nearlyZero(), nearlyZero(), nearlyZero()];
          direction[trial % 3] = random() < 0.5 ? 1 : -1;
          const origin = pointOfSeam(mesh, random);
          origin[trial % 3] -= direction[trial % 3] * scale * [0, 3, 1e9, 1e20][trial % 4];
          const hit = bvh.raycast({ origin, direction });
          expect(hit).toEqual(bruteForce(mesh, { origin, direction }));
          if (hit) hits++;
        }
        expect(hits).toBeGreaterThan(150);
      },
    );
  });

  test('a flat grid, whose boxes have no height, stops a ray at each of its lines, the outer ones too', () => {
    const bvh = build(meshOf(new PlaneGeometry(8, 8, 8, 8)));
    const directions = [
      [0, 0, -1],
      [-0, -0, 1],
      [1, 2, -3],
      [7, -0, 1],
      [1000, -999, 1],
    ];
    for (let x = -4; x <= 4; x += 0.5) {
      for (let y = -4; y <= 4; y += 0.5) {
        for (const direction of directions) {
          const hit = bvh.raycast({ origin: vec3.subtract([x, y, 0], direction), direction });
          expect(vec3.distance(hit.point, [x, y, 0])).toBeLessThan(1e-12);
        }
      }
    }
    expect(bvh.raycast({ origin: [-5, 0.5, 0], direction: [1, 0, 0] })).toBeNull();
    expect(bvh.raycast({ origin: [4 + 1e-15, 0, 1], direction: [0, 0, -1] })).toBeNull();
  });

  test('a ray that all but lies in a tilted plane is hit only at a point of the ray', () => {
    const random = seededRandom(9);
    let hits = 0;
    for (let trial = 0; trial < 20; trial++) {
      const [u, v] = [randomVector(random), randomVector(random)];
      const inPlane = (s, t) => vec3.addScaled(vec3.multiplyScalar(u, s), v, t);
      const grid = meshOf(new PlaneGeometry(2, 2, 6, 6));
      const positions = Array.from({ length: 49 }, (_, at) => inPlane(...grid.positions.slice(at * 3))).flat();
      const mesh = { positions, indices: grid.indices };
      const bvh = build(mesh);
      for (let shot = 0; shot < 50; shot++) {
        const ray = rayTo(inPlane(...randomVector(random, 2)), inPlane(...randomVector(random, 2)));
        const hit = bvh.raycast(ray);
        expect(hit).toEqual(bruteForce(mesh, ray));
        if (!hit) continue;
        hits++;
        const onRay = vec3.addScaled(ray.origin, vec3.normalize(ray.direction), hit.distance);
        expect(vec3.distance(hit.point, onRay)).toBeLessThan(1e-12);
      }
    }
    expect(hits).toBeGreaterThan(20);
  });
});

import { Ray, Triangle, Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { privateHeap } from '../../src/wasm/heap.js';
import { meshKernels } from '../../src/wasm/modules/mesh.js';
import { expectClose } from '../support/close.js';
import { backends, cornersOf, cube, placed, randomVector, rayTo, seededRandom, soup, triangleCount } from './shapes.js';

test('the first backend is WebAssembly', () => {
  expect(meshKernels.backendOn(privateHeap().memory)).toBe('simd');
});

function castWithThree(mesh, { origin, direction }, { near, far, faces }) {
  const ray = new Ray(new Vector3(...origin), new Vector3(...direction).normalize());
  let nearest = null;
  for (let triangle = 0; triangle < triangleCount(mesh); triangle++) {
    const face = new Triangle(...cornersOf(mesh, triangle).map((corner) => new Vector3(...corner)));
    const point = ray.intersectTriangle(face.a, face.b, face.c, false, new Vector3());
    if (!point || (faces !== 'both' && face.isFrontFacing(ray.direction) !== (faces === 'front'))) continue;
    const distance = point.distanceTo(ray.origin);
    if (distance < near || distance > (nearest?.distance ?? far)) continue;
    const normal = face.getNormal(new Vector3()).toArray();
    const barycentric = face.getBarycoord(point, new Vector3()).toArray();
    nearest = { distance, point: point.toArray(), normal, triangle, barycentric };
  }
  return nearest;
}

describe.each(backends)('raycast on %s', (_, build) => {
  const down = { origin: [0.25, 0.5, 3], direction: [0, 0, -1] };
  const top = { distance: 2, point: [0.25, 0.5, 1], normal: [0, 0, 1], triangle: 2, barycentric: [0.25, 0.25, 0.5] };

  test.each([Float32Array, Float64Array])('agrees with three.js on every triangle, in a %o', (Type) => {
    const random = seededRandom(3);
    const mesh = placed(soup(random, 300), 1, [0, 0, 0], Type);
    const bvh = build(mesh);
    let hits = 0;
    for (let trial = 0; trial < 240; trial++) {
      const ray = rayTo(randomVector(random, 2), randomVector(random));
      const near = trial % 2 ? 2 * random() : 0;
      const options = { near, far: trial % 5 ? Infinity : near + 1, faces: ['both', 'front', 'back'][trial % 3] };
      const expected = castWithThree(mesh, ray, options);
      expectClose(bvh.raycast(ray, options), expected, 1e-9);
      if (expected) hits++;
    }
    expect(hits).toBeGreaterThan(100);
    expect(hits).toBeLessThan(240);
  });

  test('distance, near and far are lengths, whatever the direction measures', () => {
    const bvh = build(cube);
    for (const length of [1e-300, 1e-30, 0.125, 1, 8, 1e30, 1e300]) {
      const ray = { origin: down.origin, direction: [0, 0, -length] };
      expect(bvh.raycast(ray)).toEqual(top);
      expect(bvh.raycast(ray, { far: 1.999 })).toBeNull();
      expect(bvh.raycast(ray, { near: 2.001 }).distance).toBe(3);
    }
  });

  test('a hit at exactly near or far counts', () => {
    const random = seededRandom(4);
    const bvh = build(soup(random, 500));
    for (let trial = 0; trial < 300; trial++) {
      const ray = rayTo(randomVector(random, 10 ** (trial % 8)), randomVector(random, 0.3));
      const hit = bvh.raycast(ray);
      if (hit) expect(bvh.raycast(ray, { near: hit.distance, far: hit.distance })).toEqual(hit);
    }
    expect(build(cube).raycast({ origin: [0.25, 0.5, 1], direction: [0, 0, -1] })).toEqual({ ...top, distance: 0 });
  });

  test('faces chooses a side, and the normal stays on the front', () => {
    const bvh = build(cube);
    expect(bvh.raycast(down, { faces: 'front' })).toEqual(top);
    expect(bvh.raycast(down, { faces: 'back' })).toMatchObject({ distance: 3, normal: [0, 0, -1] });
    expect(bvh.raycast({ origin: [0.5, 0.5, 0.5], direction: [1, 0.2, 0] }, { faces: 'front' })).toBeNull();
  });

  test('a ray that points away, or nowhere, misses', () => {
    expect(build(cube).raycast({ origin: down.origin, direction: [0, 0, 1] })).toBeNull();
    expect(build(cube).raycast({ origin: [0.5, 0.5, 1], direction: [0, 0, 0] })).toBeNull();
  });

  test('out takes a hit, may hold the ray, and is left alone by a miss', () => {
    const bvh = build(cube);
    const out = { distance: 0, point: [...down.origin], normal: [0, 0, -1], triangle: 0, barycentric: [0, 0, 0] };
    expect(bvh.raycast({ origin: out.point, direction: out.normal }, undefined, out)).toBe(out);
    expect(bvh.raycast(down, { far: 1 }, out)).toBeNull();
    expect(out).toEqual(top);
  });

  test('raycastMany is raycast for each ray, in a list or in flat arrays', () => {
    const random = seededRandom(5);
    const bvh = build(soup(random, 100));
    const rays = Array.from({ length: 50 }, () => rayTo(randomVector(random, 2), randomVector(random)));
    rays.push({ origin: [0, 0, 0], direction: [0, 0, 0] });
    const options = { far: 3, faces: 'front' };
    const hits = rays.map((ray) => bvh.raycast(ray, options));
    expect(hits.filter(Boolean).length).toBeGreaterThan(5);
    expect(bvh.raycastMany(rays, options)).toEqual(hits);

    const array = rays.flatMap((ray) => [...ray.origin, ...ray.direction]);
    const packed = { origins: { array, stride: 6 }, directions: { array, offset: 3, stride: 6 } };
    const out = bvh.raycastMany(packed);
    expect(bvh.raycastMany(packed, options, out)).toBe(out);
    const column = (field, miss) => hits.flatMap((hit) => hit?.[field] ?? miss);
    expect([...out.distances]).toEqual(column('distance', Infinity));
    expect([...out.triangles]).toEqual(column('triangle', -1));
    expect([...out.points]).toEqual(column('point', [0, 0, 0]));
    expect([...out.normals]).toEqual(column('normal', [0, 0, 0]));
    expect([...out.barycentrics]).toEqual(column('barycentric', [0, 0, 0]));
  });

  test('a bad ray or option is named', () => {
    const bvh = build(cube);
    expect(() => bvh.raycast({ ...down, origin: [0, Number.NaN, 0] })).toThrow(
      /Bvh.raycast: the ray's origin is \[0, NaN/,
    );
    expect(() => bvh.raycast({ ...down, direction: [0, 1] })).toThrow(/the ray's direction is \[0, 1\]/);
    expect(() => bvh.raycast(new Ray())).toThrow(/origin is not an array/);
    expect(() => bvh.raycast(down, { near: -1 })).toThrow(/near is -1/);
    expect(() => bvh.raycast(down, { near: 2, far: 1 })).toThrow(/far is 1/);
    expect(() => bvh.raycast(down, { far: Number.NaN })).toThrow(RangeError);
    expect(() => bvh.raycast(down, { faces: 'double' })).toThrow(/faces is 'double'/);
    const one = { origins: down.origin, directions: down.direction };
    expect(() => bvh.raycastMany({ ...one, directions: [] })).toThrow(/1 origins, but 0 directions/);
    const none = bvh.raycastMany({ origins: [], directions: [] });
    expect(() => bvh.raycastMany(one, {}, none)).toThrow(/out.distances has 0 numbers, but needs 1/);
  });
});

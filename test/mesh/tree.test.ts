import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { vec3 } from 'trihedron';
import { Bvh } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { privateHeap } from '../../src/wasm/heap.js';
import { bruteForce } from './brute-force.js';
import {
  backends,
  ball,
  cornersOf,
  cube,
  placed,
  randomVector,
  rayTo,
  seededRandom,
  soup,
  triangleCount,
} from './shapes.js';

const down = { origin: [0.25, 0.25, 3], direction: [0, 0, -1] };
const many = (count, triangle) => ({ positions: Array.from({ length: count }, (_, index) => triangle(index)).flat() });
const plate = (size, z) => [0, 0, z, size, 0, z, 0, size, z];

/** Aims at the middle of triangles, from a distance like their size. */
function expectBruteForce(bvh, mesh, trials = 60) {
  const random = seededRandom(13);
  for (let trial = 0; trial < trials; trial++) {
    const [a, b, c] = cornersOf(mesh, Math.floor(random() * triangleCount(mesh)));
    const middle = vec3.lerp(vec3.lerp(a, b, 0.5), c, 1 / 3);
    const ray = rayTo(vec3.add(middle, randomVector(random, vec3.distance(a, b))), middle);
    expect(bvh.raycast(ray)).toEqual(bruteForce(mesh, ray));
    expect(bvh.closestPoint(a, { far: 1e-15 * vec3.length(a) + 1e-15 * vec3.distance(a, b) })).not.toBeNull();
  }
}

describe.each(backends)('a tree on %s', (_, build) => {
  test.each([
    ['5,000 coincident triangles', many(5000, () => plate(1, 0))],
    [
      'triangles that grow from 1e-30 to 1e30',
      many(1450, (index) => plate(1e-30 * 1.1 ** index, 1e-30 * 1.1 ** index)),
    ],
    ['triangles about one centre', many(2000, (index) => [-1, -1, 0, 1, -1, 0, 0, 1, 0].map((v) => v * (index + 1)))],
    ['a crowd and one far outlier', { positions: [...soup(seededRandom(1), 3000).positions, ...plate(1, 1e25)] }],
    ['triangles too small for a single', many(50, (index) => plate(1e-50, index * 1e-50))],
    ['triangles of subnormal singles', placed(soup(seededRandom(2), 200), 1e-41, [0, 0, 0], Float32Array)],
    ['the largest coordinates', placed(soup(seededRandom(2), 200), 4e35, [0, 0, 0], Float32Array)],
  ])('holds %s', (_name, mesh) => {
    expectBruteForce(build(mesh), mesh);
  });

  test('holds any small number of triangles', () => {
    for (let count = 1; count < 40; count++) {
      const mesh = soup(seededRandom(count), count);
      expectBruteForce(build(mesh), mesh, count);
    }
  });

  test('of coincident triangles, names the lowest', () => {
    const bvh = build(many(3000, (index) => plate(1, index < 1234 ? -1 : 0)));
    expect(bvh.raycast(down).triangle).toBe(1234);
    expect(bvh.closestPoint(down.origin).triangle).toBe(1234);
  });

  test.each([[{ positions: [] }], [{ positions: new Float32Array(0) }], [{ ...cube, indices: [] }]])(
    'with no triangles finds nothing',
    (mesh) => {
      const bvh = build(mesh);
      bvh.refit();
      expect(bvh.raycast(down)).toBeNull();
      expect(bvh.raycast({ origin: [1e300, -1e300, 0], direction: [-1, 1, 0] })).toBeNull();
      expect(bvh.closestPoint([0, 0, 0])).toBeNull();
    },
  );

  test('lets a ray pass triangles with no area', () => {
    const flat = [0.25, 0.25, 1, 0.25, 0.25, 1, 0.25, 0.25, 1, 0, 0, 2, 0.5, 0.5, 2, 1, 1, 2];
    expect(build({ positions: [...flat, ...plate(1, 0)] }).raycast(down)).toMatchObject({ triangle: 2, distance: 3 });
  });

  test('sees a change to the positions after refit, however wild, and not before', () => {
    const mesh = placed(soup(seededRandom(14), 400), 1, [0, 0, 0], Float32Array);
    const before = { positions: mesh.positions.slice() };
    const bvh = build(mesh);
    mesh.positions.set(placed(soup(seededRandom(15), 400), 50, [1000, 0, 0]).positions);
    expectBruteForce(bvh, before);
    bvh.refit();
    expectBruteForce(bvh, mesh);
  });

  test('refits to a new array of either precision, and keeps to it', () => {
    const mesh = placed(cube, 1, [0, 0, 0], Float32Array);
    const bvh = build(mesh);
    mesh.positions = placed(cube, 1, [0, 0, 1], Float32Array).positions;
    bvh.refit();
    expect(bvh.raycast(down).distance).toBe(1);
    const { positions } = placed(cube, 1, [0, 0, -1e9 - 0.5]);
    bvh.refit(positions);
    expect(bvh.raycast(down).distance).toBe(1e9 + 2.5);
    positions.set(cube.positions);
    bvh.refit();
    expect(bvh.raycast(down).distance).toBe(2);
    bvh.refit(mesh.positions);
    expect(bvh.raycast(down).distance).toBe(1);
  });

  test.each([Float32Array, Float64Array])('is as it was after a refit that fails, in a %o', (Type) => {
    const mesh = { positions: Type.from(plate(1, 0)) };
    const bvh = build(mesh);
    for (let at = 0; at < 9; at++) {
      const positions = Type.from(plate(1, 1));
      positions[at] = [Number.NaN, -Infinity, 2e36][at % 3];
      expect(() => bvh.refit(positions)).toThrow(new RegExp(`Bvh.refit: positions .* vertex ${Math.floor(at / 3)}`));
    }
    expect(() => bvh.refit(cube.positions)).toThrow(/8 vertices, but the tree was built on 3/);
    expect(bvh.raycast(down).distance).toBe(3);
    bvh.refit();
    expect(bvh.raycast(down).distance).toBe(3);
  });
});

describe('memory', () => {
  test('a disposed tree throws, and does not touch the tree that took its memory', () => {
    const first = new Bvh(cube);
    first.dispose();
    const second = new Bvh(cube);
    first.dispose();
    expect(() => first.raycast(down)).toThrow(/Bvh.raycast: this tree has been disposed/);
    expect(() => first.raycastMany([down])).toThrow(/disposed/);
    expect(() => first.closestPoint([0, 0, 0])).toThrow(/disposed/);
    expect(() => first.refit()).toThrow(/disposed/);
    expect(second.raycast(down).distance).toBe(2);
  });

  test('a tree outlives the growth of the memory', () => {
    const trees = backends.map(([, build]) => build(cube));
    const heap = privateHeap();
    heap.free(heap.allocate(heap.memory.buffer.byteLength));
    for (const tree of trees) expect(tree.raycast(down).distance).toBe(2);
  });

  test('stays flat as trees are made, refitted and disposed, or fail to be made', () => {
    const mesh = ball();
    const { bytesInUse } = privateHeap();
    for (let round = 0; round < 200; round++) {
      const bvh = new Bvh(mesh);
      bvh.refit();
      bvh.dispose();
      expect(() => new Bvh({ positions: plate(Number.NaN, 0) })).toThrow(RangeError);
    }
    expect(privateHeap().bytesInUse).toBe(bytesInUse);
  });

  test('comes back from trees that are dropped', async () => {
    setFlagsFromString('--expose-gc');
    const collect = runInNewContext('gc');
    const mesh = ball(32);
    const { bytesInUse } = privateHeap();
    const held = Array.from({ length: 300 }, () => new Bvh(mesh));
    expect(privateHeap().bytesInUse).toBeGreaterThan(bytesInUse + 300 * 50_000);
    held.length = 0;
    for (let turn = 0; turn < 50 && privateHeap().bytesInUse > bytesInUse; turn++) {
      collect();
      await nextTurn();
    }
    expect(privateHeap().bytesInUse).toBeLessThanOrEqual(bytesInUse);
  });
});

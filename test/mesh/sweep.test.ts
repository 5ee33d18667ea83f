import { mat4, quat, vec3 } from 'trihedron';
import { Bvh } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { expectSweep, moved, randomShape } from './prism.js';
import {
  backends,
  ball,
  cornersOf,
  cube,
  floorOfTiles,
  joined,
  placed,
  randomVector,
  seededRandom,
  soup,
  transformed,
  triangleCount,
} from './shapes.js';

const plate = { positions: [0, 0, 0, 0, 0, 8, 8, 0, 0] };

test.each([
  ['near the origin', 1, [0, 0, 0], Float32Array, 1e-12],
  ['in millions', 1e6, [0, 0, 0], Float64Array, 1e-6],
  ['far from the origin', 1, [6e6, -2e5, 1e7], Float64Array, 1e-7],
])('spheres and capsules stop where brute force says, %s', (_, unit, offset, Type, tolerance) => {
  const random = seededRandom(31);
  const mesh = placed(soup(random, 60), unit, offset, Type);
  const [tree, twin] = backends.map(([, build]) => build(mesh));
  const counts = { missed: 0, started: 0, moved: 0 };
  for (let trial = 0; trial < Number(process.env.TRIHEDRON_RUNS ?? 100); trial++) {
    const shape = randomShape(random, vec3.add(offset, randomVector(random, unit)), 0.4 * unit);
    const displacement = randomVector(random, unit);
    const hit = tree.sweep(shape, displacement);
    expectSweep(hit, mesh, shape, displacement, tolerance);
    expect(twin.sweep(shape, displacement)).toEqual(hit);
    counts[!hit ? 'missed' : hit.distance > 0 ? 'moved' : 'started']++;
  }
  expect(Math.min(...Object.values(counts))).toBeGreaterThan(5);
});

describe.each(backends)('sweeps on %s', (_, build) => {
  test('give the distance, the point and the normal of a face, an edge and a corner', () => {
    const tree = build(plate);
    const face = { point: [2, 0, 2], normal: [0, 1, 0], triangle: 0, barycentric: [0.5, 0.25, 0.25], depth: 0 };
    expect(tree.sweep({ center: [2, 5, 2], radius: 1 }, [0, -4, 0])).toEqual({ ...face, distance: 4 });
    expect(tree.sweep({ center: [2, 5, 2], radius: 1 }, [0, -3.999, 0])).toBeNull();
    expect(tree.sweep({ start: [2, 9, 2], end: [2, 5, 2], radius: 0 }, [0, -9, 0])).toEqual({ ...face, distance: 5 });
    const post = { start: [-5, -1, 2], end: [-5, 1, 2], radius: 1 };
    expect(tree.sweep(post, [9, 0, 0])).toMatchObject({ distance: 4, point: [0, 0, 2], normal: [-1, 0, 0] });
    const corner = tree.sweep({ center: [-3, 9, 0], radius: 5 }, [0, -20, 0]);
    expect(vec3.equals([corner.distance, ...corner.normal].slice(0, 3), [5, -0.6, 0.8])).toBe(true);
  });

  test('count a triangle that is touched at the start only if the shape goes deeper', () => {
    const tree = build(plate);
    const sunk = { center: [2, 0.75, 2], radius: 1 };
    expect(tree.sweep(sunk, [1, -1e-9, 0])).toMatchObject({ distance: 0, depth: 0.25, normal: [0, 1, 0] });
    expect(tree.sweep(moved(sunk, [0, 0.25, 0]), [0, -1e-300, 0])).toMatchObject({ distance: 0, depth: 0 });
    for (const displacement of [
      [0, 1, 0],
      [20, 0, 0],
      [0, 0, 0],
    ])
      expect(tree.sweep(sunk, displacement)).toBeNull();
    const stabbed = { start: [2, -0.5, 2], end: [2, 3, 2], radius: 0.25 };
    expect(tree.sweep(stabbed, [0, -1, 0])).toMatchObject({ distance: 0, depth: 0.75 });
    expect(tree.sweep(stabbed, [0, 1, 0])).toBeNull();
  });

  test('write to out, or leave it alone, and keep to the faces that are asked for', () => {
    const tree = build(plate);
    const below = { center: [2, -5, 2], radius: 1 };
    const out = tree.sweep({ center: [1, 9, 1], radius: 2 }, [0, -9, 0]);
    expect(tree.sweep(below, [0, 9, 0], { faces: 'front' }, out)).toBeNull();
    expect(out.distance).toBe(7);
    expect(tree.sweep(below, [0, 9, 0], { faces: 'back' }, out)).toBe(out);
    expect(out).toEqual(tree.sweep(below, [0, 9, 0]));
    expect(tree.sweep({ ...below, radius: -1 }, [0, 9, 0])).toBeNull();
  });
});

test('a graze by a billionth is a touch, and a miss by as little is none', () => {
  const tree = new Bvh(plate);
  expect(tree.sweep({ center: [-3, 1 - 1e-9, 2], radius: 1 }, [9, 0, 0]).distance).toBeCloseTo(3 - Math.sqrt(2e-9), 9);
  expect(tree.sweep({ center: [-3, 1 + 1e-9, 2], radius: 1 }, [9, 0, 0])).toBeNull();
});

describe('nothing tunnels', () => {
  const turn = mat4.fromQuat(quat.fromEuler([0.3, 0.7, 1.1], 'XYZ'));
  const hulls = [
    ['a ball', ball(10), [0, 0, 0]],
    ['a ball of needles', transformed(ball(10), mat4.multiply(turn, mat4.scaling([1, 1e4, 1]))), [0, 0, 0]],
    ['a far ball', placed(ball(10), 1, [1e7, 1e7, -1e7]), [1e7, 1e7, -1e7]],
  ];

  test.each(hulls)('through the edges and corners of %s, at any speed and any radius', (_, mesh, middle) => {
    const random = seededRandom(32);
    const tree = new Bvh(mesh);
    let leaks = 0;
    for (let trial = 0; trial < 4000; trial++) {
      const [a, b] = cornersOf(mesh, trial % triangleCount(mesh));
      const center = vec3.add(middle, randomVector(random, 0.3));
      const way = vec3.subtract(vec3.lerp(a, b, trial % 3 ? random() : 0), center);
      const radius = [0, 1e-14, 1e-9, 0.1][trial % 4];
      const shape = { start: center, end: vec3.add(center, randomVector(random, trial % 5 ? 0 : 0.1)), radius };
      const hit = tree.sweep(shape, vec3.multiplyScalar(way, [2, 1e9, 1e300][trial % 7] ?? 1.001));
      if (!(hit?.distance <= vec3.length(way) * (1 + 1e-6))) leaks++;
    }
    expect(leaks).toBe(0);
  });

  test.each(hulls)('out of %s, pushed on and slid along from touch to touch', (_, mesh, middle) => {
    const random = seededRandom(33);
    for (const inside of [mesh, { ...mesh, indices: mesh.indices.toReversed() }]) {
      const tree = new Bvh(inside);
      for (const [radius, height] of [
        [0, 0],
        [0, 0.2],
        [1e-9, 0],
        [0.2, 0],
        [0.2, 0.3],
      ]) {
        let shape = { start: middle, end: vec3.add(middle, [0, height, 0]), radius };
        let step = [0, 0, 0];
        let deepest = 0;
        for (let tick = 0; tick < 400; tick++) {
          if (tick % 5 === 0) step = randomVector(random, 2);
          const hit = tree.sweep(shape, step);
          shape = moved(shape, step, hit ? hit.distance / vec3.length(step) : 1);
          if (hit && tick % 5 > 0) step = vec3.addScaled(step, hit.normal, -vec3.dot(step, hit.normal));
          deepest = Math.max(deepest, tree.overlap(shape)[0]?.depth ?? 0);
        }
        expect(deepest).toBeLessThan(1e-6 + 1e-3 * radius);
        expect(
          tree.sweep(shape, [1e6, 2e6, 3e6]) && tree.sweep(shape, [-1e6, -2e6, -3e6]),
          `${radius} by ${height}`,
        ).not.toBeNull();
      }
    }
  });

  test('into a needle, at a slant, from just over its short edge', () => {
    const tip = [-2107.0464663699922, 814.7122771151311, 2108.4948725295544];
    const left = [-0.7198948387152246, -0.07481932381778156, -0.690039428955064];
    const right = [-0.6593333158644636, -0.6258074788470231, -0.4167064800603705];
    const mote = { center: [-0.39236670155319964, -0.4257527188951168, -0.8760346806213117], radius: 1e-9 };
    const way = [-1.0822927790108388, 0.26994043279491736, 1.1778270790717662];
    const tree = new Bvh({ positions: [...tip, ...left, ...right] });
    expect(tree.sweep(mote, way).distance).toBeCloseTo(
      tree.raycast({ origin: mote.center, direction: way }).distance,
      4,
    );
  });

  test('at a small shape from very far away', () => {
    const hit = new Bvh(cube).sweep({ center: [0.5, 1e9 + 1, 0.5], radius: 0.25 }, [0, -2e9, 0]);
    expect(hit).toMatchObject({ distance: 1e9 - 0.25, normal: [0, 1, 0] });
  });
});

describe.each([
  ['level', [0, 0, 0], [0, 0, 0], Float32Array],
  ['level but for a rounding of singles', [1e-7, 0, -2e-7], [0, 1, 0], Float32Array],
  ['tilted', [0.4, 0.9, 0.2], [3, 1, -2], Float64Array],
  ['tilted, in singles', [0.4, 0.9, 0.2], [30, 10, -20], Float32Array],
  ['tilted, far from the origin', [0.4, 0.9, 0.2], [6e6, -2e5, 1e7], Float64Array],
])('on a floor of tiles that is %s', (_, angles, translation, Type) => {
  const m = mat4.compose({ translation, rotation: quat.fromEuler(angles, 'XYZ') });
  const wall = transformed(cube, mat4.compose({ translation: [7.5, 0, 0], scale: [1, 3, 8] }));
  const mesh = transformed(joined(floorOfTiles(8), wall), m, Type);
  const [tree, twin] = backends.map(([, build]) => build(mesh));
  const way = (...direction) => mat4.transformDirection(m, direction);
  const shapesAt = (x, y, z, radius) => {
    const at = (dx, dy) => mat4.transformPoint(m, [x + dx, y + radius + dy, z]);
    return [
      [0, 0],
      [0, 1],
      [-0.7, 0],
    ].map(([dx, dy]) => ({ start: at(0, 0), end: at(dx, dy), radius }));
  };
  // Singles move a surface by more than a shape with no radius can allow for.
  const radii = Type === Float32Array && angles[0] !== 0 ? [0.5] : [0.5, 0];

  test('a resting shape slides and leaves freely, and is stopped by the floor and by a wall', () => {
    const random = seededRandom(34);
    for (let trial = 0; trial < 40; trial++) {
      const radius = radii[trial % radii.length];
      const sunk = radius * [0, 0, 1e-9, 1e-6, 1e-3][trial % 5];
      const [x, z] = trial % 3 ? [2 + random(), 3 + random()] : [2, 3];
      for (const shape of shapesAt(x, -sunk, z, radius)) {
        const [dx, dz] = trial % 4 ? [3 * random(), 4 * random() - 2] : [3, 0];
        for (const rise of [0, 1e-3, 1]) expect(tree.sweep(shape, way(dx, rise, dz))).toBeNull();
        const down = tree.sweep(shape, way(dx, -0.1, dz));
        expect(down.distance).toBeLessThan(1e-3);
        expect(vec3.dot(down.normal, way(0, 1, 0))).toBeGreaterThan(1 - 1e-4);
        const stop = tree.sweep(shape, way(9, 0, 0));
        expect(stop.distance).toBeCloseTo(7.5 - x - radius, 4);
        if (trial < 4) expect(twin.sweep(shape, way(9, 0, 0))).toEqual(stop);
      }
    }
  });

  test('a shape slides on from where a sweep left it, as it does when it is sunk deep', () => {
    const random = seededRandom(35);
    for (let trial = 0; trial < 40; trial++) {
      const fall = way(random(), -5, random());
      for (const above of shapesAt(2, 1 + random(), 3, radii[trial % radii.length])) {
        const { distance, normal } = tree.sweep(above, fall);
        const step = way(2 * random(), -1, 2 * random() - 1);
        const slide = vec3.addScaled(step, normal, -vec3.dot(step, normal));
        expect(tree.sweep(moved(above, vec3.normalize(fall), distance), slide)).toBeNull();
      }
    }
    if (radii.includes(0))
      for (const shape of shapesAt(2.2, -0.2, 3.4, 0.5)) expect(tree.sweep(shape, way(3, 0, 1))).toBeNull();
  });
});

test('a level step is free on a floor that singles have left a rounding off level', () => {
  const tree = new Bvh({ positions: Float32Array.of(0, 3, 0, 0, 3, 8, 8, 3.0000003, 0) });
  const { distance } = tree.sweep({ center: [1, 9, 1], radius: 0.5 }, [0, -9, 0]);
  expect(tree.sweep({ center: [1, 9 - distance, 1], radius: 0.5 }, [4, 0, 0])).toBeNull();
});

test('a resting shape is stopped by a low step', () => {
  const step = transformed(cube, mat4.compose({ translation: [4, 0, 0], scale: [1, 1e-3, 8] }));
  const hit = new Bvh(joined(floorOfTiles(8), step)).sweep({ center: [1, 0.5, 3.5], radius: 0.5 }, [6, 0, 0]);
  expect(hit.distance).toBeCloseTo(3 - Math.sqrt(0.25 - 0.499 * 0.499), 12);
});

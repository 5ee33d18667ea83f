import { Triangle, Vector3 } from 'three';
import { vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { Bvh } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { loadArena, mergeMeshes, PLAYER, playerAt, randomStep, standingPlaces } from '../../bench/shapes/arena.js';
import { RAPIER, UPRIGHT, vector, worldOf } from '../../bench/shapes/rapier.js';
import { referencePath } from '../../scripts/reference.js';
import { answer, expectBruteForceShapes, questionsAbout } from '../animation/shapes.js';
import { expectOverlap, expectSweep, moved } from '../mesh/prism.js';
import { backends, cornersOf, placed, randomVector, seededRandom } from '../mesh/shapes.js';

/**
 * Gives the part of some queries, of upright capsules and spheres, on which Rapier differs. It iterates in singles, and
 * errs on small triangles and glancing touches, so brute force must side with us each time.
 */
function partApartFromRapier(target, mesh, size, count) {
  const { world } = worldOf(mesh);
  const tree = new Bvh(mesh);
  const random = seededRandom(7);
  let [apart, hits, total] = [0, 0, 0];
  for (const { point, way } of questionsAbout(mesh, 2 * size, count, 8)) {
    const [radius, half] = [size * (0.02 + 0.05 * random()), random() < 0.3 ? 0 : 0.1 * size * random()];
    const shape = { start: vec3.add(point, [0, -half, 0]), end: vec3.add(point, [0, half, 0]), radius };
    const peer = half > 0 ? new RAPIER.Capsule(half, radius) : new RAPIER.Ball(radius);
    const touches = target.overlap(shape).length > 0;
    total++;
    if (touches !== Boolean(world.intersectionWithShape(vector(point), UPRIGHT, peer))) {
      apart++;
      expectOverlap(tree.overlap(shape), mesh, shape, 1e-11 * size);
    }
    if (touches) continue;
    const hit = target.sweep(shape, way);
    const theirs = world.castShape(vector(point), UPRIGHT, vector(way), peer, 0, 1, true);
    const length = vec3.length(way);
    if (Math.abs((hit?.distance ?? length) - (theirs?.time_of_impact ?? 1) * length) > 1e-3 * size) {
      apart++;
      const exact = tree.sweep(shape, way);
      expectSweep(exact, mesh, shape, way, 1e-11 * size);
      expect(Math.abs((hit?.distance ?? length) - (exact?.distance ?? length))).toBeLessThan(1e-4 * size);
    }
    if (hit) hits++;
  }
  world.free();
  expect(hits).toBeGreaterThan(count / 20);
  return apart / total;
}

describe('in the arena', async () => {
  const { mesh, bounds } = await loadArena();
  const [tree, twin] = backends.map(([, build]) => build(mesh));

  test.each([
    ['where it is', [0, 0, 0], 1e-11],
    ['far from the origin', [6e6, -2e5, 1e7], 1e-7],
  ])('sweeps and overlaps agree with brute force, %s', (_, offset, tolerance) => {
    const level = placed(mesh, 1, offset);
    const built = new Bvh(level);
    let count = 0;
    for (const { shape, way } of questionsAbout(level, 15, 200, 1)) {
      const [hit, hits] = [built.sweep(shape, way), built.overlap(shape)];
      expectOverlap(hits, level, shape, tolerance);
      expectSweep(hit, level, shape, way, tolerance);
      count += hits.length;
    }
    expect(count).toBeGreaterThan(500);
  });

  test('the twins give the same bits', () => {
    for (const question of questionsAbout(mesh, 15, 300, 2))
      expect(answer(twin, question)).toEqual(answer(tree, question));
  });

  test('Rapier agrees', () => {
    expect(partApartFromRapier(tree, mesh, 8, 3000)).toBeLessThan(0.01);
  });

  test('players who fall and run into walls, with no skin, neither sink, tunnel nor catch on a flat floor', () => {
    const random = seededRandom(3);
    const facing = (triangle) =>
      Triangle.getNormal(...cornersOf(mesh, triangle).map((corner) => new Vector3(...corner)), new Vector3()).toArray();
    let [deepest, caught, tunnels, free] = [0, 0, 0, 0];
    for (const place of standingPlaces(tree, bounds, 300, random, 0)) {
      let player = playerAt(place);
      for (let tick = 0; tick < 60; tick++) {
        let step = vec3.add(randomStep(random, tick % 10 ? 0.3 : 30), [0, -0.2, 0]);
        if (tick === 59) step = randomVector(random, 1000);
        for (let bump = 0, floor = null; bump < 4; bump++) {
          const hit = tree.sweep(player, step);
          // It has been stopped at a point of the level floor that it was sliding along.
          if (hit && floor && hit.point[1] <= floor.point[1] && facing(hit.triangle)[1] === 1) caught++;
          if (!hit && floor) free++;
          const part = hit ? hit.distance / vec3.length(step) : 1;
          const way = { origin: player.start, direction: step };
          if (tree.raycast(way, { far: part * vec3.length(step) })) tunnels++;
          player = moved(player, step, part);
          if (!hit) break;
          floor = hit.normal[1] === 1 && step[1] < 0 ? hit : null;
          step = vec3.multiplyScalar(vec3.addScaled(step, hit.normal, -vec3.dot(step, hit.normal)), 1 - part);
        }
        deepest = Math.max(deepest, tree.overlap(player)[0]?.depth ?? 0);
      }
    }
    expect(deepest).toBeLessThan(1e-3 * PLAYER.radius);
    expect({ caught, tunnels }).toEqual({ caught: 0, tunnels: 0 });
    expect(free).toBeGreaterThan(1000);
  });
});

test.each([
  ['Knight', 'Running_A', 'linear'],
  ['Knight', 'Running_A', 'dual-quaternion'],
  ['Fox', 'Run', 'linear'],
  ['Fox', 'Run', 'dual-quaternion'],
  ['CesiumMan', 0, 'dual-quaternion'],
  ['AnimatedMorphCube', 0, 'linear'],
])('queries on %s playing %s, %s, agree with brute force and with Rapier', async (name, clip, skinning) => {
  const instance = new ModelInstance(await loadModel(referencePath('models', `${name}.glb`)), { skinning });
  for (const [seed, time] of [0.1, 0.45, 2.3].entries()) {
    instance.pose({ clip, time, loop: true });
    expect(expectBruteForceShapes(instance, 15, seed + 1)).toBeGreaterThan(15);
  }
  const { min, max } = instance.bounds();
  expect(partApartFromRapier(instance, mergeMeshes(instance), vec3.distance(min, max), 500)).toBeLessThan(0.05);
});

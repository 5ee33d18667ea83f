import { mat4, quat, vec3 } from 'trihedron';
import { blockCharacter, createModel, ModelInstance, raycastInstances } from 'trihedron/animation';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { bruteForce, expectBruteForceHits, raysAt } from './brute-force.js';
import { creatureParts, placement, tetrahedron } from './creature.js';
import { posePeer } from './peer.js';

const parts = creatureParts();
const model = createModel(parts);
const blocks = blockCharacter();
const toward = (x, y, z = 5) => ({ origin: [x, y, z], direction: [0, 0, -3] });

describe('two triangles that lie on one another at rest', () => {
  const corners = [0, 0, 0, 1, 0, 0, 0, 1, 0];
  const each = (first, second) => [first, first, first, second, second, second].flat();
  const alike = { joints: each([0, 1, 0, 0], [0, 1, 0, 0]), weights: each([1, 0, 0, 0], [1, 0, 0, 0]) };

  test.each([
    ['joints', { joints: each([0, 1, 0, 0], [1, 0, 0, 0]) }, 0, 3],
    ['weights', { weights: each([1, 0, 0, 0], [0.5, 0.5, 0, 0]) }, 0, 4],
    ['morph targets', {}, 1.5, 3.5],
  ])('are hit apart when their %s part them', (_, differences, offset, distance) => {
    const attributes = { positions: [...corners, ...corners], ...alike, ...differences };
    const instance = new ModelInstance(
      createModel({
        nodes: [{}, {}, { meshes: [0], skin: 0 }],
        skins: [{ joints: [0, 1] }],
        meshes: [{ attributes, targets: [{ positions: each([0, 0, 0], [0, 0, offset]) }] }],
      }),
    );
    instance.setJoint(1, { translation: [0, 0, 2] });
    instance.setMorphWeights(0, [1]);
    expect(instance.raycastAll(toward(0.25, 0.25))).toMatchObject([
      { triangle: 1, distance },
      { triangle: 0, distance: 5 },
    ]);
  });
});

describe.each(['linear', 'dual-quaternion'])('with %s skinning', (skinning) => {
  test.each([
    ['morphs past 0 and 1', { clip: 'Sway', time: 1.9 }, 4, 1],
    ['a morph that pulls back', { clip: 'Sway', time: 1 }, 8, 1],
    ['sharp bends and a scaled joint', { clip: 'Coil', time: 1 }, 8, 1],
    ['a mirror', { clip: 'Coil', time: 0.25 }, 4, -1],
  ])('rays agree with brute force under %s', (_, layer, influences, sign) => {
    const instance = new ModelInstance(createModel(creatureParts({ influences })), { skinning });
    instance.transform = mat4.scaleLocal(placement(), [sign, 1, 1]);
    instance.pose(layer);
    expect(expectBruteForceHits(instance, 1500)).toBeGreaterThan(200);
  });

  test('no ray from inside gets out by a vertex, an edge or a seam', () => {
    const instance = new ModelInstance(model, { skinning });
    instance.pose({ clip: 'Nod', time: 0.9 });
    instance.meshes[1].visible = false;
    const { positions, indices } = instance.meshes[0];
    const origin = [0.01, 0.6, 0.02];
    for (let at = 0; at < indices.length; at += 3) {
      const [a, b] = [0, 1].map((corner) => vec3.load(positions, indices[at + corner] * 3));
      for (const target of [a, vec3.lerp(a, b, 0.5)]) {
        expect(instance.raycast({ origin, direction: vec3.subtract(target, origin) })).not.toBeNull();
      }
    }
  });

  test.each([
    ['on a planet', 1, [6.4e6, -2e6, 3e6]],
    ['a micron tall', 1e-6, [0, 0, 0]],
    ['a thousand kilometres tall', 1e6, [0, 0, 0]],
  ])('a model %s is hit in the same places', (_, size, translation) => {
    const [near, moved] = [0, 1].map(() => new ModelInstance(model, { skinning }));
    for (const instance of [near, moved]) instance.pose({ clip: 'Sway', time: 0.7 });
    moved.transform = mat4.compose({ translation, scale: [size, size, size] });
    let hits = 0;
    for (const { origin, direction } of raysAt(near.bounds(), 300)) {
      const expected = near.raycast({ origin, direction });
      const hit = moved.raycast({ origin: mat4.transformPoint(moved.transform, origin), direction });
      expect(hit?.triangle).toBe(expected?.triangle);
      if (!hit) continue;
      hits++;
      const point = vec3.divideScalar(vec3.subtract(hit.point, translation), size);
      expectClose(
        [hit.distance / size, point],
        [expected.distance, expected.point],
        skinning === 'linear' ? 1e-7 : 2e-5,
      );
    }
    expect(hits).toBeGreaterThan(50);
  });
});

test('rays meet what three.js poses', () => {
  const layers = [
    { clip: 'Sway', time: 1.1 },
    { clip: 'Coil', time: 0.5 },
  ];
  const instance = new ModelInstance(model);
  instance.pose(layers);
  const meshes = posePeer(parts, layers).positions.map((positions, index) => ({ ...parts.meshes[index], positions }));
  const rays = raysAt(instance.bounds(), 500);
  const expected = rays.map((ray) => bruteForce(meshes, ray)?.distance ?? -1);
  expectClose(
    rays.map((ray) => instance.raycast(ray)?.distance ?? -1),
    expected,
    1e-4,
  );
  expect(expected.filter((distance) => distance > 0).length).toBeGreaterThan(100);
});

test("a vertex between two joints is hit though it lies outside each one's box", () => {
  const attributes = { ...tetrahedron().attributes, joints: [], weights: [] };
  for (let vertex = 0; vertex < 4; vertex++) {
    attributes.joints.push(0, 1, 0, 0);
    attributes.weights.push(1, 1, 0, 0);
  }
  const nodes = [{ translation: [-10, 0, 0] }, { translation: [10, 0, 0] }, { meshes: [0], skin: 0 }];
  const torn = createModel({ nodes, skins: [{ joints: [0, 1] }], meshes: [{ ...tetrahedron(), attributes }] });
  expect(new ModelInstance(torn).raycast(toward(0.25, 0.25)).distance).toBe(4.5);
});

describe('a hit', () => {
  test('has its length, point, normal, mesh and joint', () => {
    const instance = new ModelInstance(blocks);
    const hit = instance.raycast(toward(0.1, 1.8));
    expectClose(hit, { distance: 4.75, point: [0.1, 1.8, 0.25], normal: [0, 0, 1], joint: 'Head', node: 1 });
    expect(hit.mesh).toBe(instance.meshes[1]);
    expect(instance.raycast(toward(0.4, 1)).joint).toBe('ArmLeft');
  });

  test('names the joint with the most weight at the point, under a mirror too', () => {
    const attributes = {
      positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
      joints: [0, 3, 0, 0, 1, 3, 0, 0, 2, 3, 0, 0],
      weights: [3, 2, 0, 0, 3, 2, 0, 0, 3, 2, 0, 0],
    };
    const nodes = [...['a', 'b', 'c', 'all'].map((name) => ({ name })), { meshes: [0], skin: 0 }];
    const instance = new ModelInstance(
      createModel({ nodes, skins: [{ joints: [0, 1, 2, 3] }], meshes: [{ attributes }] }),
    );
    for (const sign of [1, -1]) {
      instance.transform = mat4.scaling([1, 1, sign]);
      const rays = [toward(0.1, 0.1), toward(0.8, 0.1), toward(0.1, 0.8), toward(0.5, 0.3)];
      expect(rays.map((ray) => instance.raycast(ray).joint)).toEqual(['a', 'b', 'c', 'all']);
      expect(instance.raycast(rays[0]).normal).toEqual([0, 0, sign]);
    }
  });

  test('on a mesh with no skin names the joint that carries it, or none', () => {
    expect(new ModelInstance(model).raycast(toward(0.05, 3.3))).toMatchObject({ joint: 'head', node: 4 });
    const rock = createModel({ nodes: [{}, { meshes: [0] }], meshes: [tetrahedron()] });
    expect(new ModelInstance(rock).raycast(toward(0.1, 0.1))).toMatchObject({ joint: null, node: 1 });
  });

  test.each([1, -1])('obeys near, far and faces, under a scale of sign %d', (sign) => {
    const instance = new ModelInstance(blocks);
    instance.transform = mat4.scaling([sign, 1, 1]);
    const distance = (options, z) => instance.raycast(toward(0.125, 1.75, z), options)?.distance;
    const options = [
      { far: 4.75 },
      { far: 4.7 },
      { near: 4.8 },
      { near: 5.25 },
      { near: 5.3 },
      { faces: 'back' },
      { faces: 'front' },
    ];
    expect(options.map((each) => distance(each))).toEqual([4.75, undefined, 5.25, 5.25, undefined, 5.25, 4.75]);
    expect([distance({}, 0), distance({ faces: 'front' }, 0), distance({}, -1)]).toEqual([0.25, undefined, undefined]);
  });

  test('passes through a hidden mesh, and follows each change at once', () => {
    const instance = new ModelInstance(blocks);
    const side = { origin: [5, 1, 0], direction: [-1, 0, 0] };
    expect(instance.raycast(side).joint).toBe('ArmLeft');
    instance.meshes[2].visible = false;
    expect(instance.raycast(side).joint).toBe('Body');
    instance.setJoint('Body', { rotation: quat.fromAxisAngle([0, 1, 0], Math.PI) });
    expect(instance.raycast(side).joint).toBe('ArmRight');
    instance.transform = mat4.translation([0, 0, 9]);
    expect(instance.raycast(side)).toBeNull();
  });

  test('is null for no direction or a model of no size, and a ray that is not finite is refused', () => {
    const instance = new ModelInstance(blocks);
    expect(instance.raycast({ origin: [0, 1, 0], direction: [0, 0, 0] })).toBeNull();
    expect(() => instance.raycast(toward(Number.NaN, 0))).toThrow(/ModelInstance.raycast: the ray's origin/);
    instance.transform = mat4.scaling([0, 0, 0]);
    expect(instance.raycast(toward(0, 0))).toBeNull();
  });

  test('is found on a flat mesh along each axis, and at its very corner', () => {
    for (const axis of [0, 1, 2]) {
      const turned = (...v) => v.map((_, index) => v[(index + axis) % 3]);
      const positions = [turned(0, 0, 0), turned(1, 0, 0), turned(0, 1, 0)].flat();
      const flat = new ModelInstance(
        createModel({ nodes: [{ meshes: [0] }], meshes: [{ attributes: { positions } }] }),
      );
      for (const x of [0, 0.5, 1]) {
        expect(flat.raycast({ origin: turned(x, 0, 2), direction: turned(-0, 0, -1) }).distance).toBe(2);
      }
    }
  });
});

describe('raycastInstances', () => {
  const crowd = Array.from({ length: 48 }, (_, index) => {
    const instance = new ModelInstance(index % 3 ? model : blocks, {
      skinning: index % 4 ? 'linear' : 'dual-quaternion',
    });
    instance.transform = mat4.translation([(index % 7) * 0.8, 0, Math.floor(index / 7) * 0.8]);
    instance.pose({ time: index * 0.13, loop: true });
    instance.meshes[0].visible = index % 5 > 0;
    return instance;
  });
  const rays = raysAt({ min: [0, 0, 0], max: [6, 3, 6] }, 200);

  test('gives the nearest hit of brute force, in a crowd of mixed models that overlap', () => {
    const meshes = crowd.flatMap((instance) => instance.meshes.filter(({ visible }) => visible));
    let hits = 0;
    for (const ray of rays) {
      const [hit, expected] = [raycastInstances(crowd, ray), bruteForce(meshes, ray)];
      expect(hit?.mesh).toBe(expected?.mesh);
      if (!hit) continue;
      hits++;
      expectClose(hit.distance, expected.distance, 1e-4);
      const { instance, ...own } = hit;
      expect(instance.raycast(ray)).toEqual(own);
    }
    expect(hits).toBeGreaterThan(150);
  });

  test('finds the nearest of a long file, from either end', () => {
    const file = Array.from({ length: 80 }, (_, index) => {
      return Object.assign(new ModelInstance(blocks), { transform: mat4.translation([0, 0, -((index * 37) % 80)]) });
    });
    expect(raycastInstances(file, toward(0, 1.8)).distance).toBe(4.75);
    expect(raycastInstances(file, { origin: [0, 1.8, -80], direction: [0, 0, 1] }).distance).toBe(0.75);
  });

  test('takes any iterable, and a filter that may cast rays of its own', () => {
    const kept = crowd.filter((_, index) => index % 2);
    const filter = (instance) => {
      instance.raycast(rays[0]);
      return kept.includes(instance);
    };
    for (const ray of rays.slice(0, 50)) {
      const [hit, expected] = [
        raycastInstances(new Set(crowd), ray, { filter, far: 9 }),
        raycastInstances(kept, ray, { far: 9 }),
      ];
      expect(hit?.instance).toBe(expected?.instance);
      expect(hit?.distance).toBe(expected?.distance);
    }
  });

  test('gives null for no one, and names an element that is no instance', () => {
    expect(raycastInstances([], rays[0])).toBeNull();
    expect(() => raycastInstances([crowd[0], model], rays[0])).toThrow(/element 1 .* not a ModelInstance/);
  });
});

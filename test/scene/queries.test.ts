import { mat4, vec3 } from 'trihedron';
import { blockCharacter, createModel, ModelInstance, plantFeet } from 'trihedron/animation';
import { Bvh } from 'trihedron/mesh';
import { SceneIndex } from 'trihedron/scene';
import { expect, test } from 'vitest';
import { creatureParts } from '../animation/creature.js';
import { samples } from '../animation/kinematics/support.js';
import { along, anyPlacement, changes, creature, cube, cubeMesh, farthestVertex, pick, standing } from './support.js';

/** Each query, with arguments that meet a scene which is spread about `center`. */
function questions({ vector, direction, random }, center) {
  const place = (size) => vec3.add(center, vector(size));
  const ray = () => ({ origin: place(4), direction: direction() });
  const start = place(3);
  const capsule = { start, end: vec3.add(start, vector(2)), radius: random() };
  return [
    ['raycast', [ray()], {}],
    ['raycast', [ray()], { near: 1, far: 9, faces: 'back' }],
    ['raycastAll', [ray()], {}],
    ['closestPoint', [place(12)], {}],
    ['sweep', [{ center: place(5), radius: 0.3 }, vector(12)], {}],
    ['sweep', [capsule, vector(6)], { faces: 'front' }],
    ['overlap', [capsule], {}],
    ['overlap', [{ min: start, max: vec3.add(start, [1, 2, 1]) }], {}],
  ];
}

const listOf = (answer) => (answer === null ? [] : [answer].flat());

/** A tree of the triangles where an entry puts them. */
function placedCube({ transform }) {
  const positions = new Float64Array(24);
  for (let at = 0; at < 24; at += 3) {
    positions.set(mat4.transformPoint(transform, cubeMesh.positions.slice(at, at + 3)), at);
  }
  const mirrors = mat4.determinant(transform) < 0;
  const indices = cubeMesh.indices.map((index, at, all) => (mirrors ? all[at + [0, 1, -1][at % 3]] : index));
  return new Bvh({ positions, indices });
}

test.each([0, 1e6])(
  'every query gives what a scan gives, as entries come, change and go, %d from the origin',
  (far) => {
    const sample = samples(far + 1);
    const center = [far, 0, -far];
    const placement = () => mat4.multiply(mat4.translation(center), anyPlacement(sample, 3));
    const scene = new SceneIndex();
    const tree = cube();
    const entries = [];
    const { move, matrices, ...shapings } = changes;
    let hitCount = 0;
    for (let tick = 0; tick < 12; tick++) {
      while (entries.length < 12 + (tick % 3) * 6) {
        entries.push(scene.add(sample.random() < 0.4 ? tree : new ModelInstance(creature), placement()));
      }
      for (let left = 4; left > 0; left--) scene.remove(entries.splice(sample.random() * entries.length, 1)[0]);
      for (const entry of entries) {
        if (sample.random() < 0.3) entry.transform = placement();
        if (entry.object !== tree) pick(Object.values(shapings), sample)(entry.object, sample);
      }
      scene.update(tick);

      const scanned = entries.map((entry) => ({
        entry,
        object: entry.object === tree ? placedCube(entry) : entry.object,
      }));
      for (const [name, inputs, options] of [...questions(sample, center), ...questions(sample, center)]) {
        const refused = pick(entries, sample);
        const actual = listOf(scene[name](...inputs, { ...options, filter: (entry) => entry !== refused }));
        const all = scanned
          .filter(({ entry }) => entry !== refused)
          .flatMap(({ entry, object }) => listOf(object[name](...inputs, options)).map((hit) => ({ ...hit, entry })))
          .sort((a, b) => a.distance - b.distance || (b.depth ?? 0) - (a.depth ?? 0));
        const expected = name === 'raycastAll' || name === 'overlap' ? all : all.slice(0, 1);
        expect(actual.map(({ entry }) => entries.indexOf(entry))).toEqual(
          expected.map(({ entry }) => entries.indexOf(entry)),
        );
        for (const [index, hit] of actual.entries()) {
          if (hit.entry.object !== tree) expect(hit).toEqual(expected[index]);
          expect(hit.distance).toBeCloseTo(expected[index].distance, 7);
          expect(hit.depth ?? 0).toBeCloseTo(expected[index].depth ?? 0, 7);
        }
        hitCount += actual.length;
      }
    }
    expect(hitCount).toBeGreaterThan(200);
  },
);

test('a tree that is not moved gives its own hits, and of equal hits the first entry has it', () => {
  const scene = new SceneIndex();
  const tree = cube();
  const [first, second] = [scene.add(tree), scene.add(tree)];
  scene.update();
  const ray = along([-5, 0.3, 0.1], [3, 0.1, 0.2]);
  const { entry, ...hit } = scene.raycast(ray);
  expect(hit).toEqual(tree.raycast(ray));
  expect(entry).toBe(first);
  expect(scene.raycast(ray, { filter: (other) => other !== first }).entry).toBe(second);
});

test('each of thousands is found, in one spot, in a row, far off or shuffled', () => {
  const scene = new SceneIndex();
  const tree = cube();
  const { random } = samples(3);
  for (let count = 0; count < 500; count++) scene.add(tree, mat4.translation([-9, 0, 0]));
  scene.add(tree, mat4.translation([0, 1e15, 0]));
  scene.add(new Bvh({ positions: [], indices: [] }));
  const entries = Array.from({ length: 1531 }, () => scene.add(tree));
  for (let round = 0; round < 2; round++) {
    entries.forEach((entry, index) => {
      entry.transform = mat4.translation([index * 3, 0, 0]);
    });
    scene.update();
    let asked = 0;
    const filter = () => ++asked > 0;
    const found = entries.map((_, index) => scene.raycast(along([index * 3, 0.5, -5], [0, 0, 1]), { filter }).entry);
    expect(found.every((entry, index) => entry === entries[index])).toBe(true);
    expect(asked).toBe(entries.length);
    entries.sort(() => random() - 0.5);
  }
  expect(scene.overlap({ center: [-9, 0, 0], radius: 2 })).toHaveLength(500 * 12);
});

test('queries see the last update, and change no instance', () => {
  const scene = new SceneIndex();
  const player = standing(blockCharacter(), [4, 0, 0]);
  const entry = scene.add(player);
  const ray = along([0, 1.75, 0]);
  expect(scene.raycast(ray)).toBeNull();
  scene.update();
  entry.transform = mat4.translation([9, 0, 0]);
  player.setJoint('Head', { scale: [2, 2, 2] });
  player.meshesNamed('Head')[0].visible = false;
  scene.add(cube(), mat4.translation([2, 1, 0]));
  scene.remove(entry);
  const before = [player.transform, player.savePose().values, player.meshes[1].positions.slice()];
  expect(scene.raycast(ray)).toMatchObject({ distance: 3.75, joint: 'Head', mesh: player.meshes[1], entry });
  expect([player.transform, player.savePose().values, player.meshes[1].positions]).toEqual(before);
  expect(player.transform[12]).toBe(9);
  scene.update();
  expect(scene.raycastAll(along([0, 1.75, 0.1])).map(({ distance }) => distance)).toEqual([1, 3]);
});

test('more characters than have stand-ins are told apart', () => {
  const scene = new SceneIndex();
  const model = blockCharacter();
  const entries = Array.from({ length: 300 }, (_, index) => scene.add(standing(model, [index + 1, 0, 0])));
  scene.update();
  const hits = scene.raycastAll(along([0, 1.8, 0.1]), { faces: 'front' });
  expect(hits.map(({ distance, joint, entry }) => [distance, joint, entries.indexOf(entry)])).toEqual(
    entries.map((_, index) => [index + 0.75, 'Head', index]),
  );
});

test('a box that is kept for a whole clip holds every vertex, between keys too', () => {
  const halfTurn = { node: 1, path: 'rotation', times: [0, 1], values: [0, 0, 0.6, 0.8, 0, 0, -0.79, 0.61] };
  const up = { node: 0, path: 'translation' };
  const model = createModel({
    ...creatureParts(),
    clips: [
      ...creatureParts().clips,
      { channels: [halfTurn] },
      { channels: [{ ...up, times: [0, 1, 1, 2], values: [0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 0] }] },
      {
        channels: [
          {
            ...up,
            interpolation: 'cubic',
            times: [0, 1],
            values: [0, 0, 0, 0, 0, 0, 0, 9, 0, 0, -9, 0, 0, 0, 0, 0, 0, 0],
          },
        ],
      },
    ],
  });
  const scene = new SceneIndex();
  const { object: instance } = scene.add(new ModelInstance(model));
  for (let clip = 0; clip < model.clips.length; clip++) {
    for (let tick = 0; tick < 200; tick++) {
      instance.pose({ clip, time: (tick * 0.137) % 2 });
      scene.update();
      if (tick > 170) expect(farthestVertex(scene, instance, {}, 4)).toBeLessThan(1e-5);
    }
  }
});

test('a shape slides over the seams between entries, and stops at a wall', () => {
  const scene = new SceneIndex();
  const tree = cube();
  for (let x = 0; x < 10; x += 2) scene.add(tree, mat4.translation([x, -1, 0]));
  const wall = scene.add(tree, mat4.translation([9, 1, 0]));
  scene.update();
  const hit = scene.sweep({ start: [0, 0.5, 0], end: [0, 1.5, 0], radius: 0.5 }, [20, 0, 0]);
  expect(hit.entry).toBe(wall);
  expect(hit.distance).toBeCloseTo(7.5, 12);
});

test('a refit is seen at once, at every time', () => {
  const scene = new SceneIndex({ history: 1 });
  const tree = cube();
  const entry = scene.add(tree);
  scene.update(0);
  entry.transform = mat4.translation([2, 0, 0]);
  scene.update(1);
  const distances = () => [0, 0.5, 1].map((time) => scene.raycast(along([-5, 10.5, 0]), { time })?.distance);
  expect(distances()).toEqual([undefined, undefined, undefined]);
  tree.refit(cubeMesh.positions.map((value, at) => (at % 3 === 1 ? value + 10 : value)));
  expect(distances()).toEqual([4, 5, 6]);
});

test('a filter is asked once about an entry, and may query, pose, add and remove', () => {
  const scene = new SceneIndex({ history: 1 });
  const players = [3, 6].map((x) => standing(blockCharacter(), [x, 0, 0]));
  const entries = players.map((player) => scene.add(player));
  for (let count = 0; count < 40; count++) scene.add(cube(), mat4.translation([0, 9, 0]));
  scene.update(0);
  for (const player of players) player.setJoint('Head', { scale: [2, 2, 2] });
  scene.update(1);
  const asked = [];
  const filter = (entry) => {
    asked.push(entry);
    expect(scene.raycast(along([0, 1.75, 0]), { time: 0.25 }).distance).toBe(3 - 0.3125);
    players[0].pose();
    scene.remove(entry);
    scene.add(cube());
    return true;
  };
  const hits = scene.raycastAll(along([0, 1.8, 0.1]), { time: 0.5, filter, faces: 'front' });
  expect(hits.map(({ distance }) => distance)).toEqual([2.625, 5.625]);
  expect(asked).toEqual(entries);
  // So many hits take a second pass.
  asked.length = 0;
  expect(scene.overlap({ center: [0, 9, 0], radius: 2 }, { filter: (entry) => asked.push(entry) > 0 })).toHaveLength(
    480,
  );
  expect(asked).toHaveLength(40);
});

test('out is written over, and keeps nothing of an earlier hit', () => {
  const scene = new SceneIndex();
  scene.add(standing(blockCharacter(), [4, 0, 0]));
  scene.add(cube(), mat4.translation([4, 9, 0]));
  scene.update();
  const out = scene.raycast(along([0, 1.75, 0]));
  for (const ray of [along([0, 9.5, 0]), along([0, 1, 0])]) {
    expect(scene.raycast(ray, {}, out)).toBe(out);
    expect(out).toEqual(scene.raycast(ray));
  }
});

test('it is ground for plantFeet, which passes over the character itself', () => {
  const leg = (x, parent) => [
    { parent: 0, translation: [x, 0, 0] },
    { parent, translation: [0, -0.5, 0.05] },
    { parent: parent + 1, translation: [0, -0.5, -0.05], meshes: [0] },
  ];
  const foot = { attributes: { positions: cubeMesh.positions.map((value) => value / 10) }, indices: cubeMesh.indices };
  const walker = new ModelInstance(
    createModel({ nodes: [{ translation: [0, 1, 0] }, ...leg(0.25, 1), ...leg(-0.25, 4)], meshes: [foot] }),
  );
  const scene = new SceneIndex();
  scene.add(walker);
  scene.add(cube(), mat4.translation([0, -1, 0]));
  scene.add(cube(), mat4.translation([1, -0.8, 0]));
  scene.update();
  plantFeet(walker, scene, { feet: [3, 6] });
  expect(walker.worldMatrix(3)[13]).toBeCloseTo(0.2, 9);
  expect(walker.worldMatrix(6)[13]).toBeCloseTo(0, 9);
});

test('an instance has one entry, and an entry leaves once', () => {
  const scene = new SceneIndex();
  const player = new ModelInstance(creature);
  const entry = scene.add(player);
  expect(scene.add(player, mat4.translation([1, 2, 3]))).toBe(entry);
  expect(player.transform).toEqual(mat4.translation([1, 2, 3]));
  expect([new SceneIndex().remove(entry), scene.remove(entry), scene.remove(entry)]).toEqual([false, true, false]);
  expect(scene.add(player)).not.toBe(entry);
  expect(scene.remove(entry)).toBe(false);
});

test('bad input is refused by name, and the scene goes on as it was', () => {
  const scene = new SceneIndex({ history: 1 });
  const entry = scene.add(cube());
  const gone = cube();
  const ghost = scene.add(gone, mat4.translation([0, 9, 0]));
  scene.update(5);
  gone.dispose();
  const ray = along([-5, 0.5, 0]);
  const tilted = mat4.identity().with(3, 1);
  const cases = [
    [() => new SceneIndex(0.25), 'wrong-type', 'SceneIndex'],
    ...[-1, Infinity, NaN, '1'].map((history) => [() => new SceneIndex({ history }), 'out-of-range', 'SceneIndex']),
    [() => scene.add(creature), 'wrong-type', 'SceneIndex.add'],
    [() => scene.add(gone), 'disposed', 'SceneIndex.add'],
    [() => scene.add(cube(), tilted), 'not-affine', 'SceneIndex.add'],
    [() => scene.add(cube(), [1, 2, 3]), 'wrong-length', 'SceneIndex.add'],
    [() => Object.assign(entry, { transform: mat4.translation([NaN, 0, 0]) }), 'not-finite', 'SceneEntry'],
    [() => scene.remove(entry.object), 'wrong-type', 'SceneIndex.remove'],
    [() => scene.update(), 'wrong-type', 'SceneIndex.update'],
    [() => scene.update(NaN), 'not-finite', 'SceneIndex.update'],
    [() => scene.update(4), 'out-of-range', 'SceneIndex.update'],
    [() => scene.raycast(ray, { filter: () => scene.update(6) }), 'invalid-state', 'SceneIndex.update'],
    [() => scene.raycast(ray, { filter: [] }), 'wrong-type', 'SceneIndex.raycast'],
    [() => scene.raycastAll(ray, { time: '5' }), 'wrong-type', 'SceneIndex.raycastAll'],
    [() => scene.closestPoint([0, NaN, 0]), 'not-finite', 'SceneIndex.closestPoint'],
    [() => scene.sweep(ray, [1, 0, 0]), 'wrong-type', 'SceneIndex.sweep'],
    [() => scene.overlap({ center: [0, 9, 0], radius: 2 }), 'disposed', 'SceneIndex.overlap'],
  ];
  for (const [call, code, caller] of cases) expect(call).toThrow(expect.objectContaining({ code, caller }));
  expect(scene.overlap({ center: [0, 9, 0], radius: 2 }, { filter: (other) => other !== ghost })).toEqual([]);
  scene.remove(ghost);
  scene.update(6);
  expect(scene.raycastAll(ray).map(({ distance }) => distance)).toEqual([4, 6]);
});

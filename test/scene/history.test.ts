import { mat4 } from 'trihedron';
import { blockCharacter, createModel, ModelInstance, reach } from 'trihedron/animation';
import { SceneIndex } from 'trihedron/scene';
import { expect, test, vi } from 'vitest';
import { Workspace } from '../../src/animation/matrices/workspace.js';
import { samples } from '../animation/kinematics/support.js';
import { along, anyPlacement, changes, creature, cube, cubeMesh, farthestVertex, pick, standing } from './support.js';

test('a query with a time gives the bits that it gave at that tick', () => {
  const sample = samples(5);
  const { vector, direction, random } = sample;
  const scene = new SceneIndex({ history: 0.25 });
  const tree = cube();
  const entries = [];
  const numbers = new Map();
  const ways = [...Object.values(changes), (instance) => reach(instance, 'head', vector(6)), () => {}, () => {}];
  const change = () => {
    if (entries.length > 12) scene.remove(entries.splice(random() * entries.length, 1)[0]);
    while (entries.length < 10 || random() < 0.5) {
      entries.push(scene.add(random() < 0.3 ? tree : new ModelInstance(creature), anyPlacement(sample, 6)));
      numbers.set(entries.at(-1), numbers.size);
    }
    for (const entry of entries) {
      if (entry.object !== tree) pick(ways, sample)(entry.object, sample);
      else if (random() < 0.3) entry.transform = anyPlacement(sample, 6);
    }
  };
  const ask = ({ ray, ball }, time) =>
    [
      scene.raycast(ray, { time }),
      scene.raycastAll(ray, { time }),
      scene.closestPoint(ball.center, { time }),
      scene.sweep(ball, ray.origin, { time }),
      scene.overlap(ball, { time }),
    ]
      .flat()
      .map((hit) => hit && { ...hit, entry: numbers.get(hit.entry), mesh: hit.mesh?.name });

  const past = [];
  let now = 1000;
  for (let tick = 0; tick < 30; tick++) {
    now += 1 / 30;
    for (let times = tick % 5 === 0 ? 2 : 1; times > 0; times--) {
      change();
      scene.update(now);
      if (tick > 0) scene.closestPoint([0, 0, 0], { time: now - 0.01 });
    }
    const question = { ray: { origin: vector(4), direction: direction() }, ball: { center: vector(5), radius: 1 } };
    past.push({ question, answer: ask(question), between: tick > 0 && ask(question, now - 1 / 64), now });
    for (const back of [0, 1, 6].filter((ticks) => ticks < tick)) {
      const then = past[tick - back];
      expect(ask(then.question, now - back / 30)).toEqual(then.answer);
      expect(ask(then.question, then.now - 1 / 64)).toEqual(then.between);
    }
  }
  expect(past.flatMap(({ answer }) => answer).filter(Boolean).length).toBeGreaterThan(100);
});

test('between two ticks every vertex is where a blend of the poses and the transforms has it', () => {
  const sample = samples(6);
  const { hide, skinning, ...ways } = changes;
  const expected = new ModelInstance(creature);
  for (let round = 0; round < 80; round++) {
    const scene = new SceneIndex({ history: 1 });
    const { object: instance } = scene.add(new ModelInstance(creature));
    instance.skinning = expected.skinning = round % 5 === 0 ? 'dual-quaternion' : 'linear';
    const [from, to] = [0, 1].map((time) => {
      for (let left = time === 0 ? 3 : 1; left > 0; left--) pick(Object.values(ways), sample)(instance, sample);
      scene.update(time);
      return { pose: instance.savePose(), transform: instance.transform };
    });
    const time = sample.random();
    expected.pose([
      { pose: from.pose, weight: 1 - time },
      { pose: to.pose, weight: time },
    ]);
    expected.transform = mat4.interpolate(from.transform, to.transform, time);
    expect(farthestVertex(scene, expected, { time }, 3)).toBeLessThan(1e-5);
  }
});

test('between two ticks a tree turns, and keeps its size', () => {
  const sample = samples(7);
  const scene = new SceneIndex({ history: 1 });
  const entry = scene.add(cube());
  scene.update(0);
  for (let tick = 1; tick < 40; tick++) {
    const from = entry.transform;
    entry.transform = tick % 3 ? anyPlacement(sample, 3) : mat4.multiply(mat4.translation(sample.vector(9)), from);
    scene.update(tick);
    const expected = mat4.interpolate(from, entry.transform, 0.375);
    for (let at = 0; at < 24; at += 3) {
      const corner = mat4.transformPoint(expected, cubeMesh.positions.slice(at, at + 3));
      expect(scene.closestPoint(corner, { time: tick - 0.625, far: 1e-9 })).not.toBeNull();
    }
  }
});

test('between two ticks, which entries and meshes there are is as at the earlier', () => {
  const scene = new SceneIndex({ history: 1 });
  const player = standing(blockCharacter(), [4, 0, 0]);
  const leaver = scene.add(cube(), mat4.translation([10, 1, 0]));
  scene.add(player);
  scene.update(0);
  scene.remove(leaver);
  scene.add(cube(), mat4.translation([20, 1, 0]));
  player.transform = mat4.translation([8, 0, 0]);
  player.meshesNamed('Head')[0].visible = false;
  scene.update(1);
  const distances = (time) =>
    scene.raycastAll(along([0, 1.8, 0.1]), { time, faces: 'front' }).map((hit) => hit.distance);
  expect([0, 0.75, 1].map(distances)).toEqual([[3.75, 9], [6.75, 9], [19]]);
});

test('a mesh that a clip shows comes half way, and a pose pinned under a flat joint holds', () => {
  const model = createModel({
    nodes: [{ meshes: [0], hidden: true }],
    meshes: [{ attributes: { positions: cubeMesh.positions }, indices: cubeMesh.indices }],
    clips: [{ channels: [], visibility: [{ node: 0, times: [0], values: [1] }] }],
  });
  const scene = new SceneIndex({ history: 1 });
  const { object: crate } = scene.add(standing(model, [0, 9, 0]));
  const { object: player } = scene.add(standing(blockCharacter(), [4, 0, 0]));
  player.setJointMatrices(0, player.jointMatrices().fill(0, 0, 12));
  scene.update(0);
  crate.pose({ clip: 0 });
  player.pose({ time: 0.25 });
  player.transform = mat4.translation([6, 0, 0]);
  scene.update(1);
  expect([0.4, 0.6].map((time) => scene.raycast(along([-5, 9.5, 0]), { time })?.distance)).toEqual([undefined, 4]);
  expect(scene.raycast(along([0, 1.75, 0]), { time: 0.5 }).distance).toBe(4.75);
});

test('a query resolves only the characters that it comes near', () => {
  const scene = new SceneIndex({ history: 1 });
  const model = blockCharacter();
  const players = Array.from({ length: 100 }, (_, index) => standing(model, [index * 10, 0, 0]));
  for (const player of players) scene.add(player);
  for (let tick = 0; tick < 4; tick++) {
    players.forEach((player, index) => {
      player.pose({ time: tick / 8, weight: index % 2 ? 1 : 0.5 });
      if (index % 3 === 0) player.setJoint('ArmLeft', { scale: [1, 1.1, 1] });
    });
    scene.update(tick / 8);
  }
  const enter = vi.spyOn(Workspace.prototype, 'enter');
  for (const time of [0.125, 0.2]) {
    enter.mockClear();
    expect(scene.raycast(along([495, 1.75, 0]), { time }).entry.object).toBe(players[50]);
    expect(new Set(enter.mock.calls.map(([{ transform }]) => transform[12]).filter((x) => x > 0))).toEqual(
      new Set([500]),
    );
  }
  enter.mockRestore();
});

test('a time outside the history is refused, with the times that there are', () => {
  const scene = new SceneIndex({ history: 0.25 });
  scene.add(cube());
  const cast = (time) => () => scene.raycast(along([-5, 0.5, 0]), { time });
  expect(cast(0)).toThrow('SceneIndex.raycast: time is 0, outside the history, which is empty until the first update.');
  scene.update(10);
  expect(cast(9.9)).toThrow('outside the history, which runs from 10 to 10.');
  scene.update(11);
  expect([scene.earliest, scene.latest]).toEqual([10.75, 11]);
  expect(cast(10.75)().distance).toBe(4);
  for (const time of [10, 10.74, 11.001]) {
    const details = { time, earliest: 10.75, latest: 11, history: 0.25 };
    expect(cast(time)).toThrow(expect.objectContaining({ name: 'RangeError', code: 'out-of-range', details }));
  }
  const forgetful = new SceneIndex();
  forgetful.update(3);
  expect(() => forgetful.overlap({ center: [0, 0, 0], radius: -1 }, { time: 2 })).toThrow('the option history');
});

test.each([0, 1.8e9])(
  'the far end of the history can be asked for at every tick of a clock that starts at %d',
  (start) => {
    const scene = new SceneIndex({ history: 0.25 });
    const entry = scene.add(cube());
    for (let tick = 0, now = start; tick < 200; tick++, now += 1 / 60) {
      entry.transform = mat4.translation([tick, 0, 0]);
      scene.update(now);
      if (tick >= 15) expect(scene.raycast(along([-1, 0.5, 0]), { time: now - 0.25 }).distance).toBe(tick - 15);
    }
  },
);

import { mat4, quat } from 'trihedron';
import { blockCharacter, createModel, ModelInstance, Pose } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { makers, sameBits } from './jobs.js';
import { watchedPool } from './watch.js';

/** A skinned, morphed mesh, and a rigid copy of it that is mirrored. */
function createLimb() {
  const { floats, indices } = makers();
  const attributes = {
    positions: floats(3 * 303),
    joints: indices('uint16', 4 * 303, (at) => at % 2),
    weights: floats(4 * 303, 0),
  };
  const turn = [...quat.identity(), ...quat.fromAxisAngle([1, 1, 0], 2)];
  return createModel({
    nodes: [
      { name: 'upper' },
      { name: 'lower', parent: 0 },
      { meshes: [0], skin: 0 },
      { meshes: [0], scale: [-1, 2, 1] },
    ],
    skins: [{ joints: [0, 1] }],
    meshes: [{ attributes, targets: [{ positions: floats(3 * 303) }] }],
    clips: [
      { name: 'bend', channels: [{ node: 1, path: 'rotation', times: [0, 1], values: turn }] },
      { name: 'swell', channels: [{ node: 2, path: 'weights', times: [0, 1], values: [0, 1] }] },
    ],
  });
}

const poseOf = (index) =>
  [
    { clip: 'bend', time: index / 7, loop: true },
    [
      { time: 0.3, weight: 0.4 },
      { clip: 1, time: index / 300, additive: true },
    ],
    [
      { clip: 'swell', time: 2 },
      { clip: 'bend', time: 0.5, mask: { lower: 0.5 } },
    ],
    [],
    { clip: null },
  ][index % 5];
const placeOf = (index) =>
  mat4.compose({ translation: [index, 0, 1e3], rotation: quat.fromAxisAngle([0, 1, 0], index) });

function expectAsInstances(crowd, model, skinning, poses, transforms) {
  const instance = new ModelInstance(model, { skinning });
  const wrong = poses.filter((pose, index) => {
    instance.transform = transforms[index];
    instance.pose(pose);
    return crowd.meshes.some((mesh, part) =>
      ['positions', 'normals'].some((name) => {
        const length = 3 * mesh.vertexCount;
        return (
          mesh[name] &&
          !sameBits(mesh[name].subarray(index * length, (index + 1) * length), instance.meshes[part][name])
        );
      }),
    );
  });
  expect(wrong).toEqual([]);
}

test.each([
  ['linear', 300],
  ['dual-quaternion', 300],
  ['linear', 5],
])('a crowd has the bits of instances posed one by one: %s, %i', async (skinning, count) => {
  const { pool, sent } = await watchedPool({ threads: 3 });
  const model = createLimb();
  const crowd = pool.createCrowd(model, count + 1, { skinning, normals: true });
  for (const shift of [0, 1]) {
    const poses = Array.from({ length: count }, (_, index) => poseOf(index + shift));
    const transforms = poses.map((_, index) => placeOf(index + shift));
    await crowd.pose(poses, shift ? new Float64Array(transforms.flat()) : transforms);
    expectAsInstances(crowd, model, skinning, poses, transforms);
  }
  expect(crowd.meshes[0].positions.subarray(-909).every((value) => value === 0)).toBe(true);
  expect(sent() > 0).toBe(count > 5);
});

test('crowds of two models share a pool, a hidden mesh is left alone, and the arena still works', async () => {
  const { pool } = await watchedPool({ threads: 2 });
  const models = [blockCharacter(), createLimb()];
  const poses = Array.from({ length: 500 }, (_, index) => ({ time: index / 500 }));
  const crowds = models.map((model) => pool.createCrowd(model, 500));
  const hidden = crowds[1].meshes[1];
  hidden.visible = false;
  await Promise.all(crowds.map((crowd) => crowd.pose(poses)));
  expectAsInstances(crowds[0], models[0], 'linear', poses, Array(500).fill(mat4.identity()));
  expectAsInstances({ meshes: [crowds[1].meshes[0]] }, models[1], 'linear', poses, Array(500).fill(mat4.identity()));
  expect(hidden.positions.every((value) => value === 0)).toBe(true);
  await pool.transformPoints(mat4.translation([0, 0, 4]), hidden.positions, hidden.positions);
  expect(hidden.positions.at(-1)).toBe(4);
});

test('bad input names its cause, and the crowd works afterwards', async () => {
  const { pool } = await watchedPool({ threads: 2, bytes: 2 ** 22 });
  const model = createLimb();
  expect(() => pool.createCrowd(model, 1000)).toThrow('need 7272000 bytes');
  expect(() => pool.createCrowd(model, -1)).toThrow('capacity is -1');
  expect(() => pool.createCrowd({}, 1)).toThrow('createModel or loadModel');
  expect(pool.arena.bytesLeft).toBe(2 ** 22);

  const crowd = pool.createCrowd(model, 200);
  await expect(crowd.pose(Array(201).fill({}))).rejects.toThrow('capacity is 200');
  await expect(crowd.pose([{ clip: 'jump' }])).rejects.toThrow('"bend", "swell"');
  await expect(crowd.pose([{ time: Number.NaN }])).rejects.toThrow('time is NaN');
  await expect(crowd.pose([{}], [])).rejects.toThrow('a list of 1 matrices');
  await expect(crowd.pose([{}], [Array(16).fill(1)])).rejects.toThrow('transforms[0] must be affine');
  await expect(crowd.pose(Array(200).fill({ mask: ['tail'] }))).rejects.toThrow('no joint or node "tail"');
  await crowd.pose(Array(200).fill({}));
  expectAsInstances(crowd, model, 'linear', [{}], [mat4.identity()]);
});

test.each([3, 200])(
  'a crowd of %i takes poses, nested blends and references, and says which members are mirrored',
  async (count) => {
    const { pool } = await watchedPool({ threads: 2, bytes: 2 ** 22 });
    const model = createLimb();
    const instance = new ModelInstance(model);
    instance.pose({ clip: 'bend', time: 0.4 });
    instance.setJoint('upper', { scale: [1, -1, 1] });
    const flipped = instance.savePose();
    const kinds = [
      flipped,
      [
        { pose: flipped, weight: 0.2 },
        { layers: [{ clip: 'bend', time: 0.9 }], mask: ['lower'] },
      ],
      [
        { clip: 'swell', time: 0.5 },
        { clip: 'bend', time: 0.7, additive: true, reference: new Pose(model) },
      ],
    ];
    const poses = Array.from({ length: count }, (_, index) => kinds[index % 3]);
    const transforms = poses.map((_, index) => mat4.scaling([index % 2 ? -1 : 1, 1, 1]));
    const crowd = pool.createCrowd(model, count);
    await crowd.pose(poses, transforms);
    expectAsInstances(crowd, model, 'linear', poses, transforms);

    // The skin is mirrored by its joint or its place, but not by both. The rigid copy is mirrored at rest.
    const [skinned, rigid] = crowd.meshes;
    expect([...skinned.mirrors]).toEqual(poses.map((_, index) => (index % 2) ^ Number(index % 3 === 0)));
    expect([...rigid.mirrors]).toEqual(poses.map((_, index) => 1 - (index % 2)));
    expect([0, 1].map((index) => [...rigid.indicesOf(index).slice(0, 3)])).toEqual([
      [0, 2, 1],
      [0, 1, 2],
    ]);
    expect(() => rigid.indicesOf(count)).toThrow(expect.objectContaining({ code: 'out-of-range' }));

    const before = skinned.positions.slice();
    const faulty = [...Array(count - 1).fill({ clip: 'swell', time: 1 }), { mask: ['tail'] }];
    await expect(crowd.pose(faulty)).rejects.toMatchObject({ code: 'unknown-name', caller: 'Crowd.pose' });
    expect(sameBits(skinned.positions, before)).toBe(true);
  },
);

test('crowds that are disposed give back the arena, in any order, and their room begins as zeros again', async () => {
  const { pool } = await watchedPool({ threads: 2, bytes: 2 * 200 * 7272 + 40 });
  const poses = Array.from({ length: 200 }, (_, index) => poseOf(index));
  const shared = createLimb();
  const crowds = [pool.createCrowd(shared, 200)];
  const own = pool.arena.float32(10).fill(7);
  for (let round = 0; round < 8; round++) {
    const model = round % 3 ? shared : createLimb();
    const crowd = pool.createCrowd(model, 200);
    expect([pool.arena.bytesLeft, crowd.meshes[1].positions.some(Boolean)]).toEqual([0, false]);
    await crowd.pose(poses);
    expectAsInstances(crowd, model, 'linear', poses.slice(0, 5), Array(5).fill(mat4.identity()));
    crowds.push(crowd);
    crowds.splice(round % 2, 1)[0].dispose();
  }
  crowds[0].dispose();
  crowds[0].dispose();
  expect([pool.arena.bytesLeft, crowds[0].meshes[0].positions.length, own[0], own[9]]).toEqual([
    2 * 200 * 7272,
    0,
    7,
    7,
  ]);
  await expect(crowds[0].pose([{}])).rejects.toMatchObject({ code: 'disposed' });
});

test('a crowd that is disposed while it is being posed keeps its room until that is done', async () => {
  const { pool } = await watchedPool({ threads: 2, bytes: 200 * 7272 });
  const crowd = pool.createCrowd(createLimb(), 200);
  const posing = crowd.pose(Array(200).fill({}));
  crowd.dispose();
  expect(pool.arena.bytesLeft).toBe(0);
  await posing;
  expect(pool.arena.float32(50 * 7272).some(Boolean)).toBe(false);
});

test.each([1, 200])(
  'a small pool reserves little, and still poses %i of a model that is larger than it',
  async (count) => {
    const { pool } = await watchedPool({ threads: 2, bytes: count * 3636 });
    const { floats } = makers();
    const targets = Array.from({ length: 5 * count }, () => ({ positions: floats(909) }));
    const model = createModel({
      nodes: [{ meshes: [0], weights: floats(targets.length) }],
      meshes: [{ attributes: { positions: floats(909) }, targets }],
    });
    const crowd = pool.createCrowd(model, count);
    const transforms = Array.from({ length: count }, (_, index) => placeOf(index));
    await crowd.pose(Array(count).fill({}), transforms);
    expectAsInstances(crowd, model, 'linear', Array(count).fill({}), transforms);
    expect(crowd.meshes[0].positions.buffer.byteLength).toBeLessThan(2 ** 22 + 13 * count * 3636);
  },
);

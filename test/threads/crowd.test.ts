import { mat4, quat } from 'trihedron';
import { blockCharacter, createModel, ModelInstance } from 'trihedron/animation';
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

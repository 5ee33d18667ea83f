import { mat4, quat, vec3 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { loadModel, writeClips } from 'trihedron/gltf';
import { expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { characterFile } from '../support/character-file.js';
import { expectClose } from '../support/close.js';
import { GltfFile, TRIANGLE } from './file.js';
import { jsonOf, validationErrors } from './validate.js';

const rise = { name: 'Rise', channels: [{ node: 0, path: 'translation', times: [0, 1], values: [0, 0, 0, 0, 2, 0] }] };

/** A valid file of one triangle, drawn by node 0. */
function fileOf(node = {}) {
  const file = new GltfFile();
  file.draw({ attributes: { POSITION: file.accessor('VEC3', TRIANGLE, { min: [0, 0, 0], max: [1, 1, 0] }) } }, node);
  return file;
}

async function written(file, clips, options = {}) {
  const bytes = await writeClips(file, clips, options);
  expect(await validationErrors(bytes)).toEqual([]);
  return { bytes, json: jsonOf(bytes), model: await loadModel(bytes) };
}

function placeOf(model, node, time) {
  const instance = new ModelInstance(model);
  instance.pose({ clip: model.clips.length - 1, time });
  return instance.worldMatrix(node);
}

test('the clips come after the file’s own, and all that it had stays as it was', async () => {
  const file = await characterFile();
  const before = jsonOf(file);
  const { bytes, json, model } = await written(file, [{ ...rise, name: 'Walk' }]);
  expect(model.clips.map(({ name }) => name)).toEqual(['Walk', 'Walk_2']);
  for (const list of ['accessors', 'bufferViews', 'animations']) json[list].length = before[list].length;
  expect({ ...json, buffers: before.buffers }).toEqual(before);
  const binaryOf = (glb) =>
    Buffer.from(glb)
      .subarray(28 + Buffer.from(glb).readUInt32LE(12))
      .subarray(0, before.buffers[0].byteLength);
  expect(binaryOf(bytes)).toEqual(binaryOf(file));
});

test('extensions that nobody knows are kept, and a file with no buffer gets one', async () => {
  const given = {
    asset: { version: '2.0' },
    nodes: [{ extras: { a: 'é' } }],
    extensionsUsed: ['ACME_thing'],
    extensions: { ACME_thing: { b: [1] } },
  };
  expect((await written(Buffer.from(JSON.stringify(given)), [rise])).json).toMatchObject(given);
});

test('a .gltf takes in its buffers and images', async () => {
  const file = fileOf();
  const png = Buffer.from(
    'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==',
    'base64',
  );
  file.add('images', { uri: 'skin.png' });
  file.add('buffers', { uri: 'second.bin', byteLength: file.binary.length });
  file.json.bufferViews[0].buffer = 1;
  const files = { 'first.bin': Buffer.alloc(file.binary.length), 'second.bin': file.binary, 'skin.png': png };
  const { json, model } = await written(Buffer.from(file.text('first.bin')), [rise], { files });
  expect(JSON.stringify(json)).not.toContain('uri');
  expect([[...model.meshes[0].attributes.positions], [...model.images[0].bytes]]).toEqual([TRIANGLE, [...png]]);
});

test('a moved node’s matrix becomes its three parts, and one with a shear is refused', async () => {
  const matrix = mat4.compose({ rotation: quat.fromAxisAngle([0, 1, 0], 1), scale: [2, -1, 3] });
  const { model } = await written(fileOf({ matrix }).glb(), [rise]);
  expectClose(placeOf(model, 0, 0), matrix);
  await expect(writeClips(fileOf({ matrix: mat4.shearing([1, 0, 0]) }).glb(), [rise])).rejects.toMatchObject({
    code: 'unsupported',
  });
});

test.each([
  ['keys before zero', { path: 'translation', times: [-1, 1], values: [0, 0, 0, 4, 0, 0] }],
  [
    'a curve from before zero',
    { path: 'scale', interpolation: 'cubic', times: [-1, 1], values: [0, 1, 2, 5, 3, 0].flatMap((x) => [x, 1, 1]) },
  ],
  [
    'two keys at one time',
    { path: 'translation', times: [0, 0.5, 0.5, 1], values: [0, 1, 5, 6].flatMap((x) => [x, 0, 0]) },
  ],
  ['rotations that are not of unit length', { path: 'rotation', times: [0, 1], values: [0, 0, 0, 2, 0, 3, 0, 3] }],
  [
    'steps that repeat',
    {
      path: 'translation',
      interpolation: 'step',
      times: [0, 0.2, 0.6, 1],
      values: [1, 1, 2, 2].flatMap((x) => [x, 0, 0]),
    },
  ],
])('a clip with %s, that outlasts its keys, is written as valid glTF that plays the same', async (_, channel) => {
  const clip = {
    minDuration: 3,
    channels: [
      { ...rise.channels[0], node: 0 },
      { node: 0, ...channel },
    ],
  };
  const { model } = await written(fileOf().glb(), [clip]);
  expect(model.clips[0].duration).toBe(3);
  for (const time of [0, 0.3, 0.7, 2])
    expectClose(placeOf(model, 0, time), placeOf(createModel({ nodes: [{}], clips: [clip] }), 0, time), 1e-5);
});

test('a clip with no keys is written, and so is one that hides a node', async () => {
  const visibility = [{ node: 0, times: Float32Array.of(0, 1), values: Float32Array.of(1, 0) }];
  const { model } = await written(fileOf().glb(), [{ channels: [] }, { channels: [], visibility }]);
  expect(model.clips).toMatchObject([{ duration: 0 }, { duration: 1, visibility }]);
});

test('keys are dropped while every joint of a long chain stays within the tolerance in the world, in any unit', async () => {
  const random = seededRandom(3);
  const times = Array.from({ length: 241 }, (_, key) => key / 120);
  const channels = Array.from({ length: 10 }, (_, node) => {
    const [axis, rate] = [[0.2 * random(), 0, 1], 2 + 2 * random()];
    return {
      node,
      path: 'rotation',
      times,
      values: times.flatMap((time) => quat.fromAxisAngle(axis, 0.2 * Math.sin(rate * time))),
    };
  });
  // A chord misses a sine by Aω²h²/8, so ten equal shares of 0.001 need some 530 of the 2,410 keys, and of 0.01 some 170.
  for (const [unit, tolerance, most] of [
    [1, 0.001, 600],
    [100, 0.01, 200],
  ]) {
    const nodes = Array.from({ length: 11 }, (_, node) => ({
      ...(node < 10 && { children: [node + 1] }),
      ...(node > 0 ? { translation: [0.1, 0, 0] } : { scale: [unit, unit, unit] }),
    }));
    const { model } = await written(Buffer.from(JSON.stringify({ asset: { version: '2.0' }, nodes })), [{ channels }], {
      tolerance,
    });
    const exact = createModel({ nodes: model.nodes, clips: [{ channels }] });
    const strays = times.map((time) =>
      vec3.distance(placeOf(model, 10, time + 0.003).slice(12), placeOf(exact, 10, time + 0.003).slice(12)),
    );
    expect(Math.max(...strays)).toBeLessThanOrEqual(tolerance * unit);
    expect(Math.max(...strays)).toBeGreaterThan(0.5 * tolerance * unit);
    expect(model.clips[0].channels.reduce((sum, channel) => sum + channel.times.length, 0)).toBeLessThan(most);
  }
});

test('a steady move keeps its ends alone', async () => {
  const times = [0, 1, 2, 3, 4];
  const { model } = await written(
    fileOf().glb(),
    [{ channels: [{ node: 0, path: 'translation', times, values: times.flatMap((time) => [time, 0, 0]) }] }],
    { tolerance: 0 },
  );
  expect([...model.clips[0].channels[0].times]).toEqual([0, 4]);
});

test.each([
  [[{ channels: [{ ...rise.channels[0], node: 7 }] }], {}, 'invalid-model'],
  [[rise], { tolerance: -1 }, 'out-of-range'],
  [rise, {}, 'wrong-type'],
])('bad clips and options are refused', async (clips, options, code) => {
  await expect(writeClips(fileOf().glb(), clips, options)).rejects.toMatchObject({ code, caller: 'writeClips' });
});

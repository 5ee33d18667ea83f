import { createModel, ModelInstance } from 'trihedron/animation';
import { bakeGlb, loadModel } from 'trihedron/gltf';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { GltfFile, triangleFile } from './file.js';

const HIDDEN = { extensions: { KHR_node_visibility: { visible: false } } };
const visibilityOf = (node) => `/nodes/${node}/extensions/KHR_node_visibility/visible`;

/** Loads the file with one clip, which has a channel under `KHR_animation_pointer` for each row. */
async function load(file, rows) {
  file.require('KHR_animation_pointer');
  file.add('animations', {
    channels: rows.map(([pointer], sampler) => ({
      sampler,
      target: { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
    })),
    samplers: rows.map(([, type, times, values, interpolation]) => ({
      input: file.accessor('SCALAR', times),
      output: file.accessor(type, values),
      interpolation,
    })),
  });
  const warnings = [];
  const model = await loadModel(file.glb(), { onWarning: (message) => warnings.push(message) });
  return { model, warnings, instance: new ModelInstance(model) };
}

function morphed(weights) {
  const file = new GltfFile();
  file.draw({ targets: weights.map(() => ({ POSITION: 0 })) }, { weights });
  return file;
}

test("a pointer moves, turns and scales a node, by the channels' own paths", async () => {
  const { model, instance, warnings } = await load(triangleFile(), [
    ['/nodes/0/translation', 'VEC3', [0, 1], [0, 0, 0, 0, 0, 8]],
    ['/nodes/0/rotation', 'VEC4', [0], [0, 0, 1, 0]],
    ['/nodes/0/scale', 'VEC3', [0], [2, 3, 1]],
  ]);
  instance.pose({ clip: 0, time: 0.25 });
  expectClose(instance.bounds(), { min: [-2, -3, 2], max: [0, 0, 2] }, 1e-6);
  expect([model.clips[0].channels.map(({ path }) => path), warnings]).toEqual([
    ['translation', 'rotation', 'scale'],
    [],
  ]);
});

test('single weights each follow their own keys and rule, and the rest keep their defaults', async () => {
  const { instance } = await load(morphed([0, 0, 0, 0.75]), [
    ['/nodes/0/weights/0', 'SCALAR', [0, 4], [0, 1], 'LINEAR'],
    ['/nodes/0/weights/1', 'SCALAR', [0.5, 2], [0.25, 1], 'STEP'],
    // From 0 to 1 with level ends: the smoothstep.
    ['/nodes/0/weights/2', 'SCALAR', [1, 3], [9, 0, 0, 0, 1, 9], 'CUBICSPLINE'],
  ]);
  for (let time = 0; time <= 4.5; time += 0.125) {
    instance.pose({ clip: 0, time });
    const share = Math.min(Math.max((time - 1) / 2, 0), 1);
    const expected = [Math.min(time / 4, 1), time < 2 ? 0.25 : 1, share * share * (3 - 2 * share), 0.75];
    expectClose([...instance.meshes[0].morphWeights], expected, 1e-6);
  }
});

test('a single weight is laid over a channel of them all', async () => {
  const { instance } = await load(morphed([0, 0]), [
    ['/nodes/0/weights/1', 'SCALAR', [0, 1], [0, 1]],
    ['/nodes/0/weights', 'SCALAR', [0, 2], [0, 9, 1, 9]],
  ]);
  instance.pose({ clip: 0, time: 0.5 });
  expect([...instance.meshes[0].morphWeights]).toEqual([0.25, 0.5]);
});

test('a hidden node keeps its meshes only if a clip can show them, and a clone keeps it all', async () => {
  const file = new GltfFile();
  const [shown, never, below] = [file.draw({}, HIDDEN), file.draw({}, HIDDEN), file.draw()];
  file.json.nodes[never].children = [below];
  const { model } = await load(file, [
    [visibilityOf(shown), 'SCALAR', [0, 3], Uint8Array.of(0, 255), 'STEP'],
    [visibilityOf(below), 'SCALAR', [0], Uint8Array.of(1), 'STEP'],
  ]);
  expect(model.nodes.map(({ meshes, hidden }) => [meshes, hidden])).toEqual([
    [[0], true],
    [[], true],
    [[], undefined],
  ]);
  const visibility = { node: shown, times: Float32Array.of(0, 3), values: Float32Array.of(0, 1) };
  expect(model.clips[0]).toMatchObject({ duration: 3, channels: [], visibility: [visibility, { node: below }] });
  expect(createModel(structuredClone(model))).toEqual(model);
});

test('any other pointer is skipped with a warning, and still counts toward the length', async () => {
  const { model, warnings } = await load(triangleFile(), [
    ['/materials/0/emissiveFactor', 'VEC3', [2], [1, 1, 1]],
    ['/materials/1/emissiveFactor', 'VEC3', [0], [1, 1, 1]],
    ['/nodes/7/scale', 'VEC3', [0], [1, 1, 1]],
    ['/nodes/0/weights/0', 'SCALAR', [0], [1]],
  ]);
  expect(model.clips[0]).toMatchObject({ duration: 2, channels: [] });
  expect(warnings).toEqual(
    [/materials\/\*\/emissiveFactor/, /no such node/, /morph target/].map((text) => expect.stringMatching(text)),
  );
  expect(createModel(structuredClone(model)).clips[0].duration).toBe(2);
});

test('a mesh that a clip shows comes last, and is baked only while it is shown', async () => {
  const file = new GltfFile();
  file.draw({}, { name: 'Flash', ...HIDDEN });
  file.draw({}, { name: 'Gun' });
  const { instance } = await load(file, [[visibilityOf(0), 'SCALAR', [0, 1], Uint8Array.of(0, 1), 'STEP']]);
  const bakedAt = async (time) => {
    instance.pose({ clip: 0, time });
    return (await loadModel(await bakeGlb(instance))).nodes.map(({ name }) => name);
  };
  expect([await bakedAt(0.5), await bakedAt(1)]).toEqual([['Gun'], ['Gun', 'Flash']]);
  expect(instance.meshes.map(({ visible }) => visible)).toEqual([true, true]);
});

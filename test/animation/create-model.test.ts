import { createModel, ModelInstance } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { creatureParts } from './creature.js';

/** The creature's parts, with the field at a dotted path replaced. */
function changed(path, value) {
  const parts = creatureParts();
  const keys = path.split('.');
  const last = keys.pop();
  keys.reduce((part, key) => part[key], parts)[last] = value;
  return parts;
}

test.each([
  ['nodes', undefined, /need an array of nodes/],
  ['nodes.1', null, /node 1 is null/],
  ['nodes.0.parent', 4, /cycle/],
  ['nodes.2.parent', 2, /node 2 \("chest"\) is its own ancestor/],
  ['nodes.2.parent', 7, /parent = 7, which is out of range/],
  ['nodes.2.translation', [0, Number.NaN, 0], /translation\[1\] = NaN/],
  ['nodes.2.rotation', [0, 0, 1], /3 numbers in rotation, but needs 4/],
  ['nodes.2.matrix', new Array(16).fill(1), /last row/],
  ['nodes.5.meshes', [2], /meshes\[0\] = 2/],
  ['nodes.5.skin', 1, /skin = 1/],
  ['nodes.5.weights', [1], /1 numbers in weights, but needs 2/],
  ['skins.0.joints.4', 9, /joints\[4\] = 9/],
  ['skins.0.inverseBindMatrices', [], /needs 80/],
  ['meshes.0.attributes.positions.7', Infinity, /mesh 0 \("skin"\) has positions\[7\] = Infinity/],
  ['meshes.0.attributes.positions.7', 1e39, /positions\[7\] = 1e\+39/],
  ['meshes.0.attributes.positions.7', '1', /positions\[7\] = "1"/],
  ['meshes.0.attributes.joints.0', 5, /joint 5 is out of range: skin 0 has 5/],
  ['meshes.0.attributes.weights.0', -1, /weights\[0\] = -1, which is negative/],
  ['meshes.0.attributes.weights', undefined, /joints but no weights/],
  ['meshes.0.attributes.normals', [0, 1, 0], /3 numbers in normals, but needs 351/],
  ['meshes.0.targets.1.positions', [], /targets\[1\].positions/],
  ['meshes.0.targets.1', null, /targets\[1\] = null/],
  ['meshes.0.targets', {}, /needs an array for targets/],
  ['meshes.1.attributes', undefined, /needs an array for positions/],
  ['meshes.1.indices.2', 4, /indices\[2\] = 4, which is out of range/],
  ['meshes.1.indices.2', 0.5, /indices\[2\] = 0.5/],
  ['meshes.1.indices', [0, 1], /not a multiple of 3/],
  ['meshes.1.indices', undefined, /4 vertices do not make whole triangles/],
  ['meshes.1.material', 0, /material = 0/],
  ['clips.0.channels.0.node', 7, /clip 0 \("Sway"\) has channels\[0\].node = 7/],
  ['clips.0.channels.0.path', 'position', /"position", which is none of "translation"/],
  ['clips.0.channels.0.path', 'weights', /no morph targets/],
  ['clips.0.channels.0.times', [0, 2, 1, 3], /go backward at key 2/],
  ['clips.0.channels.0.times', [], /no keys/],
  ['clips.0.channels.0.interpolation', 'cubic', /16 numbers in channels\[0\].values, but needs 48/],
])('createModel names the fault when %s is %j', (path, value, message) => {
  expect(() => createModel(changed(path, value))).toThrow(RangeError);
  expect(() => createModel(changed(path, value))).toThrow(message);
});

test('a name cannot put control characters in a message', () => {
  const instance = new ModelInstance(createModel(changed('clips.0.name', '\u001b[2J\u009b\u202e\n')));
  expect(() => instance.pose({ clip: 'Run' })).toThrow(/^[ -~]+$/);
});

test('a model is a copy of its parts, with weights that sum to one and the duration of each clip', () => {
  const parts = creatureParts();
  const positions = new Float32Array(parts.meshes[0].attributes.positions);
  parts.meshes[0].attributes.positions = positions;
  parts.meshes[0].attributes.weights.splice(0, 8, 2, 6, 0, 0, 0, 0, 0, 0);
  const model = createModel(parts);
  positions.fill(7);
  expect(model.meshes[0].attributes.positions[1]).toBe(0);
  expect([...model.meshes[0].attributes.weights.subarray(0, 8)]).toEqual([0.25, 0.75, 0, 0, 1, 0, 0, 0]);
  expect(model.clips.map(({ name, duration }) => [name, duration])).toEqual([
    ['Sway', 2],
    ['Coil', 1],
    ['Nod', 1],
  ]);
});

test("a model's clone is no model, but is the parts of an equal one", () => {
  const model = createModel(creatureParts({ influences: 8 }));
  const clone = structuredClone(model);
  expect(() => new ModelInstance(clone)).toThrow(/one that createModel or loadModel gave/);
  expect(() => new ModelInstance(Promise.resolve(model))).toThrow(/await it first/);
  expect(createModel(clone)).toEqual(model);
});

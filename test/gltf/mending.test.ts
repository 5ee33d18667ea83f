import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { GltfFile, TRIANGLE, triangleFile } from './file.js';

const set = Object.assign;
const NAN = Number.NaN;
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
const [SAIL, ROOT, TIP, SPARE] = [0, 1, 2, 3];

const primitive = (file) => file.json.meshes[0].primitives[0];
const thrice = (values) => [...values, ...values, ...values];
const influences = (file, joints, weights) => ({
  JOINTS_0: file.accessor('VEC4', Uint8Array.from(thrice(joints))),
  WEIGHTS_0: file.accessor('VEC4', thrice(weights)),
});
const bind = (file, ...matrices) =>
  set(file.json.skins[0], { inverseBindMatrices: file.accessor('MAT4', matrices.flat()) });
const outside = (file, fields) => file.draw(fields, { name: 'Outside' });

/** Adds a channel to the first clip. */
function channel(file, target, times, values, sampler = {}) {
  const type = { rotation: 'VEC4', weights: 'SCALAR' }[target.path] ?? 'VEC3';
  const { channels, samplers } = file.json.animations[0];
  samplers.push({ input: file.accessor('SCALAR', times), output: file.accessor(type, values), ...sampler });
  channels.push({ sampler: samplers.length - 1, target });
}
const scaleRoot = (file, ...rest) => channel(file, { node: ROOT, path: 'scale' }, ...rest);

/** A triangle on the joint Tip, which a clip lifts by 4 in a second. Root and Spare move no vertex themselves. */
function sail(change) {
  const file = new GltfFile();
  file.draw({ attributes: influences(file, [1, 0, 0, 0], [1, 0, 0, 0]) }, { skin: 0 });
  file.json.nodes.push({ name: 'Root', children: [TIP] }, { name: 'Tip' }, { name: 'Spare' });
  file.add('skins', { joints: [ROOT, TIP, SPARE] });
  file.add('scenes', { nodes: [SAIL, ROOT, SPARE] });
  file.animate({ node: TIP, path: 'translation' }, [0, 1], [0, 0, 0, 0, 0, 4], { name: 'Lift' });
  change(file);
  return file;
}

async function load(file) {
  const warnings = [];
  const model = await loadModel(file.glb(), { onWarning: (message) => warnings.push(message) });
  return { model, warnings, instance: new ModelInstance(model) };
}

test('a sound file gives no warning', async () => {
  expect((await load(sail(() => {}))).warnings).toEqual([]);
});

test.each([
  ['too few values', (f) => scaleRoot(f, [0, 1], [2, 2, 2]), /3 numbers for 2 keys.*"Lift" plays without that channel/],
  ['a value that is NaN', (f) => scaleRoot(f, [0], [2, NAN, 2]), /not a finite number.*channel/],
  ['a time that is NaN', (f) => scaleRoot(f, [NAN], [2, 2, 2]), /not a finite number.*channel/],
  ['no keys', (f) => scaleRoot(f, [], []), /no keys/],
  ['a sampler of −1', (f) => scaleRoot(f, [0], [2, 2, 2], { input: -1 }), /samplers\[1\].input is -1/],
  ['values of the wrong type', (f) => scaleRoot(f, [0], [2, 2, 2], { output: 0 }), /type of the values/],
  [
    'values past their view',
    (f) => [scaleRoot(f, [0], [2, 2, 2]), f.json.accessors.at(-1).count++],
    /runs past.*channel/,
  ],
  [
    'a channel with no sampler',
    (f) => f.json.animations[0].channels.push({ sampler: 9, target: { node: 1 } }),
    /sampler is 9/,
  ],
  ['a channel that is null', (f) => f.json.animations[0].channels.push(null), /channels\[1\] is null/],
  ['a channel of no node', (f) => channel(f, { path: 'scale' }, [0], [2, 2, 2]), /names no node/],
  ['a channel of a missing node', (f) => channel(f, { node: 9, path: 'scale' }, [0], [2, 2, 2]), /node is 9/],
  ['an unknown path', (f) => channel(f, { node: ROOT, path: 'color' }, [0], [2, 2, 2]), /unknown path "color"/],
  ['weights with no targets', (f) => channel(f, { node: SAIL, path: 'weights' }, [0], [1]), /morph target.*lacks/],
  ['an unknown interpolation', (f) => set(f.json.animations[0].samplers[0], { interpolation: 'SMOOTH' }), /linear/],
  ['keys out of order', (f) => scaleRoot(f, [0, 1, 0.25], [1, 1, 1, 1, 1, 1, 9, 9, 9]), /go backward/],
  ['keys before zero', (f) => scaleRoot(f, [-1], [1, 1, 1]), /before time 0/],
  [
    'a stray joint of weight 0',
    (f) => set(primitive(f).attributes, influences(f, [1, 255, 0, 0], [1, 0, 0, 0])),
    /weight of zero/,
  ],
  [
    'a negative weight',
    (f) => set(primitive(f).attributes, influences(f, [1, 0, 0, 0], [1.2, -0.2, 0, 0])),
    /negative/,
  ],
  ['a second set with no weights', (f) => set(primitive(f).attributes, { JOINTS_1: 0 }), /JOINTS_1 and WEIGHTS_1/],
  ['an unused joint that is no node', (f) => set(f.json.skins[0].joints, { 0: null }), /joints\[0\] is null/],
  [
    'an unused joint bound by NaN',
    (f) => bind(f, Array(16).fill(NAN), IDENTITY, IDENTITY),
    /joints\[0\].*inverse bind/,
  ],
  [
    'an unused joint bound by zeros',
    (f) => bind(f, Array(16).fill(0), IDENTITY, IDENTITY),
    /joints\[0\].*inverse bind/,
  ],
  ['an unused joint with no matrix', (f) => bind(f, IDENTITY, IDENTITY), /joints\[2\].*inverse bind/],
  ['an unused skin with no joints', (f) => f.add('skins', { joints: [] }), /skins\[1\].joints/],
  [
    'an unused joint turned by nulls',
    (f) => set(f.json.nodes[SPARE], { rotation: [NAN, 0, 0, 0] }),
    /rotation\[0\] is null/,
  ],
  ['an empty node with a matrix of zeros', (f) => f.add('nodes', { matrix: Array(16).fill(0) }), /node 4.*last row/],
  ['a skinned node with a short scale', (f) => set(f.json.nodes[SAIL], { scale: [1] }), /nodes\[0\].scale/],
  [
    'an empty node with two parents',
    (f) => [SAIL, TIP].map((at) => set(f.json.nodes[at], { children: [SPARE] })),
    /two parents/,
  ],
  ['a name that is a number', (f) => set(f.json.nodes[TIP], { name: 7 }), /name is 7/],
  ['normals that are not there', (f) => set(primitive(f).attributes, { NORMAL: 99 }), /NORMAL.* is 99/],
  [
    'too few normals',
    (f) => set(primitive(f).attributes, { NORMAL: f.accessor('VEC3', [0, 0, 1]) }),
    /count of .*NORMAL/,
  ],
  ['UVs of −1', (f) => set(primitive(f).attributes, { TEXCOORD_0: -1 }), /TEXCOORD_0/],
  ['a material of −1', (f) => set(primitive(f), { material: -1 }), /material is -1/],
  ['a texture of −1', (f) => f.add('materials', { normalTexture: { index: -1 } }), /normalTexture.index is -1/],
  [
    'a colour of three',
    (f) => f.add('materials', { pbrMetallicRoughness: { baseColorFactor: [1, 1, 1] } }),
    /baseColorFactor/,
  ],
  ['an object in a morph target', (f) => set(primitive(f), { targets: [{ extra: { name: 'A' } }] }), /"extra"/],
  ['a morph of colours', (f) => set(primitive(f), { targets: [{ COLOR_0: 2 }] }), /morphs its COLOR_0/],
  [
    'an idle morph target of NaN',
    (f) => set(primitive(f), { targets: [{ POSITION: f.accessor('VEC3', Array(9).fill(NAN)) }] }),
    /targets\[0\]/,
  ],
  ['a default weight of null', (f) => set(f.json.meshes[0], { weights: [null] }), /weights\[0\] is null/],
  ['an unused accessor of no type', (f) => f.add('accessors', { count: 1, componentType: 5126 }), /type is missing/],
  ['an unused buffer that is missing', (f) => f.add('buffers', { uri: 'gone.bin', byteLength: 4 }), /gone.bin/],
  ['a buffer that overstates its length', (f) => set(f.json.buffers[0], { byteLength: 9999 }), /states 9,999 bytes/],
  ['a buffer that states no length', (f) => set(f.json.buffers[0], { byteLength: undefined }), /states 0 bytes/],
  ['a buffer that understates its length', (f) => set(f.json.buffers[0], { byteLength: 4 }), /states 4 bytes/],
  [
    'a broken mesh outside the scene',
    (f) => outside(f, { indices: f.accessor('SCALAR', Uint8Array.of(0, 1, 9)) }),
    /indices\[2\] = 9/,
  ],
  ['a node outside the scene with no such mesh', (f) => f.add('nodes', { mesh: 9 }), /mesh is 9/],
  ['an unknown extension', (f) => f.add('extensionsUsed', 'ACME_warp'), /"ACME_warp" is not read/],
  [
    'an undeclared extension',
    (f) => set(f.json.nodes[TIP], { extensions: { ACME_warp: {} } }),
    /"ACME_warp" is not read/,
  ],
  [
    'a vertex of NaN that is not drawn',
    (f) => {
      const POSITION = f.accessor('VEC3', [...TRIANGLE.map((value, at) => (at % 3 === 2 ? 2 : value)), NAN, 0, 0]);
      f.json.scenes[0].nodes.push(
        f.draw({ attributes: { POSITION }, indices: f.accessor('SCALAR', Uint8Array.of(0, 1, 2)) }),
      );
    },
    /not finite, in a vertex that is not drawn/,
  ],
])('with %s, the shape holds and one warning says what is lost', async (_, change, warning) => {
  const { instance, warnings } = await load(sail(change));
  instance.pose({ clip: 'Lift', time: 0.5 });
  expectClose(instance.bounds(), { min: [0, 0, 2], max: [1, 1, 2] }, 1e-6);
  expect(warnings).toEqual([expect.stringMatching(warning)]);
});

const brokenTarget = (file) => set(primitive(file), { targets: [{ POSITION: file.accessor('VEC3', [1, 1, 1]) }] });

test.each([
  [
    'a joint in use that is turned by nulls',
    (f) => set(f.json.nodes[TIP], { rotation: [NAN, 0, 0, 0] }),
    /nodes\[2\].rotation/,
  ],
  [
    'a parent of that joint with a broken place',
    (f) => set(f.json.nodes[ROOT], { translation: [1] }),
    /nodes\[1\].translation/,
  ],
  ['a joint in use with two parents', (f) => set(f.json.nodes[SPARE], { children: [TIP] }), /two parents/],
  ['a joint in use that is no node', (f) => set(f.json.skins[0].joints, { 1: 7 }), /joints\[1\] is 7, out of range/],
  [
    'a joint in use that is bound by NaN',
    (f) => bind(f, IDENTITY, Array(16).fill(NAN), IDENTITY),
    /inverseBindMatrices/,
  ],
  ['a joint in use with no matrix', (f) => bind(f, IDENTITY), /inverseBindMatrices/],
  ['a skin that is not there', (f) => set(f.json.nodes[SAIL], { skin: 5 }), /skin is 5/],
  [
    'a weight that is NaN',
    (f) => set(primitive(f).attributes, influences(f, [1, 0, 0, 0], [NAN, 0, 0, 0])),
    /weights\[0\]/,
  ],
  [
    'too few weights',
    (f) => set(primitive(f).attributes, { WEIGHTS_0: f.accessor('VEC4', [1, 0, 0, 0]) }),
    /count of .*WEIGHTS_0/,
  ],
  [
    'a broken morph target with a weight',
    (f) => [brokenTarget(f), set(f.json.meshes[0], { weights: [1] })],
    /targets\[0\]/,
  ],
  [
    'a broken morph target in a clip',
    (f) => [brokenTarget(f), channel(f, { node: SAIL, path: 'weights' }, [0], [1])],
    /targets\[0\]/,
  ],
])('%s would give a wrong shape, and is refused', async (_, change, message) => {
  await expect(load(sail(change))).rejects.toThrow(message);
});

test('a node with a skin and instances is drawn as three.js draws it: each copy, unskinned', async () => {
  const { instance, warnings } = await load(
    sail((file) => {
      const attributes = { TRANSLATION: file.accessor('VEC3', [0, 0, 0, 5, 0, 0]) };
      file.json.nodes[SAIL].extensions = { EXT_mesh_gpu_instancing: { attributes } };
    }),
  );
  expect(instance.bounds()).toEqual({ min: [0, 0, 0], max: [6, 1, 0] });
  expect(warnings).toEqual([expect.stringMatching(/both a skin and instances/)]);
});

test('a clip keeps the length of a channel that moves nothing', async () => {
  const { model, warnings } = await load(
    sail((file) => {
      const hidden = { extensions: { KHR_node_visibility: { visible: false } } };
      const node = file.draw({ targets: [{ POSITION: 2 }] }, hidden);
      file.json.scenes[0].nodes.push(node);
      channel(file, { node, path: 'weights' }, [0, 4], [0, 1]);
    }),
  );
  expect([model.clips[0].duration, warnings]).toEqual([4, []]);
});

test.each([
  [(f) => set(f.json, { meshes: [], nodes: [] }), /has no mesh/],
  [(f) => set(f.json, { nodes: [] }), /no node of a scene draws them/],
  [(f) => set(f.json, { scenes: [{}, { nodes: [0] }] }), /default scene, number 0, holds none.*other scene/],
  [
    (f) => set(f.json.nodes[0], { extensions: { KHR_node_visibility: { visible: false } } }),
    /KHR_node_visibility hides/,
  ],
  [(f) => set(primitive(f), { indices: f.accessor('SCALAR', Uint8Array.of(0, 1)) }), /no triangle, line or point/],
])('when nothing is drawn, a warning says why (%#)', async (change, reason) => {
  expect((await load(triangleFile(change))).warnings).toEqual([expect.stringMatching(reason)]);
});

test('a set of UVs keeps its number when one before it is missing', async () => {
  const file = triangleFile((f) =>
    set(primitive(f).attributes, { TEXCOORD_1: f.accessor('VEC2', [1, 2, 3, 4, 5, 6]) }),
  );
  expect((await load(file)).model.meshes[0].attributes.uvs.map((uvs) => uvs.join(''))).toEqual(['000000', '123456']);
});

test('a position near the largest float has normals and tangents', async () => {
  const file = new GltfFile();
  const POSITION = file.accessor('VEC3', [0, 0, 0, 1e38, 0, 0, 0, 1e38, 0]);
  file.draw({ attributes: { POSITION, TEXCOORD_0: file.accessor('VEC2', [0, 0, 1, 0, 0, 1]) } });
  const [{ normals, tangents }] = (await load(file)).instance.meshes;
  expectClose([...normals, ...tangents], [...thrice([0, 0, 1]), ...thrice([1, 0, 0, -1])], 1e-6);
});

describe('VRM', () => {
  const bonesOf = async (extensions) =>
    (await load(sail((file) => set(file.json, { extensions })))).model.humanoidBones;

  test('every version gives its bones the names of 1.0', async () => {
    const expected = { hips: 0, leftThumbMetacarpal: 1, leftThumbProximal: 2 };
    const map = Object.fromEntries(Object.entries(expected).map(([name, node]) => [name, { node }]));
    const list = ['hips', 'leftThumbProximal', 'leftThumbIntermediate'].map((bone, node) => ({ bone, node }));
    expect(await bonesOf({ VRM: { humanoid: { humanBones: [...list, { bone: 'jaw', node: -1 }] } } })).toEqual(
      expected,
    );
    expect(await bonesOf({ VRMC_vrm: { humanoid: { humanBones: map } } })).toEqual(expected);
    expect(await bonesOf({ VRMC_vrm_animation: { humanoid: { humanBones: map } } })).toEqual(expected);
    expect(await bonesOf({ VRM: {} })).toBeUndefined();
  });

  test("morph targets take their names from a primitive's extras", async () => {
    const file = new GltfFile();
    const targets = [{ POSITION: file.accessor('VEC3', thrice([0, 0, 4])) }];
    file.draw({ targets, extras: { targetNames: ['Smile'] } }, { name: 'Sail' });
    const { instance } = await load(file);
    instance.setMorphWeights('Sail', { Smile: 0.5 });
    expect(instance.bounds()).toEqual({ min: [0, 0, 2], max: [1, 1, 2] });
  });
});

import fc from 'fast-check';
import { ModelInstance } from 'trihedron/animation';
import { bakeGlb, loadModel } from 'trihedron/gltf';
import { expect, onTestFinished, test, vi } from 'vitest';
import { isTrihedronError } from '../../src/errors/index.js';
import { characterFile } from '../support/character-file.js';
import { compress } from './compress.js';
import { GltfFile, TRIANGLE, triangleFile } from './file.js';
import { jsonOf } from './validate.js';

const set = Object.assign;
const primitive = (file) => file.json.meshes[0].primitives[0];
const zeros = (file, count) => file.add('accessors', { type: 'VEC3', componentType: 5126, count });

function skin(file, joint) {
  set(primitive(file).attributes, {
    JOINTS_0: file.accessor('VEC4', new Uint8Array(12).fill(joint)),
    WEIGHTS_0: file.accessor('VEC4', Array(12).fill(1)),
  });
  file.json.nodes[0].skin = file.add('skins', { joints: [file.add('nodes', {})] });
}

test.each([
  ['nothing', '', /empty/],
  ['an FBX', 'Kaydara FBX Binary  \0', /not glTF.*FBX/],
  ['an OBJ', '# cube\nv 0 0 0\n', /not glTF.*OBJ/],
  ['a ZIP', 'PK\x03\x04', /not glTF.*ZIP/],
  ['a web page', '\n<!DOCTYPE html>', /not glTF.*web page/],
  ['a Git LFS pointer', 'version https://git-lfs.github.com/spec/v1\n', /git lfs pull/],
  ['UTF-16', Buffer.from(`\ufeff${triangleFile().text()}`, 'utf16le'), /UTF-16/],
  ['other JSON', '{"name":"x"}', /JSON, but not glTF/],
  ['glTF 1', '{"asset":{"version":"1.0"}}', /version "1.0"/],
  ['a later glTF', '{"asset":{"version":"2.1","minVersion":"2.1"}}', /needs glTF "2.1"/],
  ['a GLB of version 1', 'glTF\x01\0\0\0\x0c\0\0\0', /version 1/],
  ['half a .gltf', triangleFile().text().slice(0, 90), /JSON is cut off/],
])('%s is refused for what it is', async (_, contents, message) => {
  await expect(loadModel(Buffer.from(contents))).rejects.toThrow(message);
});

test('a GLB that is cut off anywhere says so', async () => {
  const glb = triangleFile().glb();
  for (let length = 4; length < glb.length; length++) {
    await expect(loadModel(glb.subarray(0, length))).rejects.toThrow(/cut off/);
  }
});

test.each([
  [
    'an index out of range',
    (f) => set(primitive(f), { indices: f.accessor('SCALAR', Uint16Array.of(0, 1, 3)) }),
    /indices\[2\] = 3.*out of range/,
  ],
  [
    'an index of a strip out of range',
    (f) => set(primitive(f), { mode: 5, indices: f.accessor('SCALAR', Uint16Array.of(0, 1, 9)) }),
    /= 9.*out of range/,
  ],
  ['a joint out of range', (f) => skin(f, 1), /joint 1 is out of range/],
  ['a mesh that is not there', (f) => set(f.json.nodes[0], { mesh: 4 }), /nodes\[0\].mesh is 4, out of range/],
  ['a scene that is not there', (f) => set(f.json, { scene: 1, scenes: [{}] }), /scene is 1, out of range/],
  ['a node that is its own child', (f) => set(f.json.nodes[0], { children: [0] }), /cycle/],
  ['a cycle outside the scene', (f) => f.json.nodes.push({ children: [2] }, { children: [1] }), /cycle/],
  ['a cycle under a root', (f) => f.json.nodes.push({ children: [2] }, { children: [3] }, { children: [2] }), /cycle/],
  ['a position that is NaN', (f) => f.binary.writeFloatLE(Number.NaN, 4), /positions\[1\] = NaN.*not a finite/],
  ['a position that is infinite', (f) => f.binary.writeFloatLE(Infinity, 8), /not a finite/],
  ['a translation that is text', (f) => set(f.json.nodes[0], { translation: [0, '1', 0] }), /translation\[1\] is "1"/],
  ['a short buffer', (f) => set(f, { binary: f.binary.subarray(0, 32) }), /buffer 0: it is cut off/],
  ['a view past its buffer', (f) => set(f.json.bufferViews[0], { byteOffset: 4 }), /bufferViews\[0\] runs past/],
  [
    'an accessor past its view',
    (f) => [f.view(new Float32Array(9)), set(f.json.accessors[0], { count: 6 })],
    /accessors\[0\] runs past/,
  ],
  ['positions in two dimensions', (f) => set(f.json.accessors[0], { type: 'VEC2' }), /type of .*POSITION/],
  [
    'a sparse index out of range',
    (f) =>
      set(f.json.accessors[0], {
        sparse: {
          count: 1,
          indices: { bufferView: f.view(Uint8Array.of(3)), componentType: 5121 },
          values: { bufferView: 0 },
        },
      }),
    /sparse index 3/,
  ],
  [
    'a required extension that may change the shape',
    (f) => f.require('ACME_warp'),
    /"ACME_warp", which is not supported/,
  ],
  [
    'ten million vertices with no data',
    (f) => set(primitive(f).attributes, { POSITION: zeros(f, 1e7) }),
    /too large.*limit/,
  ],
  ['a count past any memory', (f) => set(primitive(f).attributes, { POSITION: zeros(f, 2 ** 50) }), /too large.*limit/],
  ['a buffer of 100 GB', (f) => set(f.json.buffers[0], { byteLength: 1e11 }), /too large.*limit/],
  [
    'a million copies',
    (f) => set(f.json.nodes[0], { extensions: { EXT_mesh_gpu_instancing: { attributes: { SCALE: zeros(f, 1e6) } } } }),
    /too large.*meshes to draw/,
  ],
])('%s is refused by name', async (_, change, message) => {
  await expect(loadModel(triangleFile(change).glb())).rejects.toThrow(message);
});

test('a mesh that many nodes draw counts for each of them', async () => {
  const file = new GltfFile();
  file.draw({ attributes: { POSITION: file.accessor('VEC3', Array(10_000).fill(TRIANGLE).flat()) } });
  for (let node = 0; node < 1000; node++) file.add('nodes', { mesh: 0 });
  await expect(loadModel(file.glb())).rejects.toThrow(/30,030,000 vertices to draw, where the limit is 30,000,000/);
});

test.each(['draco', 'meshopt'])('damaged %s data is refused, and the next file still loads', async (kind) => {
  const glb = await compress(await characterFile(), kind);
  const damaged = Buffer.from(glb).fill(0xff, 28 + glb.readUInt32LE(12) + (kind === 'draco' ? 14 : 0));
  await expect(loadModel(damaged)).rejects.toThrow(new RegExp(kind, 'i'));
  expect((await loadModel(glb)).meshes).toHaveLength(6);
});

test("Draco's own counts are held to the limits", async () => {
  const file = new GltfFile();
  const stream = Buffer.from('DRACO\x02\x02\x01\x00\x00\x00\xff\xff\xff\xff\x07\x03', 'latin1');
  const draco = { bufferView: file.view(stream), attributes: { POSITION: 0 } };
  file.draw({ attributes: { POSITION: zeros(file, 3) }, extensions: { KHR_draco_mesh_compression: draco } });
  await expect(loadModel(file.glb())).rejects.toThrow(/too large/);
});

test("a file's names reach no log, and reach a message only escaped", async () => {
  const logs = ['debug', 'info', 'log', 'warn', 'error'].map((level) => vi.spyOn(console, level));
  onTestFinished(() => vi.restoreAllMocks());
  const name = 'A\u001b[2J\n\u009b';
  await bakeGlb(new ModelInstance(await loadModel(triangleFile((file) => file.add('extensionsUsed', name)).glb())));
  for (const log of logs) expect(log).not.toHaveBeenCalled();
  await expect(loadModel(triangleFile((file) => file.require(name)).glb())).rejects.toThrow(
    '"A\\u001b[2J\\u000a\\u009b"',
  );
});

test('with any one field replaced, a file loads and poses, or is refused in our own words', async () => {
  const glb = Buffer.from(await characterFile());
  const pathsIn = (value) =>
    Object.entries(value).flatMap(([key, inner]) => [
      [key],
      ...(typeof inner === 'object' ? pathsIn(inner).map((path) => [key, ...path]) : []),
    ]);
  const values = [undefined, null, -1, 0, 1, 3, 0.5, 1e9, 1e300, '', 'length', true, [], {}, [null]];
  const property = fc.asyncProperty(
    fc.constantFrom(...pathsIn(jsonOf(glb))),
    fc.constantFrom(...values),
    async (path, value) => {
      const file = set(new GltfFile(), { json: jsonOf(glb), binary: glb.subarray(28 + glb.readUInt32LE(12)) });
      path.slice(0, -1).reduce((part, key) => part[key], file.json)[path.at(-1)] = value;
      const model = await loadModel(file.glb()).catch(
        (error) => expect(isTrihedronError(error.cause)).toBe(true) && null,
      );
      if (!model) return;
      const instance = new ModelInstance(model);
      if (model.clips.length > 0) instance.pose({ clip: 0, time: 0.3 });
      for (const mesh of instance.meshes) expect(mesh.positions).toHaveLength(mesh.source.attributes.positions.length);
    },
  );
  await fc.assert(property, { numRuns: 500 });
});

test.each([
  ['invalid-file', Buffer.from('PK\x03\x04'), { format: 'a ZIP archive' }],
  ['invalid-file', triangleFile((f) => set(f.json.nodes[0], { mesh: 4 })).glb(), { path: 'nodes[0].mesh' }],
  ['invalid-file', triangleFile((f) => f.binary.writeFloatLE(Number.NaN, 4)).glb(), { kind: 'mesh', index: 0 }],
  ['unsupported', triangleFile((f) => f.require('ACME_warp')).glb(), { extension: 'ACME_warp' }],
  ['too-large', triangleFile((f) => set(f.json.buffers[0], { byteLength: 1e11 })).glb(), {}],
  ['unreadable-file', Buffer.from(triangleFile().text('gone.bin')), { buffer: 0 }],
  ['unreadable-file', 'no-such-model.glb', { file: 'no-such-model.glb' }],
  ['wrong-type', 7, {}],
])('a refusal has the code %s, and its parts (%#)', async (code, source, details) => {
  const error = await loadModel(source).catch((cause) => cause);
  expect(error).toMatchObject({ code, caller: 'loadModel', details });
  expect(error.message).toBe(`loadModel: ${error.reason}`);
  expect(error.reason.endsWith(`: ${error.details.problem}`)).toBe(true);
});

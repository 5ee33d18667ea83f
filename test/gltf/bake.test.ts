import { encode } from 'fast-png';
import { mat4 } from 'trihedron';
import { blockCharacter, createModel, ModelInstance, withClips } from 'trihedron/animation';
import { bakeGlb, loadModel } from 'trihedron/gltf';
import { volume } from 'trihedron/mesh';
import { expect, test } from 'vitest';
import { characterFile } from '../support/character-file.js';
import { expectClose } from '../support/close.js';
import { compress } from './compress.js';
import { GltfFile, TRIANGLE, triangleFile } from './file.js';
import { jsonOf, validationErrors } from './validate.js';

const png = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(1, 2, 3) });
const instanceOf = async (bytes) => new ModelInstance(await loadModel(bytes));

/** Bakes, validates and loads again. */
async function bake(instance) {
  const warnings = [];
  const bytes = await bakeGlb(instance, { onWarning: (message) => warnings.push(message) });
  expect(await validationErrors(bytes)).toEqual([]);
  return { json: jsonOf(bytes), still: await instanceOf(bytes), warnings };
}

test('a baked file holds the pose at the call, its visible meshes and their materials, and nothing that moves', async () => {
  const instance = new ModelInstance(blockCharacter());
  instance.transform = mat4.translation([1, 2, 3]);
  instance.pose({ clip: 'Walk', time: 0.3 });
  instance.meshes[1].visible = false;
  const describe = ({ meshes, model }) =>
    meshes
      .filter(({ visible }) => visible)
      .map(({ positions, source }) => [[...positions], model.materials[source.material]]);
  const expected = describe(instance);
  const baking = bake(instance);
  instance.pose();
  const { json, still, warnings } = await baking;
  expect(describe(still)).toEqual(expected);
  expect([json.skins, json.animations, warnings]).toEqual([undefined, undefined, []]);
  expect(json.materials.map(({ name }) => name)).toEqual(['Tunic', 'Sleeves', 'Trousers']);
});

test('a mirrored pose faces out, and one far from the origin keeps its digits', async () => {
  const instance = new ModelInstance(blockCharacter());
  instance.transform = mat4.compose({ translation: [6378137.1, 0, 0], scale: [-1, 1, 1] });
  const { still } = await bake(instance);
  expectClose(still.bounds(), instance.bounds(), 1e-6);
  expect(instance.transform[12]).toBe(6378137.1);
  const { attributes, indices } = still.model.meshes[1];
  expectClose(volume({ positions: attributes.positions, indices }), 0.125, 1e-6);
});

test.each(['draco', 'meshopt'])('a %s file is baked plain', async (kind) => {
  const { json, warnings } = await bake(await instanceOf(await compress(await characterFile(), kind)));
  expect([json.extensionsUsed, warnings]).toEqual([undefined, []]);
});

test('two buffers become one', async () => {
  const file = triangleFile();
  const buffer = file.add('buffers', { byteLength: 36, uri: `data:;base64,${file.binary.toString('base64')}` });
  const bufferView = file.add('bufferViews', { buffer, byteLength: 36 });
  file.draw({ attributes: { POSITION: file.add('accessors', { ...file.json.accessors[0], bufferView }) } });
  const { json, still } = await bake(await instanceOf(file.glb()));
  expect([json.buffers.length, still.meshes.length]).toEqual([1, 2]);
});

test('materials keep their extensions and images, and each loss is told', async () => {
  const file = new GltfFile();
  const texture = (image) => ({ index: file.add('textures', { source: file.add('images', image) }) });
  const transform = { KHR_texture_transform: { offset: [0.5, 0] } };
  const kept = { ...texture({ bufferView: file.view(png), mimeType: 'image/png' }), extensions: transform };
  const material = file.add('materials', {
    name: 'Lacquer',
    extras: { maker: 7 },
    pbrMetallicRoughness: { baseColorTexture: texture({ uri: 'gone.png' }) },
    normalTexture: { ...kept, scale: 2 },
    extensions: {
      KHR_materials_clearcoat: { clearcoatFactor: 0.5, clearcoatTexture: kept, clearcoatNormalTexture: { index: 99 } },
      ACME_materials_fur: { length: 3 },
    },
  });
  file.draw({ material, attributes: { TEXCOORD_0: file.accessor('VEC2', [0, 0, 1, 0, 0, 1]), _HEAT: 0 } });
  file.json.extensionsUsed = ['KHR_materials_clearcoat', 'KHR_texture_transform', 'ACME_materials_fur'];
  file.json.asset.copyright = 'Someone';
  file.add('cameras', {});

  const { json, still, warnings } = await bake(await instanceOf(file.glb()));
  expect(json.materials).toMatchObject([
    {
      name: 'Lacquer',
      extras: { maker: 7 },
      normalTexture: { scale: 2, extensions: transform },
      extensions: { KHR_materials_clearcoat: { clearcoatFactor: 0.5, clearcoatTexture: { extensions: transform } } },
    },
  ]);
  expect(json.asset.copyright).toBe('Someone');
  expect(still.model.images.map(({ bytes }) => bytes)).toEqual([png]);
  expect(warnings).toEqual(
    ['gone.png', 'ACME_materials_fur', 'cameras', '_HEAT'].map((loss) => expect.stringContaining(loss)),
  );
});

test('a WebP image is written under its extension', async () => {
  const file = new GltfFile();
  const webp = Buffer.from('RIFF\x12\0\0\0WEBPVP8L\x06\0\0\0\x2f\0\0\0\0\0\0\0\0\0', 'latin1');
  const source = file.add('images', { bufferView: file.view(webp), mimeType: 'image/webp' });
  const emissiveTexture = { index: file.add('textures', { extensions: { EXT_texture_webp: { source } } }) };
  file.require('EXT_texture_webp');
  file.draw({ material: file.add('materials', { emissiveTexture }) });
  const { json } = await bake(await instanceOf(file.glb()));
  expect(json.extensionsRequired).toEqual(['EXT_texture_webp']);
  expect(json.textures).toMatchObject([{ extensions: { EXT_texture_webp: { source: 0 } } }]);
});

test('a model that was built in code keeps its textures and a strong glow', async () => {
  const transform = { offset: [1, 2], rotation: 0.5, scale: [3, 4] };
  const texture = { image: 0, uvSet: 0, transform, wrapS: 33071, wrapT: 33648, magFilter: 9728, minFilter: null };
  const model = createModel({
    nodes: [{ meshes: [0] }],
    meshes: [{ attributes: { positions: TRIANGLE, uvs: [[0, 0, 1, 0, 0, 1]] }, material: 0 }],
    materials: [{ baseColorTexture: texture, emissive: [4, 2, 0], alphaMode: 'mask', alphaCutoff: 0.25 }],
    images: [{ name: 'dot', mimeType: 'image/png', bytes: png }],
  });
  const { still } = await bake(new ModelInstance(model));
  expect([still.model.materials, still.model.images]).toEqual([model.materials, model.images]);
});

test.each([
  [
    'a node scaled to nothing',
    (file) =>
      file.draw({ attributes: { NORMAL: 0, TANGENT: file.accessor('VEC4', Array(12).fill(0)) } }, { scale: [0, 0, 0] }),
  ],
  ['points and lines', (file) => [0, 2].map((mode) => file.draw({ mode }))],
  [
    'a primitive with no whole triangle',
    (file) => file.draw({ indices: file.accessor('SCALAR', Uint8Array.of(0, 1)) }),
  ],
  [
    'colours and factors past one',
    (file) =>
      file.draw({
        attributes: { COLOR_0: file.accessor('VEC3', Array(9).fill(2)) },
        material: file.add('materials', { emissiveFactor: [3, 0, 0] }),
      }),
  ],
  [
    '65,536 vertices',
    (file) => file.draw({ mode: 0, attributes: { POSITION: file.accessor('VEC3', new Float32Array(3 * 65536)) } }),
  ],
  [
    'a brushed material on a mesh with no tangents',
    (file) =>
      file.draw({
        material: file.add('materials', { extensions: { KHR_materials_anisotropy: { anisotropyStrength: 1 } } }),
      }),
  ],
  ['an empty scene', (file) => file.add('scenes', {})],
])('with %s, the file is valid and has the same bounds', async (_, change) => {
  const instance = await instanceOf(triangleFile(change).glb());
  expect((await bake(instance)).still.bounds()).toEqual(instance.bounds());
});

test('a pose that overflows a float is refused', async () => {
  const instance = await instanceOf(
    triangleFile(({ json }) => Object.assign(json.nodes[0], { scale: [1e60, 1, 1] })).glb(),
  );
  await expect(bakeGlb(instance)).rejects.toThrow(/not finite/);
});

test('baking changes no array that the caller holds, near the origin or far from it', async () => {
  for (const x of [0, 3000]) {
    const instance = new ModelInstance(blockCharacter());
    instance.transform = mat4.translation([x, 0, 0]);
    const held = instance.meshes.map(({ positions }) => positions);
    const before = structuredClone(held);
    instance.pose({ clip: 'Walk', time: 0.3 });
    instance.setJoint('Head', { translation: [0, 2, 0] });
    const { still } = await bake(instance);
    expect(held).toEqual(before);
    expectClose(still.bounds(), instance.bounds(), 1e-6);
  }
});

test("a volume's thickness takes each scale at which it is drawn, a skin's too", async () => {
  const file = new GltfFile();
  const volume = { thicknessFactor: 2, attenuationDistance: 5 };
  const material = file.add('materials', { extensions: { KHR_materials_volume: volume } });
  for (const scale of [0.01, -3, 0.01]) file.draw({ material }, { scale: [scale, scale, scale] });
  const attributes = {
    JOINTS_0: file.accessor('VEC4', new Uint8Array(12)),
    WEIGHTS_0: file.accessor('VEC4', Array(12).fill(0.25)),
  };
  file.draw(
    { material, attributes },
    { skin: file.add('skins', { joints: [file.add('nodes', { scale: [4, 4, 4] })] }) },
  );
  const { json } = await bake(await instanceOf(file.glb()));
  expectClose(
    json.meshes.map(({ primitives }) => json.materials[primitives[0].material].extensions.KHR_materials_volume),
    [0.02, 6, 0.02, 8].map((thicknessFactor) => ({ thicknessFactor, attenuationDistance: 5 })),
    1e-6,
  );
  expect(json.materials).toHaveLength(3);
});

test('a mesh with no normals is baked flat, and its own tangents do not count', async () => {
  const baked = async (extensions) => {
    const file = new GltfFile();
    // A floor and a wall that share the edge along X.
    const attributes = {
      POSITION: file.accessor('VEC3', [...TRIANGLE, 0, 0, 1]),
      TEXCOORD_0: file.accessor('VEC2', [0, 0, 1, 0, 0, 1, 0, -1]),
      TANGENT: file.accessor('VEC4', Array(4).fill([0, 0.6, 0.8, 1]).flat()),
    };
    const indices = file.accessor('SCALAR', Uint8Array.of(0, 1, 2, 1, 0, 3));
    file.draw({ attributes, indices, material: file.add('materials', { extensions }) });
    return (await bake(await instanceOf(file.glb()))).still.model.meshes[0].attributes;
  };
  expect(Object.keys(await baked({}))).toEqual(['positions', 'uvs']);
  const { normals, tangents } = await baked({ KHR_materials_anisotropy: { anisotropyStrength: 1 } });
  expectClose([...normals], [0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 1, 0, 0, 1, 0, 0, 1, 0], 1e-6);
  expectClose([...tangents], Array(6).fill([1, 0, 0, -1]).flat(), 1e-6);
});

test('tangents that must be baked come of the UVs that the normal map reads', async () => {
  const file = new GltfFile();
  const index = file.add('textures', { source: file.add('images', { bufferView: file.view(png) }) });
  const extensions = { KHR_materials_clearcoat: { clearcoatNormalTexture: { index, texCoord: 1 } } };
  const attributes = {
    NORMAL: file.accessor('VEC3', [0, 0, 1, 0, 0, 1, 0, 0, 1]),
    TEXCOORD_0: file.accessor('VEC2', [0, 0, 1, 0, 0, 1]),
    TEXCOORD_1: file.accessor('VEC2', [0, 0, 0, 1, 1, 0]),
  };
  file.draw({ attributes, material: file.add('materials', { extensions }) });
  const { still } = await bake(await instanceOf(file.glb()));
  expectClose([...still.model.meshes[0].attributes.tangents.subarray(0, 4)], [0, 1, 0, 1], 1e-6);
});

test("a model with more clips bakes its file's materials", async () => {
  const file = triangleFile((each) => {
    each.json.meshes[0].primitives[0].material = each.add('materials', { extensions: { KHR_materials_unlit: {} } });
  });
  const model = await loadModel(file.glb());
  expect((await bake(new ModelInstance(withClips(model, model)))).json.extensionsUsed).toEqual(['KHR_materials_unlit']);
});

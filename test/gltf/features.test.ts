import { encode } from 'fast-png';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { area } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { characterFile } from '../support/character-file.js';
import { expectClose } from '../support/close.js';
import { compress } from './compress.js';
import { GltfFile, TRIANGLE, triangleFile } from './file.js';

async function posed(file, time = undefined) {
  const instance = new ModelInstance(await loadModel(file.glb()));
  if (time !== undefined) instance.pose({ clip: 0, time });
  return instance;
}

async function expectPositions(file, expected, time = undefined, tolerance = 1e-6) {
  const { meshes } = await posed(file, time);
  expectClose(
    meshes.flatMap(({ positions }) => [...positions]),
    expected,
    tolerance,
  );
}

const moved = (x, y, z) => TRIANGLE.map((value, at) => value + [x, y, z][at % 3]);

describe('containers', () => {
  const glb = triangleFile().glb();
  const zeroPadded = triangleFile((file) => Object.assign(file.json, { extras: 'x' })).glb();
  zeroPadded
    .fill(0, zeroPadded.indexOf(',"extras"'), zeroPadded.indexOf('BIN') - 4)
    .write('}', zeroPadded.indexOf(0, 20));

  test.each([
    ['a GLB', glb],
    ['a GLB at an odd offset of a larger buffer', Buffer.concat([Buffer.alloc(3), glb]).subarray(3)],
    ['a GLB with bytes after it', Buffer.concat([glb, Buffer.from('\r\n')])],
    ['a GLB whose JSON is padded with zeros', zeroPadded],
    ['an ArrayBuffer', new Uint8Array(glb).buffer],
    ['shared memory', Buffer.from(new SharedArrayBuffer(glb.length)).fill(glb).buffer],
    ['a Blob', new Blob([glb])],
    ['a .gltf with a data URI', Buffer.from(triangleFile().text())],
    ['a .gltf with a byte-order mark', Buffer.from(`\ufeff\r\n${triangleFile().text()}`)],
  ])('%s gives its triangle', async (_, source) => {
    expect([...(await loadModel(source)).meshes[0].attributes.positions]).toEqual(TRIANGLE);
  });

  test('a file with nothing in it is an empty model', async () => {
    const model = await loadModel(Buffer.from('{"asset":{"version":"2.0"},"scene":0}'));
    expect(new ModelInstance(model).meshes).toEqual([]);
  });
});

describe('accessors', () => {
  test('interleaved attributes are taken apart', async () => {
    const file = new GltfFile();
    const rows = [0, 1, 2].flatMap((vertex) => [vertex, 9, ...TRIANGLE.slice(3 * vertex, 3 * vertex + 3)]);
    const floats = { bufferView: file.view(new Float32Array(rows), { byteStride: 20 }), componentType: 5126, count: 3 };
    const POSITION = file.add('accessors', { ...floats, type: 'VEC3', byteOffset: 8 });
    file.draw({ attributes: { POSITION, TEXCOORD_0: file.add('accessors', { ...floats, type: 'VEC2' }) } });
    await expectPositions(file, TRIANGLE);
    expect([...(await posed(file)).meshes[0].source.attributes.uvs[0]]).toEqual([0, 9, 1, 9, 2, 9]);
  });

  const sparseOf = (file) => ({
    count: 1,
    indices: { bufferView: file.view(Uint16Array.of(2)), componentType: 5123 },
    values: { bufferView: file.view(Float32Array.of(4, 5, 6)) },
  });

  test("sparse values replace the base, and do not inherit the accessor's offset", async () => {
    const file = new GltfFile();
    const POSITION = file.accessor('VEC3', [7, 7, 7, ...TRIANGLE], {
      byteOffset: 12,
      count: 3,
      sparse: sparseOf(file),
    });
    file.draw({ attributes: { POSITION } });
    await expectPositions(file, [0, 0, 0, 1, 0, 0, 4, 5, 6]);
  });

  test('an accessor with no view is zero but for its sparse values', async () => {
    const file = new GltfFile();
    const zeros = { type: 'VEC3', componentType: 5126, count: 3 };
    const targets = [zeros, { ...zeros, sparse: sparseOf(file) }].map((each) => ({
      POSITION: file.add('accessors', each),
    }));
    file.draw({ targets }, { weights: [1, 1] });
    await expectPositions(file, [0, 0, 0, 1, 0, 0, 4, 6, 6]);
  });

  test.each([
    [Int8Array, true, [127, -128, -127], [1, -1, -1]],
    [Uint8Array, true, [255, 51, 0], [1, 0.2, 0]],
    [Int16Array, true, [32767, -32768, 0], [1, -1, 0]],
    [Uint16Array, true, [65535, 13107, 0], [1, 0.2, 0]],
    [Int16Array, false, [-300, 2, 7], [-300, 2, 7]],
  ])(
    'quantized positions in a %o, normalized %s, are as the specification decodes them',
    async (Type, normalized, stored, value) => {
      const file = new GltfFile();
      file.require('KHR_mesh_quantization');
      const POSITION = file.accessor('VEC3', Type.from([...stored, 0, ...stored, 0]), { normalized, count: 2 });
      file.json.bufferViews[0].byteStride = 4 * Type.BYTES_PER_ELEMENT;
      file.draw({ attributes: { POSITION }, mode: 0 });
      await expectPositions(file, [...value, ...value]);
    },
  );

  test('a normal, tangent or UV that is NaN becomes zero', async () => {
    const file = new GltfFile();
    const nan = (type, size) => file.accessor(type, Array(3 * size).fill(Number.NaN));
    file.draw({ attributes: { NORMAL: nan('VEC3', 3), TANGENT: nan('VEC4', 4), TEXCOORD_0: nan('VEC2', 2) } });
    const { normals, tangents, uvs } = (await loadModel(file.glb())).meshes[0].attributes;
    expect([...normals, ...tangents, ...uvs[0]]).toEqual(Array(27).fill(0));
  });
});

describe('topology', () => {
  const cases = [
    ['points', 0, [0, 1, 2, 3, 4]],
    ['lines', 1, [0, 1, 2, 3]],
    ['a line loop', 2, [0, 1, 1, 2, 2, 3, 3, 4, 4, 0]],
    ['a line strip', 3, [0, 1, 1, 2, 2, 3, 3, 4]],
    ['triangles', 4, [0, 1, 2]],
    ['a strip', 5, [0, 1, 2, 1, 3, 2, 2, 3, 4]],
    ['a fan', 6, [1, 2, 0, 2, 3, 0, 3, 4, 0]],
  ];
  test.each(cases)('five vertices as %s are listed in the order of the specification', async (_, mode, expected) => {
    const file = new GltfFile();
    const attributes = { POSITION: file.accessor('VEC3', [...Array(15).keys()]) };
    file.draw({ attributes, mode });
    file.draw({ attributes, mode, indices: file.accessor('SCALAR', Uint8Array.of(4, 3, 2, 1, 0)) });
    const [plain, indexed] = (await loadModel(file.glb())).meshes.map((mesh) => [
      ...(mode < 4 ? mesh.elements : mesh.indices),
    ]);
    expect(plain).toEqual(expected);
    expect(indexed).toEqual(expected.map((vertex) => 4 - vertex));
  });

  test('a primitive with no positions is skipped', async () => {
    const file = triangleFile(({ json }) => json.meshes[0].primitives.unshift({ attributes: {} }));
    await expectPositions(file, TRIANGLE);
  });
});

describe('nodes', () => {
  test('a mirrored node keeps its triangles facing out', async () => {
    const [mesh] = (await posed(triangleFile(({ json }) => Object.assign(json.nodes[0], { scale: [-1, 1, 1] }))))
      .meshes;
    expect([...mesh.indices]).toEqual([0, 2, 1]);
    expectClose([...mesh.normals.subarray(0, 3)], [0, 0, 1], 1e-6);
  });

  test('a matrix with a zero scale, or a shear, is taken as it stands', async () => {
    const file = new GltfFile();
    file.draw({}, { matrix: [0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 5, 0, 0, 1] });
    file.draw({}, { matrix: [1, 0, 0, 0, 3, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] });
    await expectPositions(file, [5, 0, 0, 5, 0, 0, 5, 2, 0, 0, 0, 0, 1, 0, 0, 3, 1, 0]);
  });

  test('only the default scene is drawn, less what KHR_node_visibility hides', async () => {
    const file = triangleFile();
    const shown = file.draw({}, { translation: [0, 0, 2] });
    const hidden = file.add('nodes', {
      children: [file.draw()],
      extensions: { KHR_node_visibility: { visible: false } },
    });
    Object.assign(file.json, { scene: 1, scenes: [{ nodes: [0] }, { nodes: [shown, hidden] }] });
    await expectPositions(file, moved(0, 0, 2));
  });

  test("EXT_mesh_gpu_instancing places each copy, and then the node's transform acts", async () => {
    const file = new GltfFile();
    file.require('EXT_mesh_gpu_instancing');
    const attributes = {
      TRANSLATION: file.accessor('VEC3', [1, 0, 0, 0, 0, 3]),
      ROTATION: file.accessor('VEC4', Int16Array.of(0, 0, 0, 32767, 0, 0, 23170, 23170), { normalized: true }),
      SCALE: file.accessor('VEC3', [1, 1, 1, 2, 1, 1]),
    };
    file.draw({}, { scale: [10, 10, 10], extensions: { EXT_mesh_gpu_instancing: { attributes } } });
    await expectPositions(file, [10, 0, 0, 20, 0, 0, 10, 10, 0, 0, 0, 30, 0, 20, 30, -10, 0, 30], undefined, 1e-5);
  });

  test('a chain of 100,000 nodes does not overflow the stack', async () => {
    const file = triangleFile();
    for (let node = 0; node < 100_000; node++) file.add('nodes', { children: [node], translation: [0, 0, 1] });
    await expectPositions(file, moved(0, 0, 100_000));
  });
});

describe('clips', () => {
  test.each([
    ['STEP', [0, 0, 0, 8, 0, 0], 0],
    ['LINEAR', [0, 0, 0, 8, 0, 0], 2],
    // Hermite at 1/4, over 2 seconds: 8·(5/32) + 2·4·(9/64) − 2·2·(3/64).
    ['CUBICSPLINE', [9, 9, 9, 0, 0, 0, 4, 0, 0, 2, 0, 0, 8, 0, 0, 9, 9, 9], 2.1875],
  ])('a %s channel is sampled by its rule', async (interpolation, values, x) => {
    const file = triangleFile((each) =>
      each.animate({ node: 0, path: 'translation' }, [1, 3], values, { interpolation }),
    );
    await expectPositions(file, moved(x, 0, 0), 1.5);
  });

  test('quantized rotations turn, and do not scale', async () => {
    const file = triangleFile();
    const output = file.accessor('VEC4', Int8Array.of(0, 0, 90, 90, 0, 0, 90, 90), { normalized: true });
    file.animate({ node: 0, path: 'rotation' }, [0, 1], output);
    await expectPositions(file, [0, 0, 0, 0, 1, 0, -1, 0, 0], 0);
  });
});

describe('morph targets', () => {
  const morphed = (node, mesh) => {
    const file = new GltfFile();
    const lift = (x, z) => ({ POSITION: file.accessor('VEC3', [x, 0, z, x, 0, z, x, 0, z]) });
    file.draw({ targets: [lift(4, 0), lift(0, 8)] }, node, mesh);
    return file;
  };

  test("the default weights are the node's, or else the mesh's, or else zero", async () => {
    await expectPositions(morphed({ weights: [0, 0.5] }, { weights: [1, 1] }), moved(0, 0, 4));
    await expectPositions(morphed({}, { weights: [0.25, 1] }), moved(1, 0, 8));
    await expectPositions(morphed({}, { weights: [0.25] }), moved(1, 0, 0));
    await expectPositions(morphed({}, {}), TRIANGLE);
  });

  test('a clip sets the weights, and targets keep their names', async () => {
    const file = morphed({}, { weights: [1, 1], extras: { targetNames: ['wide', 'deep'] } });
    file.animate({ node: 0, path: 'weights' }, [0, 1], [0, 0, 1, 0.5]);
    await expectPositions(file, moved(2, 0, 2), 0.5);
    expect((await loadModel(file.glb())).meshes[0].targets.map(({ name }) => name)).toEqual(['wide', 'deep']);
  });
});

describe('skins', () => {
  /** Joint n stands at z = n, and every vertex has the same influences, in sets of four. */
  function skinned(joints, weights, skin = (_) => ({})) {
    const file = new GltfFile();
    const nodes = Array.from({ length: 12 }, (_, z) => file.add('nodes', { translation: [0, 0, z] }));
    const attributes = {};
    for (let set = 0; set < joints.length / 4; set++) {
      const thrice = (values) => [0, 1, 2].flatMap(() => values.slice(4 * set, 4 * set + 4));
      attributes[`JOINTS_${set}`] = file.accessor('VEC4', Uint8Array.from(thrice(joints)));
      attributes[`WEIGHTS_${set}`] = file.accessor('VEC4', thrice(weights));
    }
    file.draw({ attributes }, { skin: file.add('skins', { joints: nodes, ...skin(file) }), translation: [100, 0, 0] });
    return file;
  }

  test.each([
    ["the skinned node's own transform is ignored", [2, 4, 0, 0], [0.5, 0.5, 0, 0], 3],
    ['weights that do not sum to one are scaled', [2, 4, 0, 0], [0.3, 0.1, 0, 0], 2.5],
    ['a weight that rounded below zero is zero', [2, 4, 0, 0], [1, -1e-8, 0, 0], 2],
    ['a second set of joints counts', [0, 1, 2, 3, 4, 5, 6, 7], Array(8).fill(0.125), 3.5],
    ['of three sets, the strongest eight count', [...Array(12).keys()], [0, 0, 0, 0, ...Array(8).fill(0.125)], 7.5],
  ])('%s', async (_, joints, weights, z) => {
    await expectPositions(skinned(joints, weights), moved(0, 0, z));
  });

  test('the inverse bind matrices act first, and spare ones do no harm', async () => {
    const down = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -7, 0, 1];
    const skin = (file) => ({ inverseBindMatrices: file.accessor('MAT4', Array(13).fill(down).flat()) });
    await expectPositions(skinned([1, 0, 0, 0], [1, 0, 0, 0], skin), moved(0, -7, 1));
  });
});

describe('compression', () => {
  async function measure(bytes) {
    const instance = new ModelInstance(await loadModel(bytes));
    instance.pose({ clip: 'Walk', time: 0.3 });
    return { bounds: instance.bounds(), area: instance.meshes.reduce((sum, mesh) => sum + area(mesh), 0) };
  }

  test.each([
    ["Draco's edgebreaker", 'draco', { method: 1 }],
    ["Draco's sequential method", 'draco', { method: 0 }],
    ['meshopt', 'meshopt', {}],
  ])('the character poses the same after %s', async (_, kind, options) => {
    const plain = await characterFile();
    expectClose(await measure(await compress(plain, kind, options)), await measure(plain), 1e-3);
  });

  test('meshopt is read under its KHR name too', async () => {
    const plain = await characterFile();
    const text = (await compress(plain, 'meshopt')).toString('latin1');
    expect(text).toContain('EXT_meshopt');
    const renamed = Buffer.from(text.replaceAll('EXT_meshopt', 'KHR_meshopt'), 'latin1');
    expectClose(await measure(renamed), await measure(plain), 1e-6);
  });
});

describe('the look', () => {
  test('UVs, colours, materials and images are kept for whoever draws', async () => {
    const file = new GltfFile();
    const png = encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(1, 2, 3) });
    const source = file.add('images', { name: 'dot', bufferView: file.view(png), mimeType: 'image/jpeg' });
    const index = file.add('textures', { source, sampler: file.add('samplers', { wrapS: 33071 }) });
    const baseColorTexture = { index, extensions: { KHR_texture_transform: { scale: [2, 3], texCoord: 1 } } };
    const pbrMetallicRoughness = { baseColorFactor: [0.5, 0.25, 1, 1], baseColorTexture };
    const attributes = {
      TEXCOORD_0: file.accessor('VEC2', [0, 0, 1, 0, 0, 1]),
      TEXCOORD_1: file.accessor('VEC2', Uint16Array.of(0, 0, 0, 0, 65535, 0), { normalized: true }),
      COLOR_0: file.accessor('VEC3', TRIANGLE),
    };
    file.draw({
      attributes,
      material: file.add('materials', { name: 'Paint', alphaMode: 'MASK', pbrMetallicRoughness }),
    });

    const { meshes, materials, images } = await loadModel(file.glb());
    expect(meshes[0].attributes.uvs.map((set) => [...set].join(''))).toEqual(['001001', '000010']);
    expect([...meshes[0].attributes.colors]).toEqual([0, 0, 0, 1, 1, 0, 0, 1, 0, 1, 0, 1]);
    expect(materials[meshes[0].material]).toMatchObject({
      name: 'Paint',
      alphaMode: 'mask',
      baseColor: [0.5, 0.25, 1, 1],
      baseColorTexture: { image: 0, uvSet: 1, wrapS: 33071, wrapT: 10497, transform: { scale: [2, 3] } },
    });
    expect(images).toEqual([{ name: 'dot', mimeType: 'image/png', bytes: png }]);
  });

  test('a missing image is a warning, and has no bytes', async () => {
    const warnings = [];
    const file = triangleFile((each) => each.add('images', { uri: 'gone.png' }));
    const { images } = await loadModel(file.glb(), { onWarning: (message) => warnings.push(message) });
    expect(images[0].bytes).toBeNull();
    expect(warnings).toEqual([expect.stringMatching(/^image "gone.png": the file is missing/)]);
  });

  test.each([
    'KHR_materials_unlit',
    'KHR_materials_future',
    'KHR_texture_basisu',
    'MSFT_texture_dds',
    'KHR_lights_punctual',
  ])('requiring %s does not stop a pose', (name) =>
    expectPositions(
      triangleFile((file) => file.require(name)),
      TRIANGLE,
    ),
  );

  test('an unknown extension that is not required is passed over', () =>
    expectPositions(
      triangleFile((file) => file.add('extensionsUsed', 'ACME_warp')),
      TRIANGLE,
    ));
});

import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { area } from 'trihedron/mesh';
import { clipToThree, modelFromThree } from 'trihedron/three';
import { expect, test } from 'vitest';
import { referencePath } from '../../scripts/reference.js';
import { expectClose } from '../support/close.js';
import { parseGltf, posedByThree, poseWithMixer } from '../support/three.js';

// three.js reports a fetch's progress with an event that Node lacks, and decodes Draco in a worker.
globalThis.ProgressEvent ??= class extends Event {};
const rows = JSON.parse(readFileSync(referencePath('models/poses.json'), 'utf8')).filter(
  ({ model }) => !/draco/.test(model),
);

function load(name) {
  const file = referencePath('models', name);
  if (name.endsWith('.glb')) return parseGltf(readFileSync(file), MeshoptDecoder);
  const json = JSON.parse(readFileSync(file, 'utf8'));
  for (const buffer of json.buffers) {
    const beside = path.join(file, '..', buffer.uri);
    if (existsSync(beside)) buffer.uri = `data:application/octet-stream;base64,${readFileSync(beside, 'base64')}`;
  }
  return parseGltf(json);
}

function expectRow(instance, row) {
  expect(instance.meshes.reduce((total, mesh) => total + mesh.indices.length / 3, 0)).toBe(row.triangles);
  expectClose(instance.bounds(), row.bounds, 1e-4 * vec3.distance(row.bounds.min, row.bounds.max));
  expectClose(
    instance.meshes.reduce((sum, mesh) => sum + area(mesh), 0),
    row.area,
    1e-4 * row.area,
  );
}

test.each(rows)(
  "$model from GLTFLoader, clip $clip at $time, has three.js's triangles, bounds and area",
  async (row) => {
    const gltf = await load(row.model);
    const instance = new ModelInstance(modelFromThree(gltf));
    if (row.clip !== null) instance.pose({ clip: row.clip, time: row.time });
    expectRow(instance, row);
  },
);

test.each(rows.filter(({ clip }) => clip !== null))('$model, clip $clip at $time, plays in a mixer', async (row) => {
  for (const from of ['three.js', 'the file']) {
    const gltf = await load(row.model);
    const model = from === 'the file' ? await loadModel(referencePath('models', row.model)) : modelFromThree(gltf);
    poseWithMixer(gltf.scene, clipToThree(model, row.clip, gltf.scene), row.time);
    expectRow(new ModelInstance(modelFromThree(gltf.scene)), row);
  }
});

test("an FBX file's doubled bones are one skeleton, which moves the vertices as three.js does", () => {
  const fbx = new FBXLoader().parse(new Uint8Array(readFileSync(referencePath('rigs/mixamo.fbx'))).buffer, '');
  const model = modelFromThree(fbx);
  const names = model.nodes.map(({ name }) => name);
  expect(new Set(names).size).toBe(names.length);
  expect(names.filter((name) => name.startsWith('mixamorig:'))).toHaveLength(65);
  expect(modelFromThree(clone(fbx)).nodes).toHaveLength(names.length);

  const instance = new ModelInstance(model);
  instance.pose({ clip: 'mixamo.com', time: 1.3 });
  for (const clip of [fbx.animations[0], clipToThree(model, 0, fbx)]) {
    const copy = clone(fbx);
    poseWithMixer(copy, clip, 1.3);
    for (const [index, expected] of posedByThree(copy).entries()) {
      const { positions } = instance.meshes[index];
      // In centimetres.
      expect(expected.reduce((gap, value, at) => Math.max(gap, Math.abs(value - positions[at])), 0)).toBeLessThan(1e-2);
    }
  }
});

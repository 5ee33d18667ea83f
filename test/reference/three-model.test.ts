import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Box3, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { area } from 'trihedron/mesh';
import { retarget } from 'trihedron/retarget';
import { clipToThree, modelFromThree, speedUpRaycast } from 'trihedron/three';
import { expect, test } from 'vitest';
import { referencePath } from '../../scripts/reference.js';
import { expectClose } from '../support/close.js';
import { parseGltf, posedByThree, poseWithMixer } from '../support/three.js';
import { aimAt, hitsByThree, hitsOn } from '../three/hits.js';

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

const loadFbx = () => new FBXLoader().parse(new Uint8Array(readFileSync(referencePath('rigs/mixamo.fbx'))).buffer, '');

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
  const fbx = loadFbx();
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

test("a Mixamo clip, retargeted, points the Knight's limbs in its own mixer as it points its own", async () => {
  const [fbx, { scene }] = [loadFbx(), await load('Knight.glb')];
  const model = retarget(modelFromThree(scene, []), modelFromThree(fbx), { clips: ['mixamo.com'] });
  const clip = clipToThree(model, 'mixamo.com', scene);
  const direction = (object, ...names) => {
    const [from, to] = names.map((name) => object.getObjectByName(name).getWorldPosition(new Vector3()));
    return to.sub(from);
  };
  for (const time of [0.7, 2.9]) {
    poseWithMixer(fbx, fbx.animations[0], time);
    poseWithMixer(scene, clip, time);
    for (const [mixamo, knight] of [
      [
        ['mixamorigLeftArm', 'mixamorigLeftForeArm'],
        ['upperarml', 'lowerarml'],
      ],
      [
        ['mixamorigRightLeg', 'mixamorigRightFoot'],
        ['lowerlegr', 'footr'],
      ],
    ]) {
      expect(direction(fbx, ...mixamo).angleTo(direction(scene, ...knight))).toBeLessThan(Math.PI / 18);
    }
  }
});

test.each(['Knight.glb', 'Fox.glb', 'CesiumMan.glb', 'RiggedFigure-meshopt.glb', 'mixamo.fbx'])(
  "speedUpRaycast gives three.js's hits on %s",
  async (name) => {
    const { scene, animations } = name.endsWith('.fbx') ? { scene: loadFbx() } : await load(name);
    const [clip] = animations ?? scene.animations;
    for (const share of [0.2, 0.6]) {
      poseWithMixer(scene, clip, clip.duration * share);
      const rays = aimAt(new Box3().setFromObject(scene, true), animations ? 60 : 12);
      const undo = speedUpRaycast(scene);
      const hits = hitsOn(scene, rays);
      undo();
      expect(hits.flat().length).toBeGreaterThan(0);
      expect(hits).toEqual(hitsByThree(scene, rays));
    }
  },
);

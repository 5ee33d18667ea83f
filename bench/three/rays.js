// Rays at a character that a mixer poses anew in each frame.
import { readFileSync } from 'node:fs';
import { AnimationMixer, Box3, Raycaster, Vector3 } from 'three';
import { SkinnedMeshBVH } from 'three-mesh-bvh';
import { speedUpRaycast } from 'trihedron/three';
import { hasReference, referencePath } from '../../scripts/reference.js';
import { readSubject } from '../crowd/subject.js';
import { agree, formatRatio, formatTime, printTable, seededRandom, time } from '../harness.js';
import { loadSource, skinnedIn } from './source.js';

/** Each takes the skinned meshes, and gives what it must do in a frame before the first ray. */
const contenders = {
  ours(meshes) {
    for (const mesh of meshes) speedUpRaycast(mesh);
    return () => {};
  },
  tree(meshes) {
    const trees = meshes.map((mesh) => {
      const tree = new SkinnedMeshBVH(mesh);
      mesh.raycast = (raycaster, hits) => tree.raycastObject3D(mesh, raycaster, hits);
      return tree;
    });
    return () => {
      for (const tree of trees) tree.refit();
    };
  },
};

/** From all round the character, at points in the middle of its box. */
function aim(box, count) {
  const random = seededRandom();
  const size = box.getSize(new Vector3());
  const within = (spread) =>
    new Vector3(random(), random(), random())
      .subScalar(0.5)
      .multiplyScalar(spread)
      .multiply(size)
      .add(box.getCenter(new Vector3()));
  return Array.from({ length: count }, () => {
    const origin = within(6);
    return new Raycaster(origin, within(0.5).sub(origin).normalize());
  });
}

async function race(name, bytes) {
  const casts = {};
  let rays;
  for (const [label, prepare] of Object.entries(contenders)) {
    const { scene, animations } = await loadSource(bytes);
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animations.find((clip) => /run|walk/i.test(clip.name)) ?? animations[0]).play();
    mixer.update(0.1);
    scene.updateMatrixWorld();
    const meshes = skinnedIn(scene);
    rays ??= aim(
      meshes.reduce((box, mesh) => box.expandByObject(mesh, true), new Box3()),
      100,
    );
    const refresh = prepare(meshes);
    let next = 0;
    casts[label] = (count) => {
      mixer.update(1 / 60);
      scene.updateMatrixWorld();
      refresh();
      return Array.from({ length: count }, () => rays[next++ % rays.length].intersectObjects(meshes, false));
    };
  }
  const [ours, theirs] = [casts.ours, casts.tree].map((cast) => cast(rays.length));
  agree('hits', ...[ours, theirs].map((hits) => hits.flat().map(({ distance }) => distance)), 1e-6);

  // Both must be compiled before the short rows.
  for (let frame = 0; frame < 1000; frame++) casts.ours(3);
  for (let frame = 0; frame < 5; frame++) casts.tree(600);
  const rows = [];
  for (const count of [1, 10, 100]) {
    const times = await time({ ours: () => casts.ours(count), tree: () => casts.tree(count) }, { samples: 3 });
    rows.push({
      Model: `${name} (${ours.filter((hits) => hits.length > 0).length}% of rays hit)`,
      'Rays a pose': count,
      speedUpRaycast: formatTime(times.ours),
      'SkinnedMeshBVH, refitted': formatTime(times.tree),
      Ratio: formatRatio(times.tree / times.ours),
    });
  }
  return rows;
}

export async function raceRays() {
  const files = ['models/Knight.glb', 'models/Fox.glb', 'rigs/mixamo.glb'];
  const subjects = hasReference
    ? files.map((file) => ({ name: file.split('/')[1], bytes: readFileSync(referencePath(file)) }))
    : [await readSubject()];
  const rows = [];
  for (const { name, bytes } of subjects) rows.push(...(await race(name, bytes)));
  printTable('Posing one character with a mixer, and casting rays at its skinned meshes', rows);
}

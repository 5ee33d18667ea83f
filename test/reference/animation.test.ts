import { readFileSync } from 'node:fs';
import { AnimationMixer, Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { expect, test } from 'vitest';
import { referencePath } from '../../scripts/reference.js';
import { expectBruteForceHits, raysAt } from '../animation/brute-force.js';
import { worldPositions } from '../animation/peer.js';
import { expectClose } from '../support/close.js';

const pathOf = (name) => referencePath('models', `${name}.glb`);

test.each([
  ['Fox', 'Run', 'linear', 4000],
  ['Fox', 'Survey', 'linear', 2000],
  ['Fox', 'Run', 'dual-quaternion', 2000],
  ['AnimatedMorphCube', 0, 'linear', 1000],
  ['CesiumMan', 0, 'linear', 400],
  ['Knight', 'Running_A', 'linear', 400],
  ['Knight', 'Running_A', 'dual-quaternion', 200],
])('rays at %s playing %s, %s, agree with brute force', async (name, clip, skinning, count) => {
  const instance = new ModelInstance(await loadModel(pathOf(name)), { skinning });
  for (const [seed, time] of [0.1, 0.45, 0.7, 2.3].entries()) {
    instance.pose({ clip, time, loop: true });
    expect(expectBruteForceHits(instance, count, seed + 1)).toBeGreaterThan(count / 5);
  }
});

test.each(['Fox', 'Knight'])("every vertex of %s in a blend of three clips is three.js's", async (name) => {
  const loader = new GLTFLoader().register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
  const { scene, animations } = await loader.parseAsync(new Uint8Array(readFileSync(pathOf(name))).buffer, '');
  const layers = [0.5, 0.2, 0.3].map((weight, clip) => ({ clip, weight, time: animations[clip].duration * 0.37 }));
  const mixer = new AnimationMixer(scene);
  for (const { clip, time, weight } of layers)
    Object.assign(mixer.clipAction(animations[clip]).play(), { time, weight });
  mixer.update(0);
  scene.updateMatrixWorld(true);

  const instance = new ModelInstance(await loadModel(pathOf(name)));
  instance.pose(layers);
  const { min, max } = instance.bounds();
  for (const mesh of instance.meshes) {
    expectClose(mesh.positions, worldPositions(scene.getObjectByName(mesh.name)), 2e-6 * vec3.distance(min, max));
  }
});

test("the Knight's spare swords and shields take no hit once they are hidden", async () => {
  const knight = new ModelInstance(await loadModel(pathOf('Knight')));
  knight.pose({ clip: 'Running_A', time: 0.2 });
  const spares = ['1H_Sword_Offhand', '2H_Sword', 'Badge_Shield', 'Rectangle_Shield', 'Spike_Shield'];
  const rays = raysAt(knight.bounds(), 1000);
  const spareHits = () => rays.filter((ray) => spares.includes(knight.raycast(ray)?.mesh.name)).length;
  expect(spareHits()).toBeGreaterThan(50);
  for (const mesh of spares.flatMap((name) => knight.meshesNamed(name))) mesh.visible = false;
  expect(spareHits()).toBe(0);
  expect(expectBruteForceHits(knight, 300)).toBeGreaterThan(60);
});

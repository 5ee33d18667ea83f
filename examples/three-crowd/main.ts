// A thousand characters that walk in rings. Run it with `npx vite examples/three-crowd`.
import * as THREE from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { mat4, quat } from 'trihedron';
import { clipBounds } from 'trihedron/animation';
import type { CrowdIntersection, ThreeSource } from 'trihedron/three';
import { loadBlockCharacter } from './character.js';
import { createStage } from './stage.js';

const COUNT = 1000;
const webgpu = new URLSearchParams(location.search).has('webgpu');
const { ThreeCrowd } = await (webgpu ? import('trihedron/three-webgpu') : import('trihedron/three'));
const renderer = webgpu
  ? new (await import('three/webgpu')).WebGPURenderer({ antialias: true })
  : new THREE.WebGLRenderer({ antialias: true });
renderer.shadowMap.enabled = true;
document.body.append(renderer.domElement);

const { scene, camera } = createStage();
const controls = new OrbitControls(camera, renderer.domElement);
controls.target.set(0, 0, 24);
const status = document.querySelector('[role=status]') as HTMLElement;

function populate(source: ThreeSource) {
  const crowd = new ThreeCrowd(source, { capacity: COUNT });
  crowd.castShadow = crowd.receiveShadow = true;
  const clip = Math.max(
    0,
    crowd.model.clips.findIndex(({ name }) => /walk/i.test(name)),
  );
  const { min, max } = clipBounds(crowd.model, clip, { frames: 1 });
  const size = 2 / (max[1] - min[1]);
  for (let index = 0; index < COUNT; index++) {
    crowd.setTint(crowd.spawn(), new THREE.Color().setHSL(Math.random(), 0.6, 0.85));
  }
  scene.add(crowd);
  return { crowd, clip, sizing: mat4.scaling([size, size, size]) };
}

let cast = populate(loadBlockCharacter());

renderer.setAnimationLoop((milliseconds) => {
  const { crowd, clip, sizing } = cast;
  const time = milliseconds / 1000;
  const place = mat4.identity();
  crowd.members.forEach((member, index) => {
    // A sunflower's spiral, which turns as one.
    const angle = index * 2.39996 - time * 0.04;
    mat4.translateWorld(sizing, [1.25 * Math.sqrt(index + 20), 0, 0], place);
    member.transform = mat4.rotateWorld(place, quat.fromAxisAngle([0, 1, 0], angle), place);
    member.pose({ clip, time: time + index * 0.37, loop: true });
  });
  controls.update();
  crowd.update(camera);
  renderer.render(scene, camera);
});

renderer.domElement.addEventListener('click', ({ clientX, clientY }) => {
  const raycaster = new THREE.Raycaster();
  raycaster.setFromCamera(new THREE.Vector2((2 * clientX) / innerWidth - 1, 1 - (2 * clientY) / innerHeight), camera);
  const [hit] = raycaster.intersectObject(cast.crowd) as CrowdIntersection[];
  if (hit) cast.crowd.setTint(hit.instance, 0x20ff60);
  status.textContent = hit ? `That was the joint ${hit.joint}, ${hit.distance.toFixed(1)} away.` : '';
});

const input = document.querySelector('input') as HTMLInputElement;
input.addEventListener('change', async () => {
  const [file] = input.files ?? [];
  try {
    const last = cast.crowd;
    cast = populate(await new GLTFLoader().parseAsync(await file.arrayBuffer(), ''));
    last.removeFromParent().dispose();
    status.textContent = '';
  } catch (error) {
    status.textContent = (error as Error).message;
  }
});

function resize(): void {
  renderer.setSize(innerWidth, innerHeight);
  camera.aspect = innerWidth / innerHeight;
  camera.updateProjectionMatrix();
}
addEventListener('resize', resize);
resize();

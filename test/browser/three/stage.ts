// A lit scene in each renderer, and its pixels.
import * as THREE from 'three';
import { WebGPURenderer } from 'three/webgpu';
import { ThreeCrowd } from 'trihedron/three';
import { ThreeCrowd as NodeCrowd } from 'trihedron/three-webgpu';

const [WIDTH, HEIGHT] = [240, 150];

export const crowdClassOf = (kind) => (kind === 'WebGLRenderer' ? ThreeCrowd : NodeCrowd);

export async function createRenderer(kind) {
  const forceWebGL = kind === 'WebGPURenderer on WebGL 2';
  const renderer =
    kind === 'WebGLRenderer' ? new THREE.WebGLRenderer() : await new WebGPURenderer({ forceWebGL }).init();
  if (kind === 'WebGPURenderer' && !renderer.backend.isWebGPUBackend) throw new Error('WebGPU fell back to WebGL 2.');
  renderer.setSize(WIDTH, HEIGHT);
  renderer.shadowMap.enabled = true;
  renderer.toneMapping = THREE.ACESFilmicToneMapping;
  return renderer;
}

/** A floor in fog. Each light that is named casts shadows from its own side. */
export function createStage(lights) {
  const scene = new THREE.Scene();
  scene.background = new THREE.Color(0x8899aa);
  scene.fog = new THREE.Fog(0x8899aa, 3, 14);
  const floor = new THREE.Mesh(
    new THREE.PlaneGeometry(30, 30).rotateX(-Math.PI / 2),
    new THREE.MeshLambertMaterial({ color: 0x999999 }),
  );
  floor.receiveShadow = true;
  scene.add(floor, new THREE.AmbientLight(0xffffff, 0.4));
  const all = {
    directional: () => [new THREE.DirectionalLight(0xffffff, 2), [8, 4, 1]],
    spot: () => [new THREE.SpotLight(0xffddbb, 40, 0, 0.8), [-3, 4, 3]],
    point: () => [new THREE.PointLight(0xbbddff, 12), [0.5, 2.8, 1.5]],
  };
  for (const name of lights) {
    const [light, position] = all[name]();
    light.position.fromArray(position);
    light.castShadow = true;
    light.shadow.mapSize.set(256, 256);
    light.shadow.normalBias = 0.05;
    scene.add(light);
  }
  const camera = new THREE.PerspectiveCamera(40, WIDTH / HEIGHT, 0.1, 50);
  camera.position.set(0, 2.4, 4.6);
  camera.lookAt(0, 0.6, 0);
  return { scene, camera };
}

export async function capture(renderer, { scene, camera }) {
  // WebGPURenderer draws a light's shadows once in each of the browser's frames.
  await new Promise(requestAnimationFrame);
  renderer.render(scene, camera);
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT });
  const context = canvas.getContext('2d', { willReadFrequently: true });
  context.drawImage(renderer.domElement, 0, 0);
  return context.getImageData(0, 0, WIDTH, HEIGHT);
}

/** How many pixels differ by more than 8 of 255 in some channel. */
export function countChanges({ data: a }, { data: b }) {
  let count = 0;
  for (let at = 0; at < a.length; at += 4)
    count += [0, 1, 2].some((channel) => Math.abs(a[at + channel] - b[at + channel]) > 8);
  return count;
}

export function sideBySide(...pictures) {
  const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH * pictures.length, height: HEIGHT });
  for (const [index, picture] of pictures.entries()) canvas.getContext('2d').putImageData(picture, index * WIDTH, 0);
  return canvas.toDataURL();
}

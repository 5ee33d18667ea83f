import { readFileSync } from 'node:fs';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { ThreeCrowd } from 'trihedron/three';
import { ThreeCrowd as WebGpuCrowd } from 'trihedron/three-webgpu';

const file = new Uint8Array(readFileSync('public/character.glb'));
const gltf = await new GLTFLoader().parseAsync(file.buffer, '');
const counts = [new ThreeCrowd(gltf), new WebGpuCrowd(gltf)].map((crowd) => {
  const member = crowd.spawn();
  member.pose({ clip: 'Walk', time: 0.25 });
  crowd.update();
  return member.meshes.length;
});
console.log(JSON.stringify(counts));

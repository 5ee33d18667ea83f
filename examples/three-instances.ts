// Draws only those instances of an InstancedMesh that are in view. Run it with `npx tsx examples/three-instances.ts`.
import * as THREE from 'three';
import { frustum3, mat4 } from 'trihedron';
import { Arena, cullInstances, gather } from 'trihedron/batch';

const SIDE = 300;
const COUNT = SIDE * SIDE;

// In an arena nothing is copied. One array keeps every matrix, and the mesh draws from another.
const arena = new Arena(COUNT * (64 + 64 + 4));
const [matrices, drawn, visible] = [arena.float32(16 * COUNT), arena.float32(16 * COUNT), arena.uint32(COUNT)];
for (let index = 0; index < COUNT; index++) {
  const translation = [3 * (index % SIDE), 0, 3 * Math.floor(index / SIDE)];
  mat4.store(mat4.translation(translation), matrices, 16 * index);
}

const forest = new THREE.InstancedMesh(new THREE.ConeGeometry(1, 4), new THREE.MeshBasicMaterial(), COUNT);
forest.instanceMatrix = new THREE.InstancedBufferAttribute(drawn, 16).setUsage(THREE.DynamicDrawUsage);
forest.frustumCulled = false;
forest.position.set(-450, 0, -450);
forest.geometry.computeBoundingSphere();
const tree = forest.geometry.boundingSphere as THREE.Sphere;

/** Call it before each render. Gather any other attribute of the instances, such as colours, in the same way. */
function cull(camera: THREE.Camera): void {
  // A frustum in the mesh's own space, where its instances are. For WebGPURenderer, pass { clipSpace: 'webgpu' }.
  const toClip = mat4.chain(
    forest.matrixWorld.elements,
    camera.matrixWorldInverse.elements,
    camera.projectionMatrix.elements,
  );
  const sphere = { center: tree.center.toArray(), radius: tree.radius };
  forest.count = cullInstances(frustum3.fromMat4(toClip), sphere, matrices, visible);
  gather(matrices, visible.subarray(0, forest.count), 16, drawn);
  forest.instanceMatrix.addUpdateRange(0, 16 * forest.count);
  forest.instanceMatrix.needsUpdate = true;
}

const camera = new THREE.PerspectiveCamera(50, 16 / 9, 0.1, 200);
camera.position.set(0, 10, 0);
camera.lookAt(40, 0, -70);
for (const object of [camera, forest]) object.updateMatrixWorld();
cull(camera);

// For comparison: what three.js would keep, were each instance a mesh.
const frustum = new THREE.Frustum().setFromProjectionMatrix(
  camera.projectionMatrix.clone().multiply(camera.matrixWorldInverse),
);
const seenOf = (array: Float32Array, count: number) =>
  Array.from({ length: count }, (_, index) => new THREE.Matrix4().fromArray(array, 16 * index)).filter((matrix) =>
    frustum.intersectsSphere(tree.clone().applyMatrix4(matrix.premultiply(forest.matrixWorld))),
  ).length;
console.log(`Drawn: ${forest.count} of ${COUNT}`);
console.log(
  `In view by three.js: ${seenOf(matrices, COUNT)} of all, and ${seenOf(drawn, forest.count)} of those drawn`,
);

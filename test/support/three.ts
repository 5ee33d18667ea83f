import { AnimationMixer, LoopOnce, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** What `GLTFLoader` makes of a file's bytes, or of its JSON. Node decodes no images, so they are blank. */
export function parseGltf(file, meshoptDecoder) {
  const loader = new GLTFLoader().register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
  return loader
    .setMeshoptDecoder(meshoptDecoder)
    .parseAsync(ArrayBuffer.isView(file) ? new Uint8Array(file).buffer : file, '');
}

/** Has a mixer put `object` at one moment of a clip. */
export function poseWithMixer(object, clip, time) {
  const mixer = new AnimationMixer(object);
  Object.assign(mixer.clipAction(clip).setLoop(LoopOnce).play(), { clampWhenFinished: true });
  mixer.update(time);
  object.updateMatrixWorld(true);
  return mixer;
}

/** The world positions that three.js gives the vertices of each mesh under `object`. */
export function posedByThree(object) {
  const meshes = [];
  const vertex = new Vector3();
  object.updateMatrixWorld(true);
  object.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const positions = new Float32Array(mesh.geometry.attributes.position.count * 3);
    for (let at = 0; at < positions.length; at += 3) {
      mesh
        .getVertexPosition(at / 3, vertex)
        .applyMatrix4(mesh.matrixWorld)
        .toArray(positions, at);
    }
    meshes.push(positions);
  });
  return meshes;
}

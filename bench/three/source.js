import { PropertyBinding, Texture } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';

/** What `GLTFLoader` gives, less the tracks that only hold the rest pose, as a user who minds the speed would have it. */
export async function loadSource(bytes) {
  // Node decodes no images.
  const loader = new GLTFLoader().register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
  const gltf = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
  for (const clip of gltf.animations) clip.tracks = clip.tracks.filter((track) => !isStill(track, gltf.scene));
  return gltf;
}

function isStill({ name, values }, scene) {
  const { nodeName, propertyName } = PropertyBinding.parseTrackName(name);
  const rest = PropertyBinding.findNode(scene, nodeName)[propertyName].toArray();
  return values.every((value, at) => Math.abs(value - rest[at % rest.length]) < 1e-5);
}

export const skinnedIn = (object) => object.getObjectsByProperty('isSkinnedMesh', true);

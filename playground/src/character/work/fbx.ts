import { Loader, LoadingManager, Mesh, Texture } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import { mergeVertices } from 'three/addons/utils/BufferGeometryUtils.js';
import type { Model } from 'trihedron/animation';
import { modelFromThree } from 'trihedron/three';

/** An FBX file names its textures by address, and none is to be fetched. */
class NoTextures extends Loader {
  override load(): Texture {
    return new Texture();
  }
}

// FBXLoader asks the window's size for each camera in a file, and a worker has no window.
Object.assign(globalThis, { window: globalThis });

export function readFbx(bytes: ArrayBuffer, onWarning: (message: string) => void): Model {
  const loader = new FBXLoader(new LoadingManager().addHandler(/./, new NoTextures()));
  try {
    const scene = loader.parse(bytes, '');
    // The loader gives each triangle its own vertices, six times as many as the page need take in.
    scene.traverse((object) => {
      if (object instanceof Mesh) object.geometry = mergeVertices(object.geometry);
    });
    return modelFromThree(scene, undefined, { onWarning });
  } catch (cause) {
    throw new Error('It is cut off, damaged, or not FBX of 2011 or later.', { cause });
  }
}

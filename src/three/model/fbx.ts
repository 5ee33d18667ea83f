import { Loader, LoadingManager, Texture } from 'three';
import { FBXLoader } from 'three/addons/loaders/FBXLoader.js';
import type { Model } from '../../animation/index.js';
import { modelFromThree } from './from-three.js';

/** An FBX file's model, without its textures and without the takes that move nothing. */
export function parseFbx(bytes: Uint8Array, onWarning: (message: string) => void): Model {
  // three.js's own loader of textures needs a page, and would fetch whatever the file names.
  const manager = new LoadingManager().addHandler(/^/, Object.assign(new Loader(), { load: () => new Texture() }));
  const scene = new FBXLoader(manager).parse(new Uint8Array(bytes).buffer, '');
  const takes = scene.animations.filter(({ tracks }) => tracks.length > 0);
  return modelFromThree(scene, takes, { onWarning });
}

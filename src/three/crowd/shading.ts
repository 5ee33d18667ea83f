import { type DataTexture, Material, type Object3D } from 'three';
import type { Drawable } from '../model/geometry.js';

/** What a crowd's shaders read, beside the attributes `skinIndex`, `skinWeight` and `crowdPlace`. */
export interface ShaderInputs {
  readonly records: DataTexture;
  readonly recordSize: number;
  readonly transformAt: number;
  readonly morphs: DataTexture | null;
}

/** How one kind of renderer is made to pose a crowd. */
export interface Shading {
  /** Throws if this is a renderer of the other kind. */
  check(renderer: object): void;
  /** A material that draws as `source` does, and poses what it draws. One that `overrides` the scene's takes no tint. */
  pose(source: Material, overrides: boolean): Material;
  /** The material that stands in for a mesh's own in this pass, where the renderer would not pose it. */
  overrideFor?(mesh: Object3D, own: Material): Material | null;
  /** The materials that cast a mesh's shadows, where the renderer needs them. */
  shadowsFor?(
    original: Drawable,
    posed: (source: Material) => Material,
  ): Pick<Object3D, 'customDepthMaterial' | 'customDistanceMaterial'>;
}

/**
 * A second material that reads and writes every property of `source`, but for `own`. So the user's material is not
 * changed, and whatever they change in it later shows in the crowd. The renderer sees two, and disposes of each alone.
 */
export function viewOf(source: Material, own: object): Material {
  const view = new Material();
  // It inherits what the source gains later, such as `defines`, but must not inherit its listeners.
  Object.setPrototypeOf(Object.assign(view, { _listeners: {} }), source);
  const properties = source as unknown as Record<string, unknown>;
  for (const key of Object.keys(source)) {
    if (key === 'uuid' || key === '_listeners') continue;
    Object.defineProperty(view, key, {
      get: () => properties[key],
      set: (value) => Reflect.set(source, key, value),
      enumerable: true,
      configurable: true,
    });
  }
  return Object.defineProperties(view, Object.getOwnPropertyDescriptors(own));
}

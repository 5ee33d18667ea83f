import { type Mat4, mat4 } from 'trihedron';

export interface Size {
  readonly width: number;
  readonly height: number;
}

export interface Camera {
  readonly view: Mat4;
  readonly lens: Mat4;
  /** The view holds a mirror, so triangles wind the other way. */
  readonly mirrors?: boolean;
  /** Asks for a depth buffer of this kind. The lens must then give depth from 0 to 1. */
  readonly depth?: { readonly format: 'unorm16' | 'unorm24' | 'float32'; readonly reversedZ: boolean };
}

export function worldToClip({ view, lens }: Camera): Mat4 {
  return mat4.chain(view, lens);
}

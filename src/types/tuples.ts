export type Two = [x: number, y: number];
export type Three = [x: number, y: number, z: number];
export type Four = [number, number, number, number];
export type Six = [number, number, number, number, number, number];
export type Eight = [...Four, ...Four];
export type Nine = [number, number, number, number, number, number, number, number, number];
export type Twelve = [...Four, ...Four, ...Four];
export type Sixteen = [...Four, ...Four, ...Four, ...Four];

/**
 * A tuple of the right length, or any array whose length the compiler does not know, typed arrays included.
 * Only a tuple has a property 0, which is how `[1, 2]` is refused as a `Vec3`.
 */
export type Input<Tuple> = Readonly<Tuple> | (ArrayLike<number> & { readonly 0?: never });

/** Any array that numbers can be stored in, plain or typed. */
export interface WritableArray {
  readonly length: number;
  [index: number]: number;
}

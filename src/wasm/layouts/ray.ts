// A ray's record, as byte offsets. The kernels import this file too, so it holds plain integers only.

// Written by the caller. All are doubles.
export const RAY_ORIGIN = 0;
export const RAY_DIRECTION = 24;
/** The distance that one direction stands for. It stays as it is when a ray is carried into another space. */
export const RAY_LENGTH = 48;
export const RAY_NEAR = 56;
/** Shrinks to the distance of each nearer hit. */
export const RAY_FAR = 64;
/** 1 for front faces, −1 for back faces, 0 for both. Negate it when a ray is carried through a mirror. */
export const RAY_FACES = 72;

// The nearest hit so far: three doubles each, then an unsigned integer.
export const HIT_POINT = 80;
export const HIT_NORMAL = 104;
export const HIT_WEIGHTS = 128;
/** `NO_TRIANGLE` until there is a hit. */
export const HIT_TRIANGLE = 152;

// Written by `prepareRay`: the axes in an order that puts the direction's longest last, then the ray in that order.
export const VIEW_AXES = 156;
export const VIEW_ORIGIN = 168;
export const VIEW_DIRECTION = 192;

export const RAY_BYTES = 216;

/** Read as unsigned, it is above every index. */
export const NO_TRIANGLE = -1;

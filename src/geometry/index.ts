/** Boxes along the axes, `{ min, max }`. */
export * as box3 from './box3/index.js';
/** Solid capsules, `{ start, end, radius }`. */
export * as capsule3 from './capsule3/index.js';
/** Planes, `[x, y, z, d]`, with `n·p + d = 0`. */
export * as plane3 from './plane3/index.js';
/** Flat polygons, convex or not, as lists of corners. */
export * as polygon3 from './polygon3.js';
/** Rays, `{ origin, direction }`, and what they hit. */
export * as ray3 from './ray3/index.js';
/** Solid spheres, `{ center, radius }`. */
export * as sphere3 from './sphere3/index.js';
/** Triangles, as three corners. */
export * as triangle3 from './triangle3.js';

/** Transforms of the plane: six numbers in canvas order. */
export * as affine2 from './affine2/index.js';
/** Transforms of space without perspective: a `Mat4` less its constant row. */
export * as affine3 from './affine3/index.js';
export { degrees, radians } from './angles.js';
/** Rigid motions as dual quaternions, which blend without collapsing. */
export * as dualQuat from './dualQuat/index.js';
/** 2 by 2 matrices, stored by column. */
export * as mat2 from './mat2/index.js';
/** 3 by 3 matrices, stored by column. */
export * as mat3 from './mat3/index.js';
/** 4 by 4 matrices, stored by column. */
export * as mat4 from './mat4/index.js';
/** Matrices of any size, `{ rows, columns, elements }`. An `out` takes the size of the result. */
export * as matN from './matN/index.js';
export { MatrixStack } from './matrix-stack.js';
/** Rotations as quaternions, `[x, y, z, w]`. */
export * as quat from './quat/index.js';
/** Vectors of two numbers. */
export * as vec2 from './vec2/index.js';
/** Vectors of three numbers. */
export * as vec3 from './vec3/index.js';
/** Vectors of four numbers, and homogeneous coordinates. */
export * as vec4 from './vec4/index.js';

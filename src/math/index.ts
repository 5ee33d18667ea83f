export { degrees, radians } from './angles.js';
export * as mat2 from './mat2/index.js';
export * as mat3 from './mat3/index.js';
export * as mat4 from './mat4/index.js';
export * as quat from './quat/index.js';
export * as vec2 from './vec2/index.js';
export * as vec3 from './vec3/index.js';
export * as vec4 from './vec4/index.js';

export { degrees, radians } from './angles.js';
export * as vec2 from './vec2/index.js';
export * as vec3 from './vec3/index.js';
export * as vec4 from './vec4/index.js';

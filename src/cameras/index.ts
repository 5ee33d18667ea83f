/** Lenses and views for every graphics API, and the way between pixels and the world. */
export * as cameras from './cameras.js';
/** What a camera sees, as six planes that face inward. */
export * as frustum3 from './frustum3/index.js';
export type * from './options.js';

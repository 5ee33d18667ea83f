export type { Axes, Axis, Convention, ConventionName } from './axes.js';
export type { Converter } from './converter.js';
export type { Layout } from './layouts.js';
/** Other engines' axes, units, cameras and matrix layouts, converted at the edge, by name. */
export * as conventions from './namespace.js';

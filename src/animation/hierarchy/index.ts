export { Hierarchy } from './hierarchy.js';
export type { HierarchyNode, NewNode, ReparentOptions } from './hierarchy-types.js';

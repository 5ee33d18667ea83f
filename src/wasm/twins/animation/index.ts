export { spanParts } from './boxes.js';
export { narrowMatrices, resolveNodes, resolveSlots } from './matrices.js';
export { raycastClusters, raycastTriangles } from './rays.js';
export { skinPlanned } from './skin.js';

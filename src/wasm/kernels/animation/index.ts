export { spanParts } from './boxes';
export { narrowMatrices, resolveNodes, resolveSlots } from './matrices';
export { raycastClusters, raycastTriangles } from './rays';
export { skinPlanned } from './skin';

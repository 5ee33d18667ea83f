export { addChange, addToMean, beginMean, endMean, noteProperties, overlay } from './blend.js';
export { spanParts } from './boxes.js';
export { narrowMatrices, narrowRows, resolveFloatPalette, resolveNodes, resolvePalette } from './matrices.js';
export { raycastClusters, raycastTriangles } from './rays.js';
export { sampleClip } from './sample.js';
export { skinPlanned } from './skin.js';

export { addChange, addToMean, beginMean, endMean, noteProperties, overlay } from './blend';
export { spanParts } from './boxes';
export { narrowMatrices, narrowRows, resolveFloatPalette, resolveNodes, resolvePalette } from './matrices';
export { raycastClusters, raycastTriangles } from './rays';
export { sampleClip } from './sample';
export { skinPlanned } from './skin';

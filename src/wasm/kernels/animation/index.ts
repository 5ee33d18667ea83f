export { addChange, addToMean, beginMean, endMean, noteProperties, overlay } from './blend';
export { spanMeshes } from './boxes';
export { narrowMatrices, narrowRows, resolveFloatPalette, resolveNodes, resolvePalette } from './matrices';
export { sampleClip } from './sample';
export { searchClusters, spanClusters } from './search';
export { skinPlanned } from './skin';

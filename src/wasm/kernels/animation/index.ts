export { addChange } from './add';
export { addToMean, beginMean, cover, endMean, overlay } from './blend';
export { spanMeshes } from './boxes';
export { narrowMatrices, narrowRows, resolveFloatPalette, resolveNodes, resolvePalette } from './matrices';
export { sampleClip } from './sample';
export { searchClusters, spanClusters } from './search';
export { skinNormals, skinPositions, skinTangents } from './skin';

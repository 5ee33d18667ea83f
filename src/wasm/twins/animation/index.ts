export { addChange, addToMean, beginMean, cover, endMean, overlay } from './blend.js';
export { spanMeshes } from './boxes.js';
export { narrowMatrices, narrowRows, resolveFloatPalette, resolveNodes, resolvePalette } from './matrices.js';
export { sampleClip } from './sample.js';
export { searchClusters, spanClusters } from './search.js';
export { skinNormals, skinPositions, skinTangents } from './skin.js';

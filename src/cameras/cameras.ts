export { aim } from './aim.js';
export { depthResolution, linearDepth } from './depth.js';
export { fit } from './fit.js';
export { fromIntrinsics, toIntrinsics } from './intrinsics.js';
export { offCenter, orthographic, perspective, stereo } from './lenses.js';
export { pickRay, project, unproject } from './pixels.js';
export { oblique, portal } from './portals.js';
export { lookAt } from './views.js';

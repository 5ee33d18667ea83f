export { buildTree } from './build.js';
export { closestPoint } from './closest.js';
export { raycast } from './raycast.js';
export { refitTree } from './refit.js';
export { searchTree } from './search.js';
export { placeDoubles, placeSingles } from './vertices.js';

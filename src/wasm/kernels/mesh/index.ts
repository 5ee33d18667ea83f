export { buildTree } from './build';
export { closestPoint } from './closest';
export { raycast } from './raycast';
export { refitTree } from './refit';
export { searchTree } from './search';
export { placeDoubles, placeSingles } from './vertices';

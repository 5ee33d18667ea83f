import { cameras, mat4, quat } from 'trihedron';
import { seededRandom } from '../harness.js';

/** Few enough values to stay in the cache, and too many for the compiler to fold. */
const COUNT = 128;

const random = seededRandom(4);
const between = (low, high) => low + (high - low) * random();
const listOf = (make) => Array.from({ length: COUNT }, make);
const vector = (low = -5, high = 5) => [between(low, high), between(low, high), between(low, high)];
const rotation = () => quat.normalize([between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)]);
const model = () => mat4.compose({ translation: vector(), rotation: rotation(), scale: vector(0.5, 2) });
const lens = cameras.perspective({ fovY: 1, aspect: 1.5, near: 0.5, far: 100 });

/** As text, from which each thread makes its own arrays. */
export const inputs = JSON.stringify({
  models: listOf(model),
  projections: listOf(() => mat4.chain(model(), mat4.translation([0, 0, -30]), lens)),
  points: listOf(() => vector()),
  scales: listOf(() => vector(0.5, 2)),
  starts: listOf(rotation),
  ends: listOf(rotation),
});

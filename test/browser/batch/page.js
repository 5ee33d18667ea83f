import { mat4 } from 'trihedron';
import { Arena, backend, transformPoints } from 'trihedron/batch';

export { survey } from '../../batch/without-wasm.js';

/** More arenas than a page has memories for. Gives the back ends that they got, and the results that they gave. */
export function crowdOut() {
  const arrays = Array.from({ length: 200 }, () => new Arena(12).float32(3));
  const results = arrays.map((array) => String(transformPoints(mat4.translation([1, 2, 3]), array, array)));
  return { backends: [...new Set(arrays.map((array) => backend(array)))], results: [...new Set(results)] };
}

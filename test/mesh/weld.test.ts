import { expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { weldVertices } from '../../src/mesh/weld.js';

const COUNT = 3000;
const each = (index) => Array.from({ length: 3 * COUNT }, (_, corner) => index(corner));

test.each([
  ['a cloud of points', [], (random) => random()],
  ['a cloud on a grid of whole numbers', [], (random) => Math.floor(1000 * random())],
  ['collapsed triangles', each((corner) => Math.floor(corner / 3)), (random) => random()],
  ['a cloud round one minute triangle', [0, 1, 2], (random, at) => (at < 9 ? 1e-200 * random() : random())],
])('welding %s reads each vertex a few times, and joins only those at one place', (_, indices, draw) => {
  const random = seededRandom(5);
  const numbers = Float64Array.from({ length: 3 * COUNT }, (_, at) => draw(random, at));
  numbers.set([0.5, 0, 0.25, 0.5, -0, 0.25], 3 * COUNT - 6);
  let reads = 0;
  const positions = new Proxy(numbers, {
    get(target, key) {
      reads++;
      return target[key];
    },
  });
  const welded = weldVertices({ positions, indices: new Uint32Array(indices) });
  expect([...welded]).toEqual([...Array(COUNT - 1).keys(), COUNT - 2]);
  expect(reads / COUNT).toBeLessThan(100);
});

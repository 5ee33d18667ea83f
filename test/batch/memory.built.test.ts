import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { mat4 } from 'trihedron';
import { multiplyMatrices, skin, transformPoints } from 'trihedron/batch';
import { expect, test } from 'vitest';
import { privateHeap } from '../../src/wasm/heap.js';
import { expectClose } from '../support/close.js';
import { expectedWithout } from './without-wasm.js';

const here = (file) => path.join(import.meta.dirname, file);

test('staging takes the same memory whatever the size of the input', () => {
  const m = mat4.translation([1, 2, 3]);
  transformPoints(m, new Float32Array(3));
  const sizes = () => [privateHeap().bytesInUse, privateHeap().memory.buffer.byteLength];
  const before = sizes();
  const count = 2e6;
  const positions = new Float32Array(3 * count);
  const vertices = { positions, joints: new Uint16Array(4 * count), weights: new Float32Array(4 * count).fill(0.25) };
  expect(transformPoints(m, positions, positions).at(-1)).toBe(3);
  expect(skin(vertices, new Float32Array(m), { positions }).positions.at(-1)).toBe(6);
  expect(multiplyMatrices(m, new Float32Array(16 * 200_000).fill(1)).at(-2)).toBe(4);
  expect(sizes()).toEqual(before);
});

test('memory is flat over a million calls', () => {
  const { stdout, stderr } = spawnSync(process.execPath, ['--expose-gc', here('million-calls.js')], {
    encoding: 'utf8',
  });
  const { calls, growth } = JSON.parse(stdout || stderr);
  expect(calls).toBeGreaterThanOrEqual(1e6);
  // Less than a byte a call.
  expect(growth).toBeLessThan(1e6);
});

test.runIf(process.platform === 'linux')('everything works in a process that can have no WebAssembly memory', () => {
  const script = `import { survey } from ${JSON.stringify(here('without-wasm.js'))}; console.log(JSON.stringify(survey()));`;
  const command = 'ulimit -v 4000000 && exec "$0" --input-type=module --eval "$1"';
  const { stdout, stderr } = spawnSync('sh', ['-c', command, process.execPath, script], { encoding: 'utf8' });
  expect(stderr).toBe('');
  expectClose(JSON.parse(stdout), expectedWithout, 1e-6);
});

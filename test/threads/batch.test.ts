import { mat4 } from 'trihedron';
import * as batch from 'trihedron/batch';
import { expect, test } from 'vitest';
import { calls, makers, sameBits } from './jobs.js';
import { watchedPool } from './watch.js';

test('every batch function is offered, and is tried here', async () => {
  const { pool } = await watchedPool({ threads: 1, bytes: 0 });
  const names = Object.keys(batch).filter((name) => name !== 'Arena' && name !== 'backend');
  expect(new Set(calls.map(([, name]) => name))).toEqual(new Set(names));
  expect(names.filter((name) => typeof pool[name] !== 'function')).toEqual([]);
});

test.each(calls)('workers give the bits of one thread, and touch nothing else: %s, %s', async (_, name, create) => {
  const { pool, sent } = await watchedPool({ threads: 3, bytes: 2 ** 25 });
  const [shared, plain, outside] = [create(makers(pool.arena)), create(makers()), create(makers())];
  const expected = Reflect.get(batch, name)(...plain);
  expect(sameBits(await pool[name](...outside), expected)).toBe(true);
  expect(sameBits(outside, plain)).toBe(true);
  expect(sent()).toBe(0);
  expect(sameBits(await pool[name](...shared), expected)).toBe(true);
  expect(sameBits(shared, plain)).toBe(true);
  expect(sent()).toBeGreaterThan(0);
});

test("a short job stays on the caller's thread, and gives its out", async () => {
  const { pool, sent } = await watchedPool({ threads: 2, bytes: 2 ** 20 });
  const points = pool.arena.float32(3000);
  expect(await pool.transformPoints(mat4.translation([1, 2, 3]), points, points)).toBe(points);
  expect([...points.slice(-3)]).toEqual([1, 2, 3]);
  expect(await pool.transformPoints(mat4.identity(), new Float32Array(0))).toEqual(new Float32Array(0));
  expect(sent()).toBe(0);
});

test('an out that overlaps its input a little gives what one thread gives', async () => {
  const { pool } = await watchedPool({ threads: 2, bytes: 2 ** 24 });
  const [shared, plain] = [makers(pool.arena).floats(1_500_003), makers().floats(1_500_003)];
  const m = mat4.rotationX(1);
  await pool.transformPoints(m, shared.subarray(0, -3), shared.subarray(3));
  batch.transformPoints(m, plain.subarray(0, -3), plain.subarray(3));
  expect(sameBits(shared, plain)).toBe(true);
});

test('calls run in order, each with the matrix that it was given', async () => {
  const { pool } = await watchedPool({ threads: 2, bytes: 2 ** 24 });
  const points = pool.arena.float32(1_500_000);
  const last = points.subarray(-3);
  const m = mat4.translation([1, 0, 0]);
  const pending = [pool.transformPoints(m, points, points)];
  pending.push(pool.transformPoints(mat4.scaling([10, 1, 1], m), last, last));
  pending.push(pool.transformPoints(mat4.translation([5, 0, 0], m), points, points));
  mat4.identity(m);
  await Promise.all(pending);
  expect([points[0], last[0]]).toEqual([6, 15]);
});

test("a worker's error rejects the call, names the first bad row, and leaves the pool usable", async () => {
  const { pool } = await watchedPool({ threads: 3, bytes: 2 ** 25 });
  const { floats, indices } = makers(pool.arena);
  const matrices = floats(16 * 50_000).fill(0, 16 * 31_000);
  await expect(pool.invertMatrices(matrices, floats(16 * 50_000))).rejects.toThrow('matrix 31000 is singular');

  const chosen = indices('uint32', 100_000, (at) => (at < 77_777 ? 0 : 9));
  await expect(pool.gather(floats(3), chosen, 1, floats(100_000))).rejects.toThrow('indices[77777] is 9');

  const joints = indices('uint16', 400_000, (at) => (at < 4 * 66_000 ? 0 : 1));
  const vertices = { positions: floats(300_000), joints, weights: floats(400_000) };
  const skinning = pool.skin(vertices, floats(16), { positions: floats(300_000) });
  await expect(skinning).rejects.toThrow(RangeError);
  await expect(skinning).rejects.toMatchObject({
    message: 'skin: vertex 66000 names joint 1, but jointMatrices holds 1.',
    code: 'out-of-range',
    caller: 'skin',
    details: { argument: 'joints', index: 66_000, value: 1 },
  });

  await expect(pool.transformPoints(mat4.identity(), floats(4))).rejects.toThrow('not a multiple of 3');
  expect(await pool.bounds(pool.arena.float32(3_000_000).fill(2))).toEqual({ min: [2, 2, 2], max: [2, 2, 2] });
});

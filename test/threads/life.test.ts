import { execFileSync } from 'node:child_process';
import { mat4 } from 'trihedron';
import { createPool } from 'trihedron/threads';
import { expect, test } from 'vitest';
import { root } from '../../scripts/entries.js';
import { watchedPool } from './watch.js';

const step = mat4.translation([1, 0, 0]);

test('a worker that dies rejects the call, those that wait, and later ones', async () => {
  const { pool, workers } = await watchedPool({ threads: 2 });
  const points = pool.arena.float32(3_000_000);
  // It dies in place of getting its task, so the call cannot finish first.
  workers[1].postMessage = () => workers[1].terminate();
  const calls = [pool.transformPoints(step, points, points), pool.bounds(points)];
  for (const { reason } of await Promise.allSettled(calls))
    expect(reason.message).toMatch('worker of the pool was lost');
  await expect(pool.bounds(points)).rejects.toThrow('was lost');
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
});

test('a worker that dies while idle rejects the next call', async () => {
  const { pool, workers } = await watchedPool({ threads: 2 });
  await workers[0].terminate();
  await expect(pool.bounds(pool.arena.float32(3_000_000))).rejects.toThrow('was lost');
});

test('close lets the calls made finish, ends the workers, and leaves the arrays', async () => {
  const { pool, workers } = await watchedPool({ threads: 2 });
  const points = pool.arena.float32(3_000_000);
  const moving = pool.transformPoints(step, points, points);
  await pool.close();
  expect((await moving).at(-3)).toBe(1);
  expect(workers.map(({ threadId }) => threadId)).toEqual([-1, -1]);
  await expect(pool.bounds(points)).rejects.toThrow('bounds: the pool is closed.');
});

test('Node waits for a call, and not for an idle pool', () => {
  const program = `
    import { createPool } from 'trihedron/threads';
    const pool = await createPool({ threads: 2 });
    console.log((await pool.bounds(pool.arena.float32(9e6).fill(3))).max.join());`;
  const options = { cwd: root, encoding: 'utf8', timeout: 60_000 };
  expect(execFileSync(process.execPath, ['--input-type=module', '--eval', program], options)).toBe('3,3,3\n');
});

test('bad options are refused by name', async () => {
  await expect(createPool({ threads: 0 })).rejects.toThrow('threads is 0');
  await expect(createPool({ threads: 1.5 })).rejects.toThrow('threads is 1.5');
  await expect(createPool({ bytes: -1 })).rejects.toThrow('bytes is -1');
});

import { createPool } from 'trihedron/threads';
import { onTestFinished, vi } from 'vitest';

/** A pool that closes with the test, its workers, and a count of the messages that they have been sent since. */
export async function watchedPool(options) {
  const workers = [];
  const collect = (worker) => workers.push(worker);
  process.on('worker', collect);
  const pool = await createPool(options);
  process.off('worker', collect);
  onTestFinished(() => pool.close());
  const spies = workers.map((worker) => vi.spyOn(worker, 'postMessage'));
  return { pool, workers, sent: () => spies.reduce((sum, { mock }) => sum + mock.calls.length, 0) };
}

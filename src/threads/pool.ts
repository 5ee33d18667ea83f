import { Arena, checkArenaBytes } from '../batch/arena.js';
import { describe } from '../batch/support/kinds.js';
import { rangeError } from '../errors/index.js';
import { addPressure } from '../wasm/pressure.js';
import { type JobName, jobs } from './batch/jobs.js';
import { runBatch } from './batch/share.js';
import { createCrowd } from './crowd/crowd.js';
import { ModelCopies } from './crowd/model-copies.js';
import type { Pool, PoolOptions } from './pool-types.js';
import { checkSharedMemory, countCores } from './team/host.js';
import { createSharedMemory } from './team/shared-memory.js';
import { Team } from './team/team.js';

const MOST_THREADS = 256;
/** About what a worker takes before it has done anything. */
const WORKER_BYTES = 2 ** 23;

/**
 * Starts workers over one shared arena, in Node or in a cross-origin-isolated page. In any other page it rejects, and
 * names the two headers that are missing.
 */
export async function createPool(options: PoolOptions = {}): Promise<Pool> {
  checkSharedMemory();
  const { threads = Math.min(countCores(), MOST_THREADS), bytes = 2 ** 28 } = options;
  if (!Number.isInteger(threads) || threads < 1 || threads > MOST_THREADS) {
    throw rangeError(
      'out-of-range',
      'createPool',
      `threads is ${describe(threads)}, but must be a whole number from 1 to ${MOST_THREADS}.`,
      { argument: 'threads', value: threads },
    );
  }
  checkArenaBytes('createPool', bytes);
  // The worker's text is large, so a page fetches it only if it makes a pool.
  const { source } = await import('./generated/worker.js');
  const { shared, heap, region } = createSharedMemory(threads, bytes);
  // No engine counts shared memory, which outlasts `close` until the pool and its arrays are collected.
  addPressure(bytes + threads * WORKER_BYTES);
  const team = new Team(region.memory);
  await team.start(source, threads, shared);

  const arena = new Arena(region);
  const home = { team, region, copies: new ModelCopies(team, heap) };
  const batches = Object.keys(jobs).map((name) => [name, (...args: never[]) => runBatch(team, name as JobName, args)]);
  return {
    threads,
    arena,
    ...(Object.fromEntries(batches) as Pick<Pool, JobName>),
    createCrowd: (model, capacity, crowdOptions) => createCrowd(home, model, capacity, crowdOptions),
    close: () => team.close(),
  };
}

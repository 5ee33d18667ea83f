// One measurement, for a process or page of its own: what the compiler learns from one job would slow the next.
import { Arena, backend } from 'trihedron/batch';
import { agree, time } from '../harness.js';
import { jobs } from './jobs.js';
import { chooseForm, FORMS, numbersOf } from './peers.js';

const SMALL_COUNTS = [1, 2, 4, 8, 16, 32, 64];
const ALLOCATORS = { Float32Array: 'float32', Uint16Array: 'uint16', Int32Array: 'int32', Uint32Array: 'uint32' };

async function prepare(key, count, form) {
  const job = (await jobs[key].load())[jobs[key].name](count, chooseForm(form));
  const arena = new Arena(3 * job.bytes + 4096);
  const inArena = job.batch((array) => {
    const placed = arena[ALLOCATORS[array.constructor.name]](array.length);
    placed.set(array);
    return placed;
  });
  if (backend() !== 'simd') throw new Error('The kernels do not run here.');
  return { job, batches: { arena: inArena, any: job.batch((array) => array.slice()) } };
}

/** Throws unless every contender gives what the plain loop does. */
function compare(key, { loop, read = numbersOf, tolerance }, contenders) {
  const expected = read(loop()).slice();
  for (const [name, contender] of Object.entries(contenders)) {
    // Some contenders share an output, and must not pass by what another left there.
    const earlier = contender();
    for (const array of Array.isArray(earlier) ? earlier : [read(earlier)]) array.fill?.(NaN);
    agree(`${key}, ${name}`, read(contender()), expected, tolerance);
  }
}

/** Nanoseconds a call for each contender at the job's own size, with the peers' values in `form`. */
export async function measureJob(key, form) {
  const { job, batches } = await prepare(key, jobs[key].count, form);
  compare(key, job, { ...batches, ...job.peers });
  const [from, to] = [new Uint8Array(job.bytes / 2).fill(1), new Uint8Array(job.bytes / 2).fill(2)];
  const { arena, any, loop, copy, ...peers } = await time(
    { ...batches, loop: job.loop, copy: () => to.set(from), ...job.peers },
    { rounds: 4, milliseconds: 40, samples: 3 },
  );
  return { arena, any, loop, copy, peers };
}

/** For each of a few small counts, nanoseconds a call for the batch and for the single functions. */
export async function measureSmall(key) {
  const { job, batches } = await prepare(key, 16, FORMS[1]);
  compare(key, job, { ...batches, single: job.single });
  const times = [];
  for (const count of SMALL_COUNTS) {
    const { job, batches } = await prepare(key, count, FORMS[1]);
    times.push({ count, ...(await time({ ...batches, single: job.single }, { milliseconds: 15, batch: 1024 })) });
  }
  return times;
}

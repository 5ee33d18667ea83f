// Single values, with `out`, beside four other libraries. A peer's time is that of its fastest kind of array.
import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { agree, fastest, formatRatio, formatTime, printTable } from '../harness.js';
import { inputs } from './inputs.js';

const ROUNDS = 60;
const everyKind = ['Array', 'Float32Array', 'Float64Array'];
const kinds = {
  trihedron: ['Array'],
  'gl-matrix': everyKind,
  'wgpu-matrix': everyKind,
  three: ['Array'],
  mathcat: ['Array'],
};
const libraries = Object.keys(kinds);
const peers = libraries.slice(1);
const operations = ['multiply', 'invert', 'compose', 'transformPoint', 'slerp', 'cross', 'normalize'];

const takesMatrix = ['multiply', 'invert', 'transformPoint'];

/** A thread for each library and kind of array. `matrices` names the list that the operations on a matrix are given. */
const start = (matrices) =>
  libraries.flatMap((library) =>
    kinds[library].map((kind) => {
      const workerData = { library, kind, inputs, matrices };
      return { library, worker: new Worker(new URL('contender.js', import.meta.url), { workerData }) };
    }),
  );

async function ask(worker, message) {
  worker.postMessage(message);
  const [answer] = await once(worker, 'message');
  return answer;
}

/** The best time of each library. They take turns, so that a slow spell of the machine falls on all of them. */
async function race(contenders, operation) {
  const best = {};
  for (let round = 0; round < ROUNDS; round++) {
    for (const { library, worker } of contenders) {
      best[library] = Math.min(best[library] ?? Infinity, await ask(worker, { operation }));
    }
  }
  const results = await Promise.all(contenders.map(({ worker }) => ask(worker, { operation, isCheck: true })));
  for (const [index, { library }] of contenders.entries()) {
    // Some work in 32 bits, in which the inverse of a projection keeps few digits.
    agree(`${operation} in ${library}`, results[index], results[0], operation === 'invert' ? 1e-2 : 1e-4);
  }
  return best;
}

const row = (operation, times) => ({
  Operation: operation,
  ...Object.fromEntries(libraries.map((library) => [library, formatTime(times[library])])),
  'Our time over the best': formatRatio(times.trihedron / times[fastest(times, peers)]),
});

const meanOf = (list) =>
  Object.fromEntries(
    libraries.map((library) => [library, list.reduce((all, times) => all * times[library], 1) ** (1 / list.length)]),
  );

const onModels = start('models');
const onProjections = start('projections');
const rows = [];
const means = [];
for (const operation of operations) {
  const races = [await race(onModels, operation)];
  if (takesMatrix.includes(operation)) races.push(await race(onProjections, operation));
  const labels = races.length > 1 ? [`${operation}, affine`, `${operation}, projective`] : [operation];
  rows.push(...races.map((times, index) => row(labels[index], times)));
  means.push(meanOf(races));
}
await Promise.all([...onModels, ...onProjections].map(({ worker }) => worker.terminate()));
printTable('Single values, a call', [...rows, row('geometric mean of the seven', meanOf(means))]);

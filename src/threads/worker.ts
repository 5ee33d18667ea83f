// A worker's program. scripts/build-worker.js bundles it into the text that `createPool` starts workers from.
import { createModel } from '../animation/model/create.js';
import type { ModelParts } from '../animation/model/model-types.js';
import type { Heap } from '../wasm/heap.js';
import { type BatchOrder, batchPieces } from './batch/share.js';
import type { CrowdOrder, Forget } from './crowd/model-copies.js';
import { Poser } from './crowd/poser.js';
import { workerPort } from './team/host.js';
import { failureOf, type Outcome, type RunPiece, type Start, type Task } from './team/messages.js';
import { claimPiece, joinMemory } from './team/shared-memory.js';

const port = workerPort();
const models = new Map<number, ModelParts | Poser>();
let heap: Heap;

function crowdPieces(order: CrowdOrder): RunPiece {
  if (order.parts) models.set(order.model, order.parts);
  return (first, count) => {
    const known = models.get(order.model) as ModelParts | Poser;
    const poser = known instanceof Poser ? known : new Poser(createModel(known), heap);
    models.set(order.model, poser);
    poser.run(order, first, count);
  };
}

function forget(model: number): void {
  const known = models.get(model);
  if (known instanceof Poser) known.dispose();
  models.delete(model);
}

function work({ job, count, piece }: Task<BatchOrder | CrowdOrder>): Outcome[] {
  const { memory } = heap;
  const run = 'name' in job ? batchPieces(job, memory) : crowdPieces(job);
  const outcomes: Outcome[] = [];
  for (let first = claimPiece(memory) * piece; first < count; first = claimPiece(memory) * piece) {
    try {
      const result = run(first, Math.min(piece, count - first));
      if (result !== undefined) outcomes.push({ first, result });
    } catch (error) {
      return [{ first, ...failureOf(error) }];
    }
  }
  return outcomes;
}

port.addEventListener('message', ({ data }) => {
  const message = data as Start | Task<BatchOrder | CrowdOrder> | Forget;
  if ('forget' in message) return forget(message.forget);
  if ('wasm' in message) heap = joinMemory(message, message.thread);
  port.postMessage('job' in message ? work(message) : []);
});

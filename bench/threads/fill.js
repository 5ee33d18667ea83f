// Workers that only write the output: no way of skinning can be faster than the memory takes its results.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

/** A module whose one function, `fill(start, value, bytes)`, is the instruction `memory.fill`. */
const binary = Uint8Array.from([
  ...[0x00, 0x61, 0x73, 0x6d, 1, 0, 0, 0],
  ...[1, 7, 1, 0x60, 3, 0x7f, 0x7f, 0x7f, 0], // its type
  ...[2, 11, 1, 1, 0x65, 1, 0x6d, 2, 3, 1, 0x80, 0x80, 4], // imports the shared memory "e" "m"
  ...[3, 2, 1, 0],
  ...[7, 8, 1, 4, 0x66, 0x69, 0x6c, 0x6c, 0, 0], // exports "fill"
  ...[10, 13, 1, 11, 0, 0x20, 0, 0x20, 1, 0x20, 2, 0xfc, 11, 0, 0x0b], // its code
]);

/** `fill()` has each worker write its share of `bytes`. */
export function createFillers(threads, bytes) {
  const pages = Math.ceil(bytes / 65536);
  const memory = new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  const share = Math.floor(bytes / threads);
  const workers = Array.from({ length: threads }, (_, index) => {
    return new Worker(import.meta.filename, { workerData: { memory, start: index * share, share } });
  });
  let value = 0;
  return {
    async fill() {
      value = (value % 255) + 1;
      for (const worker of workers) worker.postMessage(value);
      await Promise.all(workers.map((worker) => once(worker, 'message')));
      if (new Uint8Array(memory.buffer)[threads * share - 1] !== value) throw new Error('The workers filled nothing.');
    },
    close: () => Promise.all(workers.map((worker) => worker.terminate())),
  };
}

if (!isMainThread) {
  const { memory, start, share } = workerData;
  // A typed array's own `fill` is slow on shared memory, which would flatter the pool.
  const { fill } = new WebAssembly.Instance(new WebAssembly.Module(binary), { e: { m: memory } }).exports;
  parentPort.on('message', (value) => parentPort.postMessage(fill(start, value, share)));
}

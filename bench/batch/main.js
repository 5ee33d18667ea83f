// Usage: node bench/batch/main.js [job…] [large or small]. The batches, against four peers and against single calls.
import { once } from 'node:events';
import { isMainThread, parentPort, Worker, workerData } from 'node:worker_threads';

async function runApart(name, ...args) {
  const worker = new Worker(new URL(import.meta.url), { workerData: { name, args } });
  const [result] = await once(worker, 'message');
  await worker.terminate();
  return result;
}

if (isMainThread) {
  const { printTables } = await import('./tables.js');
  await printTables('Node', runApart, process.argv.slice(2));
} else {
  const measurements = await import('./measure.js');
  parentPort.postMessage(await measurements[workerData.name](...workerData.args));
}

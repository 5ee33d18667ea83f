// What differs between Node and a browser. Node's modules are not imported, since bundlers would follow them.
import { codedError } from '../../errors/index.js';

/** A worker, as the team needs it. */
export interface Link {
  post(message: unknown): void;
  /** Whether it keeps Node running. */
  hold(held: boolean): void;
  stop(): unknown;
}

/** The worker's own end of a link. */
export interface Port {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
}

const nodeThreads = () => globalThis.process?.getBuiltinModule?.('node:worker_threads');

export function checkSharedMemory(): void {
  if (typeof SharedArrayBuffer !== 'undefined' && (nodeThreads() || globalThis.crossOriginIsolated !== false)) return;
  throw codedError(
    Error,
    'unsupported',
    'createPool',
    'this page has no shared memory. Serve it over HTTPS or from localhost, with the headers ' +
      '"Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp".',
  );
}

export function countCores(): number {
  return globalThis.process?.getBuiltinModule?.('node:os').availableParallelism() ?? navigator.hardwareConcurrency;
}

/** Starts a worker from text, which needs no file to be served and no bundler to know of it. */
export function startWorker(source: string, onMessage: (data: unknown) => void, onDeath: (why: string) => void): Link {
  const threads = nodeThreads();
  if (threads) {
    const worker = new threads.Worker(source, { eval: true, execArgv: [] });
    worker.on('message', onMessage);
    worker.on('messageerror', ({ message }) => onDeath(message));
    worker.on('error', ({ message }) => onDeath(message));
    worker.on('exit', (code) => onDeath(`it exited with status ${code}`));
    return {
      post: (message) => worker.postMessage(message),
      hold: (held) => (held ? worker.ref() : worker.unref()),
      stop: () => worker.terminate(),
    };
  }
  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => onMessage(data);
  worker.onmessageerror = () => onDeath('its answer could not be read');
  worker.onerror = ({ message }) => onDeath(message || 'a content security policy must allow "worker-src blob:"');
  return {
    post: (message) => worker.postMessage(message),
    hold() {},
    stop() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}

export function workerPort(): Port {
  return (nodeThreads()?.parentPort ?? globalThis) as unknown as Port;
}

import type { Jobs, Reply } from './jobs.js';

export interface Task {
  /** What is under way, for the user. */
  readonly label: string;
  /** From 0 to 1, or `null` until the job says. */
  done: number | null;
}

interface Waiting extends Task {
  readonly message: unknown;
  resolve(result: unknown): void;
  reject(error: Error): void;
}

export class Cancelled extends Error {}

/** Runs jobs in a worker, one after another. */
export class Queue {
  readonly #onChange: () => void;
  readonly #waiting: Waiting[] = [];
  #worker: Worker | null = null;

  constructor(onChange: () => void) {
    this.#onChange = onChange;
  }

  get task(): Task | undefined {
    return this.#waiting[0];
  }

  run<Name extends keyof Jobs>(label: string, name: Name, input: Parameters<Jobs[Name]>[0]): ReturnType<Jobs[Name]> {
    return new Promise((resolve, reject) => {
      if (this.#waiting.push({ label, done: null, message: [name, input], resolve, reject }) === 1) this.#startNext();
    }) as ReturnType<Jobs[Name]>;
  }

  /** Ends the worker, in the middle of whatever it does, and rejects every job. The next job starts another. */
  stop(reason: Error = new Cancelled()): void {
    this.#worker?.terminate();
    this.#worker = null;
    for (const job of this.#waiting.splice(0)) job.reject(reason);
    this.#onChange();
  }

  #startNext(): void {
    const [job] = this.#waiting;
    if (job) {
      this.#worker ??= new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
      this.#worker.onerror = () => this.stop(new Error('The page’s worker could not run. Reload to try again.'));
      this.#worker.onmessage = ({ data }: MessageEvent<Reply>) => this.#receive(job, data);
      this.#worker.postMessage(job.message);
    }
    this.#onChange();
  }

  #receive(job: Waiting, reply: Reply): void {
    if (job !== this.task) return;
    if ('done' in reply) {
      job.done = reply.done;
      this.#onChange();
      return;
    }
    if ('result' in reply) job.resolve(reply.result);
    else job.reject(new Error(reply.problem));
    this.#waiting.shift();
    this.#startNext();
  }
}

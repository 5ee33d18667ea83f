import type { KernelMemory } from '../../wasm/memory.js';
import { type Link, startWorker } from './host.js';
import type { Outcome, Start, Task } from './messages.js';
import { resetPieces } from './shared-memory.js';

/** Under this, waking workers and hearing back costs about what they would save. */
const WORTH_SHARING_NANOSECONDS = 200_000;
/** Pieces are short, so that a slow core holds nobody up, but long beside the cost of claiming one. */
const PIECE_NANOSECONDS = 100_000;

/** The workers of a pool, and the order of its calls. */
export class Team {
  readonly memory: KernelMemory;
  readonly #links: Link[] = [];
  /** The calls that have begun or wait, and the last of them. */
  #calls = 0;
  #last: Promise<unknown> = Promise.resolve();
  #waiting: { left: number; outcomes: Outcome[]; resolve(): void; reject(error: Error): void } | undefined;
  /** Why a worker was lost. */
  #death: string | undefined;
  #closing: Promise<void> | undefined;

  constructor(memory: KernelMemory) {
    this.memory = memory;
  }

  async start(source: string, workers: number): Promise<void> {
    const wasm = this.memory.wasm as WebAssembly.Memory;
    try {
      while (this.#links.length < workers) {
        this.#links.push(startWorker(source, this.#hear.bind(this), this.#lose.bind(this)));
      }
      await this.#ask(workers, (worker): Start => ({ wasm, thread: worker + 1 }));
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Runs `work` once every earlier call is done, and at once if they are. */
  inTurn<Result>(caller: string, work: () => Result | Promise<Result>): Promise<Result> {
    if (this.#closing) return Promise.reject(new Error(`${caller}: the pool is closed.`));
    const run = async () => {
      try {
        if (this.#death !== undefined) throw this.#deathError();
        return await work();
      } finally {
        this.#calls--;
      }
    };
    const result = this.#calls++ === 0 ? run() : this.#last.then(run);
    this.#last = result.catch(() => {});
    // A promise of its own, or the line above would hide a rejection that the caller forgot to handle.
    return result.then();
  }

  /** Whether work of this length should leave the caller's thread. */
  isWorthSharing(nanoseconds: number): boolean {
    return nanoseconds >= WORTH_SHARING_NANOSECONDS;
  }

  /**
   * Has workers do `count` rows in pieces, each a multiple of `step`, and gives the pieces' results in order. It throws
   * the error of the earliest piece that has one, as one thread would. Call it in turn.
   */
  async share(jobFor: (worker: number) => unknown, count: number, rowNanoseconds: number, step: number) {
    const piece = step * Math.ceil(PIECE_NANOSECONDS / rowNanoseconds / step);
    const workers = Math.min(this.#links.length, Math.ceil(count / piece));
    resetPieces(this.memory);
    const outcomes = await this.#ask(workers, (worker): Task => ({ job: jobFor(worker), count, piece }));
    return outcomes
      .sort((a, b) => a.first - b.first)
      .map((outcome): unknown => {
        if ('error' in outcome) throw outcome.error;
        return outcome.result;
      });
  }

  close(): Promise<void> {
    this.#closing ??= this.#last.then(() => this.#stop());
    return this.#closing;
  }

  async #ask(workers: number, messageFor: (worker: number) => unknown): Promise<Outcome[]> {
    const links = this.#links.slice(0, workers);
    const outcomes: Outcome[] = [];
    // Node would exit in the middle of a call if no worker were held, and never exit if idle ones were.
    for (const link of links) link.hold(true);
    await new Promise<void>((resolve, reject) => {
      this.#waiting = { left: workers, outcomes, resolve, reject };
      for (const [worker, link] of links.entries()) link.post(messageFor(worker));
    });
    for (const link of links) link.hold(false);
    return outcomes;
  }

  #hear(outcomes: unknown): void {
    const waiting = this.#waiting;
    if (!waiting) return;
    for (const outcome of outcomes as Outcome[]) waiting.outcomes.push(outcome);
    if (--waiting.left === 0) waiting.resolve();
  }

  async #lose(why: string): Promise<void> {
    if (this.#death !== undefined) return;
    this.#death = why;
    const waiting = this.#waiting;
    this.#waiting = undefined;
    // The others stop first, so that none writes to an array after its call has ended.
    await this.#stop();
    waiting?.reject(this.#deathError());
  }

  #deathError(): Error {
    return new Error(`A worker of the pool was lost: ${this.#death}. The pool has stopped; create another.`);
  }

  async #stop(): Promise<void> {
    const stopping = this.#links.splice(0).map((link) => {
      link.hold(true);
      return link.stop();
    });
    await Promise.all(stopping);
  }
}

import { codedError } from '../../errors/index.js';
import type { KernelMemory } from '../../wasm/memory.js';
import { errorOf, type Start, type Task } from './messages.js';
import { resetPieces, type SharedMemory } from './shared-memory.js';
import { Workers } from './workers.js';

/** Under this, waking workers and hearing back costs about what they would save. */
const WORTH_SHARING_NANOSECONDS = 200_000;
/** Pieces are short, so that a slow core holds nobody up, but long beside the cost of claiming one. */
const PIECE_NANOSECONDS = 100_000;

const ignore = () => {};

/** Ends the workers of a pool that was dropped and not closed. */
const dropped = /* @__PURE__ */ new FinalizationRegistry((workers: Workers) => workers.stop());

/** The order of a pool's calls, and the sharing of each among its workers. */
export class Team {
  readonly memory: KernelMemory;
  readonly #workers = new Workers();
  /** The calls that have begun or wait, and the last of them. */
  #calls = 0;
  #last: Promise<unknown> = Promise.resolve();
  #closing: Promise<void> | undefined;

  constructor(memory: KernelMemory) {
    this.memory = memory;
    dropped.register(this, this.#workers);
  }

  async start(source: string, count: number, shared: SharedMemory): Promise<void> {
    try {
      while (this.#workers.count < count) this.#workers.add(source);
      await this.#workers.ask(count, (worker): Start => ({ ...shared, thread: worker + 1 }));
    } catch (error) {
      await this.close();
      throw error;
    }
  }

  /** Runs `work` once every earlier call is done, and at once if they are. */
  inTurn<Result>(caller: string, work: () => Result | Promise<Result>): Promise<Result> {
    if (this.#closing) return Promise.reject(codedError(Error, 'disposed', caller, 'the pool is closed.'));
    const run = async () => {
      try {
        this.#workers.checkAlive();
        return await work();
      } finally {
        this.#calls--;
      }
    };
    const result = this.#calls++ === 0 ? run() : this.#last.then(run);
    this.#last = result.then(ignore, ignore);
    // A promise of its own, or the line above would hide a rejection that the caller forgot to handle.
    return result.then();
  }

  /** Runs `work`, which must not throw, once the calls already made are done: at once if they are, and after `close` too. */
  afterCalls(work: () => void): void {
    if (this.#calls === 0) work();
    else this.#last = this.#last.then(work);
  }

  /** Sends every worker a message that has no answer. */
  tell(message: unknown): void {
    this.#workers.tell(message);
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
    const workers = Math.min(this.#workers.count, Math.ceil(count / piece));
    resetPieces(this.memory);
    const outcomes = await this.#workers.ask(workers, (worker): Task => ({ job: jobFor(worker), count, piece }));
    return outcomes
      .sort((a, b) => a.first - b.first)
      .map((outcome): unknown => {
        if ('error' in outcome) throw errorOf(outcome);
        return outcome.result;
      });
  }

  close(): Promise<void> {
    this.#closing ??= this.#last.then(() => this.#workers.stop());
    return this.#closing;
  }
}

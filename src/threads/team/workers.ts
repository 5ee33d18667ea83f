import { codedError } from '../../errors/index.js';
import { type Link, startWorker } from './host.js';
import type { Outcome } from './messages.js';

/** The threads of a pool. A running worker keeps this alive, so it holds the pool only while a call waits on it. */
export class Workers {
  readonly #links: Link[] = [];
  #waiting: { left: number; outcomes: Outcome[]; resolve(): void; reject(error: Error): void } | undefined;
  /** Why a worker was lost. */
  #death: string | undefined;

  get count(): number {
    return this.#links.length;
  }

  add(source: string): void {
    this.#links.push(startWorker(source, this.#hear.bind(this), this.#lose.bind(this)));
  }

  /** Throws if a worker was lost. */
  checkAlive(): void {
    if (this.#death !== undefined) throw this.#deathError();
  }

  /** Sends a message to each of the first `count` workers, and gives their answers. One call at a time. */
  async ask(count: number, messageFor: (worker: number) => unknown): Promise<Outcome[]> {
    const links = this.#links.slice(0, count);
    const outcomes: Outcome[] = [];
    // Node would exit in the middle of a call if no worker were held, and never exit if idle ones were.
    for (const link of links) link.hold(true);
    await new Promise<void>((resolve, reject) => {
      this.#waiting = { left: count, outcomes, resolve, reject };
      for (const [worker, link] of links.entries()) link.post(messageFor(worker));
    });
    this.#waiting = undefined;
    for (const link of links) link.hold(false);
    return outcomes;
  }

  /** Sends every worker a message that has no answer. */
  tell(message: unknown): void {
    for (const link of this.#links) link.post(message);
  }

  async stop(): Promise<void> {
    const stopping = this.#links.splice(0).map((link) => {
      link.hold(true);
      return link.stop();
    });
    await Promise.all(stopping);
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
    await this.stop();
    waiting?.reject(this.#deathError());
  }

  #deathError(): Error {
    const reason = `A worker of the pool was lost: ${this.#death}. The pool has stopped; create another.`;
    return codedError(Error, 'worker-lost', '', reason, { why: this.#death });
  }
}

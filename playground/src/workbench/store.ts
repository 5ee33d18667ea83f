import type { ConventionName, Layout } from 'trihedron';
import type { State } from './state.js';
import type { Step } from './steps.js';

/** The state, and what is at hand but stays out of the address. */
export interface Bench extends State {
  /** What the paste box holds. */
  readonly draft: string;
  readonly draftLayout: Layout | 'native';
  readonly draftAxes: ConventionName;
  /** The text that was last read, and the steps that it gave, if any. */
  readonly pasted: { readonly text: string; readonly steps: readonly Step[] };
}

export type Change = Partial<Bench>;

/** All that a store holds, as plain data. `past` and `future` list the changes that undo and redo would make. */
export interface Work {
  bench: Bench;
  readonly past: Change[];
  readonly future: Change[];
}

export function newWork(state: State): Work {
  const paste = { draft: '', draftLayout: 'native', draftAxes: 'gltf', pasted: { text: '', steps: [] } } as const;
  return { bench: { ...state, ...paste }, past: [], future: [] };
}

/** Changes `work` in place, with undo, and tells those who watch. */
export class Store {
  readonly #work: Work;
  #gesture: object | undefined;
  readonly #listeners: (() => void)[] = [];

  constructor(work: Work) {
    this.#work = work;
  }

  get state(): Bench {
    return this.#work.bench;
  }

  get canUndo(): boolean {
    return this.#work.past.length > 0;
  }

  get canRedo(): boolean {
    return this.#work.future.length > 0;
  }

  /** Whether the last edit was a part of a drag. */
  get inGesture(): boolean {
    return this.#gesture !== undefined;
  }

  /** Calls `listener` now, and again whenever one of `fields` changes. */
  watch(fields: readonly (keyof Bench)[], listener: (state: Bench) => void): void {
    let seen = this.state;
    this.#listeners.push(() => {
      const before = seen;
      seen = this.state;
      if (fields.some((field) => seen[field] !== before[field])) listener(seen);
    });
    listener(seen);
  }

  /** A change that undo passes over. */
  set(change: Omit<Change, 'steps'>): void {
    this.#apply(change);
  }

  /** A change that undo takes back. It shows the result. Changes in a row with the same `gesture` are undone as one. */
  change(change: Change, gesture?: object): void {
    const reversal = this.#reversalOf(change);
    if (JSON.stringify(change) === JSON.stringify(reversal)) return;
    if (!gesture || gesture !== this.#gesture) this.#work.past.push(reversal);
    this.#gesture = gesture;
    this.#work.future.length = 0;
    this.#apply({ played: 1, ...change });
  }

  edit(steps: readonly Step[], gesture?: object): void {
    this.change({ steps }, gesture);
  }

  undo(): void {
    this.#travel(this.#work.past, this.#work.future);
  }

  redo(): void {
    this.#travel(this.#work.future, this.#work.past);
  }

  #travel(from: Change[], to: Change[]): void {
    const change = from.pop();
    if (!change) return;
    to.push(this.#reversalOf(change));
    this.#gesture = undefined;
    this.#apply({ played: 1, ...change });
  }

  #reversalOf(change: Change): Change {
    return Object.fromEntries(Object.keys(change).map((field) => [field, this.state[field as keyof Bench]]));
  }

  #apply(change: Change): void {
    this.#work.bench = { ...this.state, ...change };
    for (const listener of this.#listeners) listener();
  }
}

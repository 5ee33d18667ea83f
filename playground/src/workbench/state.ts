import type { Viewpoint } from '../stage/orbit.js';
import type { CodeOptions } from './code.js';
import type { Step } from './steps.js';

/** Everything that the address holds. */
export interface State extends CodeOptions {
  readonly steps: readonly Step[];
  /** From 0 at the identity to 1 at the result. */
  readonly played: number;
  /** `null` until the user turns the view. */
  readonly view: Viewpoint | null;
  readonly note: string;
}

export const maxNoteLength = 2000;

/** What a link means by leaving a field out. Old links depend on these values. */
export const blankState: State = {
  steps: [],
  played: 1,
  view: null,
  note: '',
  language: 'trihedron',
  layout: 'native',
  axes: 'gltf',
};

/** What a newcomer sees. */
export const openingState: State = {
  ...blankState,
  steps: [
    { kind: 'scale', values: [1.5, 1, 1], on: true },
    { kind: 'turn', values: [0, 0, 1, -20], on: true },
    { kind: 'move', values: [1.5, 0.5, 0], on: true },
  ],
};

/** The workbench's state, with undo for its steps. */
export class Store {
  #state: State;
  readonly #past: (readonly Step[])[] = [];
  readonly #future: (readonly Step[])[] = [];
  #gesture: object | undefined;
  readonly #listeners: (() => void)[] = [];

  constructor(state: State) {
    this.#state = state;
  }

  get state(): State {
    return this.#state;
  }

  get canUndo(): boolean {
    return this.#past.length > 0;
  }

  get canRedo(): boolean {
    return this.#future.length > 0;
  }

  /** Whether the last edit was a part of a drag. */
  get inGesture(): boolean {
    return this.#gesture !== undefined;
  }

  /** Calls `listener` now, and again whenever one of `fields` changes. */
  watch(fields: readonly (keyof State)[], listener: (state: State) => void): void {
    let seen = this.#state;
    this.#listeners.push(() => {
      const before = seen;
      seen = this.#state;
      if (fields.some((field) => seen[field] !== before[field])) listener(seen);
    });
    listener(seen);
  }

  /** A change that undo passes over. */
  set(change: Partial<Omit<State, 'steps'>>): void {
    this.#apply(change);
  }

  /** Replaces the steps, and shows their result. Edits in a row with the same `gesture` are undone as one. */
  edit(steps: readonly Step[], gesture?: object): void {
    if (JSON.stringify(steps) === JSON.stringify(this.#state.steps)) return;
    if (!gesture || gesture !== this.#gesture) this.#past.push(this.#state.steps);
    this.#gesture = gesture;
    this.#future.length = 0;
    this.#apply({ steps, played: 1 });
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  #travel(from: (readonly Step[])[], to: (readonly Step[])[]): void {
    const steps = from.pop();
    if (!steps) return;
    to.push(this.#state.steps);
    this.#gesture = undefined;
    this.#apply({ steps, played: 1 });
  }

  #apply(change: Partial<State>): void {
    this.#state = { ...this.#state, ...change };
    for (const listener of this.#listeners) listener();
  }
}

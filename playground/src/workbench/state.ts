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

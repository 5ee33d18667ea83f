export { Animator } from './animator.js';
export type * from './animator-types.js';
export type { AnimatorState } from './saved-state.js';

import type { Untagged } from './tags.js';

// Conditions look at kinds only. One on a space stays unresolved in a user's generic function, and refuses good code.

/** What may be added to a vector of kind `A`: two points have no sum. */
export type Addend<A> = 0 extends 1 & A ? Untagged : A extends 'point' ? 'direction' | 'normal' : Untagged;

/** The kind of a sum: a point if either operand is one. */
export type Sum<A, B> = 0 extends 1 & A
  ? Untagged
  : A extends 'point'
    ? A
    : 0 extends 1 & B
      ? Untagged
      : B extends 'point'
        ? B
        : A;

/** What may be taken from a vector of kind `A`: a point only from a point. */
export type Subtrahend<A> = 0 extends 1 & A ? Untagged : A extends 'point' ? Untagged : 'direction' | 'normal';

/** The kind of a difference: that of two points is a direction. */
export type Difference<A, B> = 0 extends 1 & (A | B) ? Untagged : B extends 'point' ? 'direction' : A;

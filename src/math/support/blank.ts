import type { Four, Sixteen, Three } from '../../types/tuples.js';

// The default `out` of the hottest functions. V8 leaves a call that has never run out of its optimized code, but keeps
// a literal, at a cost to every caller who gives `out`.

/** Three zeros. */
export function blank3(): Three {
  return [0, 0, 0];
}

/** Four zeros. */
export function blank4(): Four {
  return [0, 0, 0, 0];
}

/** Sixteen zeros. */
export function blank16(): Sixteen {
  return [0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
}

import type { Numbers } from '../../math/support/numbers.js';

// What a function's body sees of a shape: its numbers, without the tags.

export interface BareBox {
  readonly min: Numbers;
  readonly max: Numbers;
}

export interface BareSphere {
  readonly center: Numbers;
  readonly radius: number;
}

export interface BareRay {
  readonly origin: Numbers;
  readonly direction: Numbers;
}

export interface BareCapsule {
  readonly start: Numbers;
  readonly end: Numbers;
  readonly radius: number;
}

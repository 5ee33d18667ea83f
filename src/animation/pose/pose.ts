import type { Rig } from '../model/rig.js';
import type { Sampler } from './sampler.js';

let lastStamp = 0;

/** All that decides where an instance's vertices are. Everything else is derived from it, and kept by its stamp. */
export class Pose {
  /** The rig's values, which are stale while a sampler is `deferred`, then the sixteen numbers of the transform. */
  readonly stored: Float64Array;
  readonly transformAt: number;
  /** A clip whose values at `time` are the pose's. Sampling it straight onto the workspace keeps a crowd out of the cache. */
  deferred: Sampler | null = null;
  time = 0.5;
  /** Matrices that place nodes in the model's space whatever their parents do, as `resolveNodes` reads them. */
  pins: Float64Array | null = null;
  dualQuaternion = false;
  /** No two poses share a stamp, nor does one before and after a change. */
  stamp = ++lastStamp;
  /** What `Workspace.enterSlots` keeps, and the stamp that it is good for. */
  slots: Float64Array | null = null;
  slotsStamp = 0;

  constructor({ rest }: Rig) {
    this.transformAt = rest.length;
    this.stored = new Float64Array(rest.length + 16);
    this.stored.set(rest);
    for (let cell = 0; cell < 16; cell += 5) this.stored[rest.length + cell] = 1;
  }

  /** `stored`, up to date and ready to be changed. */
  get values(): Float64Array {
    this.deferred?.sample(this.time, this.stored);
    this.deferred = null;
    return this.stored;
  }

  /** Call it after every change. */
  touch(): void {
    this.stamp = ++lastStamp;
  }
}

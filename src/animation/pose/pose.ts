import type { Rig } from './rig.js';

let lastStamp = 0;

/** All that decides where an instance's vertices are. Everything else is derived from it, and kept by its stamp. */
export class Pose {
  /** The rig's values, then the sixteen numbers of the transform. */
  readonly values: Float64Array;
  readonly transformAt: number;
  /** Matrices that place nodes in the model's space whatever their parents do, as `resolveNodes` reads them. */
  pins: Float64Array | null = null;
  dualQuaternion = false;
  /** No two poses share a stamp, nor does one before and after a change. */
  stamp = ++lastStamp;
  /** What `Stage.enterSlots` keeps, and the stamp that it is good for. */
  slots: Float64Array | null = null;
  slotsStamp = 0;

  constructor({ rest }: Rig) {
    this.transformAt = rest.length;
    this.values = new Float64Array(rest.length + 16);
    this.values.set(rest);
    for (let cell = 0; cell < 16; cell += 5) this.values[rest.length + cell] = 1;
  }

  /** Call it after every change. */
  touch(): void {
    this.stamp = ++lastStamp;
  }
}

import { mat4 } from '../../math/index.js';
import { Blend } from '../pose/blend.js';
import type { Pose } from '../pose/pose.js';

let lastVersion = 0;

/** All that decides where a character's vertices are. Everything else is derived from it, and kept by its version. */
export class PlacedPose {
  /** A blend is worked out only when it is read, and then straight into the workspace: a crowd stays out of the cache. */
  source: Blend | Pose = new Blend();
  readonly transform = mat4.identity();
  dualQuaternion = false;
  /** No two share a version, nor does one before and after a change. */
  version = ++lastVersion;

  /** Call it after every change. */
  touch(): void {
    this.version = ++lastVersion;
  }
}

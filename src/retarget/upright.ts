import type { Stance } from '../animation/humanoid/skeleton.js';
import { quat, vec3 } from '../math/index.js';
import type { Quat, Vec3 } from '../types/index.js';
import { orientationOf } from './rotations.js';

/** A pose as the upright space has it: each node's place and rotation. */
export class UprightPose {
  readonly #stance: Stance;
  readonly #toUpright: Quat;

  constructor(stance: Stance, toUpright: Quat) {
    this.#stance = stance;
    this.#toUpright = toUpright;
  }

  point(node: number): Vec3 {
    return quat.rotate(this.#toUpright, this.#stance.points[node]);
  }

  /** The unit vector from one node to another, or zero if they are at one point. */
  direction(from: number, to: number): Vec3 {
    return vec3.normalize(vec3.subtract(this.point(to), this.point(from)));
  }

  distance(from: number, to: number): number {
    return vec3.distance(this.#stance.points[from], this.#stance.points[to]);
  }

  between(a: number, b: number): Vec3 {
    return vec3.lerp(this.point(a), this.point(b), 0.5);
  }

  /** For −1, that of the model's own space. */
  rotation(node: number): Quat {
    return node < 0
      ? quat.clone(this.#toUpright)
      : quat.multiply(this.#toUpright, orientationOf(this.#stance.matrices[node]));
  }

  /** A direction in a node's own axes. */
  local(node: number, direction: Vec3): Vec3 {
    return quat.rotate(quat.conjugate(this.rotation(node)), direction);
  }
}

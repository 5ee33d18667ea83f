import { RAY_DIRECTION, RAY_LENGTH, RAY_NEAR, RAY_ORIGIN } from '../wasm/layouts/ray.js';

/** A ray made ready to be tested against many boxes, with no division. */
export class RayProbe {
  /** The distance at which the ray enters the box that was last measured, negative from inside, or infinity. */
  nearness = 0.5;
  #x = 0.5;
  #y = 0.5;
  #z = 0.5;
  /** The distance along the ray for each unit along an axis. */
  #perX = 0.5;
  #perY = 0.5;
  #perZ = 0.5;
  #near = 0.5;
  /** 0 if the ray comes in by a box's low side on an axis, and 3 if by its high side. */
  #sideX = 0;
  #sideY = 0;
  #sideZ = 0;

  /** Takes the ray of a record. */
  aim(float64: Float64Array, record: number): void {
    const origin = (record + RAY_ORIGIN) >>> 3;
    const direction = (record + RAY_DIRECTION) >>> 3;
    const length = float64[(record + RAY_LENGTH) >>> 3];
    this.#x = float64[origin];
    this.#y = float64[origin + 1];
    this.#z = float64[origin + 2];
    this.#perX = length / float64[direction];
    this.#perY = length / float64[direction + 1];
    this.#perZ = length / float64[direction + 2];
    this.#near = float64[(record + RAY_NEAR) >>> 3];
    this.#sideX = this.#perX < 0 ? 3 : 0;
    this.#sideY = this.#perY < 0 ? 3 : 0;
    this.#sideZ = this.#perZ < 0 ? 3 : 0;
  }

  /** Measures the box whose two corners begin at `at`. It returns nothing, since a double would be allocated. */
  measure(boxes: ArrayLike<number>, at: number): void {
    // The margins cover the rounding of these products, and of the triangle test's distance. Most boxes of a crowd on
    // the ground are missed as seen from above, so y comes last.
    const enterX = (boxes[at + this.#sideX] - this.#x) * this.#perX * (1 - 1e-12);
    const leaveZ = (boxes[at + 5 - this.#sideZ] - this.#z) * this.#perZ;
    const enterZ = (boxes[at + 2 + this.#sideZ] - this.#z) * this.#perZ * (1 - 1e-12);
    const leaveX = (boxes[at + 3 - this.#sideX] - this.#x) * this.#perX;
    // One branch, and not two: which side a box is missed on cannot be predicted.
    this.nearness = Infinity;
    if (+(enterX > leaveZ) | +(enterZ > leaveX)) return;
    const enterY = (boxes[at + 1 + this.#sideY] - this.#y) * this.#perY * (1 - 1e-12);
    const leaveY = (boxes[at + 4 - this.#sideY] - this.#y) * this.#perY;
    const enter = Math.max(enterX, enterY, enterZ);
    const leave = Math.min(leaveX, leaveY, leaveZ) * (1 + 1e-12);
    if (enter <= leave && leave >= this.#near) this.nearness = enter;
  }
}

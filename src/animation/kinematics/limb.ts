// Bends a row of bones so that its end comes to a point. It works on points, and gives the turn of each joint.
import { quat, vec3 } from '../../math/index.js';
import type { Quat, Vec3 } from '../../types/index.js';
import { across, sideOf, turnBetween } from './turns.js';

/** A limb whose joints lie within this share of its length from one line is straight: its bend is a file's rounding. */
const STRAIGHT = 2e-5;
/** A knee that stands out by less than this share of the leg is locked, and a capture may show it bent backward. */
export const LOCKED = 0.05;
/** Two points that lie within this share of a limb's length are one. */
const TOGETHER = 1e-9;
/** These only spread the bend along a chain. The pass that follows them is exact. */
const RELAXATIONS = 6;

const blank = (): Vec3 => [0.5, 0.5, 0.5];
const toward = blank();
const direction = blank();
const lateral = blank();
const normal = blank();
const wanted = blank();
const carried: Quat = [0.5, 0.5, 0.5, 0.5];
const step: Quat = [0.5, 0.5, 0.5, 0.5];
const undo: Quat = [0.5, 0.5, 0.5, 0.5];

class Bone {
  /** Which link of the chain turns it. */
  link = 0;
  length = 0.5;
  /** The least and the greatest distance that the bones after it can span. */
  nearest = 0.5;
  farthest = 0.5;
  readonly direction = blank();
  /** Where it ends, measured from the limb's root. */
  readonly tip = blank();
  /** What `solve` found: its joint's turn, in the space of the points, as if no other joint turned. */
  readonly turn: Quat = [0.5, 0.5, 0.5, 0.5];
}

export class Limb {
  readonly bones: Bone[] = [];
  count = 0;
  length = 0.5;
  /** The unit direction from the root to the end. */
  readonly axis = blank();
  /** The unit direction, across the axis, in which the joints stand out. `measure` sets it if the limb is bent. */
  readonly side = blank();
  /** How far they stand out, on average. */
  bulge = 0.5;
  readonly #root = blank();
  readonly #target = blank();

  begin(root: Vec3): void {
    vec3.copy(root, this.#root);
    this.count = this.length = 0;
  }

  /** Adds the bone that `link` turns, and that ends at `tip`. One of no length is left out. */
  add(link: number, tip: Vec3): void {
    this.bones[this.count] ??= new Bone();
    const bone = this.bones[this.count];
    vec3.subtract(tip, this.#root, bone.tip);
    if (this.count === 0) vec3.copy(bone.tip, bone.direction);
    else vec3.subtract(bone.tip, this.bones[this.count - 1].tip, bone.direction);
    bone.length = vec3.length(bone.direction);
    if (bone.length <= this.length * TOGETHER) return;
    vec3.normalize(bone.direction, bone.direction);
    bone.link = link;
    this.length += bone.length;
    this.count++;
  }

  /** Finds `axis`, `side` and `bulge`, and says whether the limb is bent. */
  measure(): boolean {
    const { bones, count, axis, side } = this;
    const end = bones[count - 1].tip;
    if (vec3.length(end) > this.length * TOGETHER) vec3.normalize(end, axis);
    else vec3.perpendicular(bones[0].direction, axis);
    side[0] = side[1] = side[2] = 0;
    for (let index = 0; index < count - 1; index++) vec3.add(side, bones[index].tip, side);
    this.bulge = vec3.length(across(side, axis, side)) / Math.max(count - 1, 1);
    vec3.normalize(across(side, axis, side), side);
    return this.bulge > this.length * STRAIGHT;
  }

  /**
   * Sets each bone's `turn`, after `measure`. The limb swings to the target as it is, twists until `side` faces the
   * pole, and then bends. Without `twists` it has no side of its own, and simply bends toward the pole.
   */
  solve(worldTarget: Vec3, pole: Vec3 | null, twists: boolean): void {
    const { bones, count, axis, side } = this;
    const target = vec3.subtract(worldTarget, this.#root, this.#target);
    if (vec3.length(target) > this.length * TOGETHER) vec3.normalize(target, toward);
    else vec3.copy(axis, toward);

    quat.rotate(turnBetween(axis, toward, side, carried), side, side);
    if (pole && count > 1 && sideOf(vec3.subtract(pole, this.#root, wanted), toward, wanted)) {
      if (twists) quat.multiply(turnBetween(side, wanted, toward, step), carried, carried);
      vec3.copy(wanted, side);
    }
    if (count > 2) this.#relax();
    else vec3.copy(side, bones[0].tip);
    this.#place();

    vec3.cross(toward, side, normal);
    quat.identity(undo);
    for (let index = 0; index < count; index++) {
      const bone = bones[index];
      if (index === 0) vec3.copy(bone.tip, wanted);
      else vec3.subtract(bone.tip, bones[index - 1].tip, wanted);
      turnBetween(quat.rotate(carried, bone.direction, direction), vec3.normalize(wanted, wanted), normal, step);
      quat.multiply(undo, quat.multiply(step, carried, carried), bone.turn);
      quat.conjugate(carried, undo);
    }
  }

  /** Brings the tips near a solution that keeps the limb's shape, by passes of FABRIK. */
  #relax(): void {
    const { bones, count, length } = this;
    const target = this.#target;
    const span = vec3.length(bones[count - 1].tip) / length;
    const distance = vec3.length(target) / length;
    // FABRIK cannot shorten a chain that lies along its target, so bow it first, about as much as an arc would.
    const shortens = distance < span && distance < 1;
    const bow = shortens
      ? 1.6 * length * (Math.sqrt(1 - distance * distance) - Math.sqrt(Math.max(1 - span * span, 0)))
      : 0;
    let passed = 0;
    for (let index = 0; index < count; index++) {
      const { tip } = bones[index];
      passed += bones[index].length / length;
      quat.rotate(carried, tip, tip);
      if (!shortens) continue;
      vec3.addScaled(tip, toward, vec3.dot(tip, toward) * (distance / span - 1), tip);
      vec3.addScaled(tip, this.side, bow * passed * (1 - passed), tip);
    }
    for (let pass = 0; pass < RELAXATIONS; pass++) {
      vec3.copy(target, bones[count - 1].tip);
      for (let index = count - 1; index > 0; index--) pull(bones[index - 1].tip, bones[index].tip, bones[index]);
      for (let index = 0; index < count; index++) pull(bones[index].tip, this.#startOf(index), bones[index]);
    }
  }

  /**
   * From the root outward, points each bone as near its tip as leaves the target within the span of those after it.
   * So the end comes to the target if it can, and else as near as it can. For two bones this is the law of cosines.
   */
  #place(): void {
    const { bones, count } = this;
    let total = 0;
    let longest = 0;
    for (let index = count - 1; index >= 0; index--) {
      bones[index].farthest = total;
      bones[index].nearest = Math.max(2 * longest - total, 0);
      total += bones[index].length;
      longest = Math.max(longest, bones[index].length);
    }
    for (let index = 0; index < count; index++) {
      const { tip, length, nearest, farthest } = bones[index];
      const start = this.#startOf(index);
      const gap = vec3.length(vec3.subtract(this.#target, start, direction));
      // A target on the joint is taken as just ahead of it, by more than the rounding between two equal bones.
      const isOnJoint = gap <= total * TOGETHER;
      const distance = isOnJoint ? total * STRAIGHT : gap;
      vec3.normalize(isOnJoint ? toward : direction, direction);
      vec3.normalize(vec3.subtract(tip, start, wanted), wanted);
      if (!sideOf(wanted, direction, lateral) && !sideOf(this.side, direction, lateral)) {
        vec3.perpendicular(direction, lateral);
      }
      const low = ((length - farthest) * (length + farthest) + distance * distance) / (2 * distance * length);
      const high = ((length - nearest) * (length + nearest) + distance * distance) / (2 * distance * length);
      const free = Math.min(Math.max(vec3.dot(wanted, direction), low), high);
      const along = index === count - 1 ? 1 : Math.min(Math.max(free, -1), 1);
      const out = Math.sqrt((1 - along) * (1 + along));
      for (let at = 0; at < 3; at++) tip[at] = start[at] + (direction[at] * along + lateral[at] * out) * length;
    }
  }

  #startOf(index: number): Vec3 {
    return index === 0 ? ROOT : this.bones[index - 1].tip;
  }
}

const ROOT = /* @__PURE__ */ vec3.negate([0, 0, 0]);

/** Moves `point` along the line from `anchor`, until the bone fits between them. */
function pull(point: Vec3, anchor: Vec3, bone: Bone): void {
  vec3.normalize(vec3.subtract(point, anchor, point), point);
  for (let at = 0; at < 3; at++) point[at] = anchor[at] + point[at] * bone.length;
}

import { FINGERS, fingerBones, SIDES, type Side } from '../animation/humanoid/bones.js';
import type { Figure } from '../animation/humanoid/find.js';
import { rootMotionJoint } from '../animation/humanoid/index.js';
import type { Model } from '../animation/model/model-types.js';
import { quat, vec3 } from '../math/index.js';
import type { Quat, Vec3 } from '../types/index.js';
import { learnAxes } from './learn.js';
import { DOWN, FRONT, frameAlong, LEFT, RIGHT, swingTo, UP } from './rotations.js';
import { isBare } from './take-space.js';
import { UprightPose } from './upright.js';

/** The sine of 12°. Legs that are spread wider in a bare skeleton take their feet with them. */
const SPLAYED = 0.21;

export const outward = (side: Side): Vec3 => (side === 'left' ? LEFT : RIGHT);

/**
 * How one humanoid is built. Rigs meet in a common T pose, palms down, in the upright space: a bone's *turn* is its
 * rotation from that pose, and means the same in every rig.
 */
export class Build {
  readonly model: Model;
  readonly figure: Figure;
  readonly toUpright: Quat;
  readonly rest: UprightPose;
  /** Thigh and shin together. */
  readonly leg: number;
  /** Where it stands at rest: under its pelvis, at the height of its ankles. */
  readonly place: Vec3;
  /** The joint that carries its travel. */
  readonly root: number;
  /** Whether it is a skeleton alone, whose rest pose nobody ever saw. */
  readonly isBare: boolean;
  /** For each bone that has been aligned, the common pose's axes in the bone's own. */
  readonly #axes: Map<number, Quat>;

  constructor(model: Model, figure: Figure) {
    const { bones, front, up } = figure;
    this.model = model;
    this.figure = figure;
    this.toUpright = quat.conjugate(frameAlong(UP, up, front));
    const rest = new UprightPose(figure.rest, this.toUpright);
    this.rest = rest;
    const [left, right] = SIDES.map((side) => {
      return (
        rest.distance(bones[`${side}UpperLeg`], bones[`${side}LowerLeg`]) +
        rest.distance(bones[`${side}LowerLeg`], bones[`${side}Foot`])
      );
    });
    this.leg = (left + right) / 2;
    this.place = rest.between(bones.leftUpperLeg, bones.rightUpperLeg);
    this.place[1] =
      figure.stance === figure.rest ? Math.min(rest.point(bones.leftFoot)[1], rest.point(bones.rightFoot)[1]) : 0;
    this.root = rootMotionJoint('retarget', model, bones);
    this.isBare = isBare(model);

    const isPose = figure.stance === figure.rest && !(this.isBare && model.clips.length > 0 && this.#hasFeetInLine());
    this.#axes = isPose ? new Map() : learnAxes(model, figure, this.toUpright);
    for (const side of SIDES) {
      if (isPose) this.#alignLimbs(side);
      this.#alignHand(side);
    }
  }

  /** A bone's turn is its rotation in the upright space, times this. The trunk, head and feet rest as they are. */
  axesOf(node: number): Quat {
    return this.#axes.get(node) ?? quat.conjugate(this.rest.rotation(node));
  }

  restTurn(node: number): Quat {
    return quat.multiply(this.rest.rotation(node), this.axesOf(node));
  }

  #setRestTurn(node: number | undefined, turn: Quat): void {
    if (node !== undefined) this.#axes.set(node, quat.multiply(quat.conjugate(this.rest.rotation(node)), turn));
  }

  #hasFeetInLine(): boolean {
    const { leftLowerLeg, leftFoot, leftToes } = this.figure.bones;
    return (
      leftToes !== undefined &&
      vec3.dot(this.rest.direction(leftLowerLeg, leftFoot), this.rest.direction(leftFoot, leftToes)) > 0.99
    );
  }

  /** Each upper bone keeps its front to the body's, and the lower one swings from it as a hinge would. */
  #alignLimbs(side: Side): void {
    const { rest } = this;
    const { bones } = this.figure;
    for (const [limb, end, axis] of [
      ['Arm', 'Hand', outward(side)],
      ['Leg', 'Foot', DOWN],
    ] as const) {
      const [upper, lower] = [bones[`${side}Upper${limb}`], bones[`${side}Lower${limb}`]];
      const turn = frameAlong(axis, rest.direction(upper, lower), FRONT);
      this.#setRestTurn(upper, turn);
      this.#setRestTurn(lower, swingTo(turn, axis, this.#pointing(upper, lower, bones[`${side}${end}`])));
    }
    const [x, y] = rest.direction(bones[`${side}UpperLeg`], bones[`${side}Foot`]);
    if (!this.isBare || Math.abs(x) < SPLAYED) return;
    for (const part of ['Foot', 'Toes'] as const)
      this.#setRestTurn(bones[`${side}${part}`], quat.fromTo(DOWN, [x, y, 0]));
  }

  /** The knuckles say where the palm faces. Without them it rolls as the forearm does, unless a thumb denies that. */
  #alignHand(side: Side): void {
    const { rest } = this;
    const { bones } = this.figure;
    const [forearm, hand, axis] = [bones[`${side}LowerArm`], bones[`${side}Hand`], outward(side)];
    if (hand === undefined) return;
    const chains = FINGERS.map((finger) => fingerBones(side, finger).flatMap((bone) => bones[bone] ?? []));
    const [thumb, ...fingers] = chains;
    const knuckles = fingers.flatMap((chain) => chain.slice(0, 1));

    let turn = this.restTurn(forearm);
    if (knuckles.length > 1) {
      const [first, last] = [knuckles[0], knuckles[knuckles.length - 1]];
      const middle = knuckles.length > 2 ? rest.point(knuckles[1]) : rest.between(first, last);
      turn = frameAlong(axis, vec3.subtract(middle, rest.point(hand)), rest.direction(last, first));
    } else {
      const along = this.#pointing(forearm, hand, knuckles[0], thumb[0]);
      // What lies well off the forearm's line is a grip or a socket.
      if (vec3.dot(along, quat.rotate(turn, axis)) > 0.7) swingTo(turn, axis, along);
      const toThumb = thumb.length > 1 ? rest.direction(hand, thumb[thumb.length - 1]) : quat.rotate(turn, FRONT);
      const byThumb = frameAlong(axis, quat.rotate(turn, axis), toThumb);
      if (quat.angleBetween(turn, byThumb) > 1.05) turn = byThumb;
    }
    this.#setRestTurn(hand, turn);

    for (const chain of chains) {
      const running = quat.clone(turn);
      for (const [at, node] of chain.entries())
        this.#setRestTurn(node, swingTo(running, axis, this.#pointing(chain[at - 1] ?? hand, node, chain[at + 1])));
    }
  }

  /** Where a bone points at rest: to the next, or to its tip, or else along the axis that the bone before it does. */
  #pointing(before: number, node: number, next: number | undefined, except?: number): Vec3 {
    const { rest } = this;
    const { tree, labels, isProp } = this.figure.clues;
    const tips = tree.children[node].filter(
      (child) => child !== except && !isProp[child] && labels[child].role !== 'Helper',
    );
    const tip = [next, ...tips].find((child) => child !== undefined && rest.distance(node, child) > 1e-4 * this.leg);
    if (tip !== undefined) return rest.direction(node, tip);

    const straight =
      rest.distance(before, node) > 0
        ? rest.direction(before, node)
        : quat.rotate(this.restTurn(before), this.#outwardOf(node));
    const axis = rest.local(before, straight);
    const alongAxis = quat.rotate(rest.rotation(node), axis);
    return Math.max(...axis.map(Math.abs)) > 0.999 && vec3.dot(alongAxis, straight) > 0.3 ? alongAxis : straight;
  }

  #outwardOf(node: number): Vec3 {
    const { bones, clues } = this.figure;
    return outward(clues.tree.holds(bones.leftUpperArm, node) ? 'left' : 'right');
  }
}

import { quat, vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import type { Leg, Links } from './links.js';
import type { Joint, Puppet } from './puppet.js';
import { DOWN, FRONT, swingTo } from './rotations.js';

/** How readily the pelvis moves, and rolls, against a knee's turning. */
const SHIFT = 0.12;
const ROLL = 0.4;

const vector = (): Vec3 => [0, 0, 0];
const [line, offset, front, arm] = [vector(), vector(), vector(), vector()];
const roll = /* @__PURE__ */ quat.identity();

/** The lower half of a puppet, which brings its ankles to goals that lie near where they are. */
export class Legs {
  /** The point between the thighs, which is the same on every rig, as the hips' joint is not. */
  readonly restPelvis: Vec3;
  readonly #puppet: Puppet;
  readonly #hips: Joint;
  readonly #legs: readonly Leg[];
  readonly #joints: Joint[];
  /** For each leg: its direction, how a roll of the pelvis shortens it, by how much it is too short, and its give. */
  readonly #rows = [0, 1].map(() => ({ along: vector(), lever: 0, lack: 0, give: 0 }));

  constructor(puppet: Puppet, { hips, legs }: Links) {
    this.#puppet = puppet;
    this.#hips = hips;
    this.#legs = legs;
    this.#joints = legs.flatMap(({ thigh, shin, foot }) => [thigh, shin, foot]);
    this.restPelvis = vec3.lerp(legs[0].thigh.restPoint, legs[1].thigh.restPoint, 0.5);
  }

  /** Settles the hips and legs, with the point between the thighs at `pelvis`. */
  place(pelvis: Vec3): void {
    const hips = this.#hips;
    this.#puppet.settle([hips]);
    quat.rotate(hips.change, vec3.subtract(hips.restPoint, this.restPelvis, hips.point), hips.point);
    vec3.add(pelvis, hips.point, hips.point);
    this.#puppet.settle(this.#joints);
  }

  /** Moves `pelvis` as little as will do, and turns the hips and legs, so that the ankles come to `goals`. */
  reach(pelvis: Vec3, goals: readonly Vec3[]): void {
    this.place(pelvis);
    for (let round = 0; round < 2; round++) this.#spareKnees(pelvis, goals, round === 0);
    for (let round = 0; round < 2; round++) {
      for (const [side, { thigh, shin, foot }] of this.#legs.entries()) {
        const longest = vec3.distance(thigh.point, shin.point) + vec3.distance(shin.point, foot.point);
        const distance = vec3.length(vec3.subtract(goals[side], thigh.point, line));
        if (distance <= longest) continue;
        this.place(vec3.addScaled(pelvis, line, 1 - longest / distance, pelvis));
      }
    }
    for (const [side, leg] of this.#legs.entries()) bendTo(leg, goals[side]);
  }

  /**
   * A straight knee must turn far to change its leg's length a little, and would pop. So the pelvis takes up the change
   * instead, by least squares: the straighter a leg, the less it gives.
   */
  #spareKnees(pelvis: Vec3, goals: readonly Vec3[], isFirst: boolean): void {
    if (!isFirst) return;
    const { leg } = this.#puppet.build;
    const hips = this.#hips;
    quat.rotate(hips.turn, FRONT, front);
    for (const [side, { thigh, shin, foot }] of this.#legs.entries()) {
      const row = this.#rows[side];
      const length = vec3.distance(thigh.point, foot.point);
      const longest = vec3.distance(thigh.point, shin.point) + vec3.distance(shin.point, foot.point);
      row.lack = vec3.length(vec3.subtract(goals[side], thigh.point, row.along)) - length;
      vec3.normalize(row.along, row.along);
      row.lever =
        (ROLL * vec3.dot(row.along, vec3.cross(front, vec3.subtract(thigh.point, pelvis, arm), arm))) / (SHIFT * leg);
      row.give = (0.004 + 1 - (length / longest) ** 2) / (4 * SHIFT * SHIFT) / 16;
    }
    const [a, b] = this.#rows;
    const [aa, bb] = [1 + a.lever * a.lever + a.give, 1 + b.lever * b.lever + b.give];
    const ab = vec3.dot(a.along, b.along) + a.lever * b.lever;
    const determinant = aa * bb - ab * ab;
    const [ofA, ofB] = [(bb * a.lack - ab * b.lack) / determinant, (aa * b.lack - ab * a.lack) / determinant];
    vec3.addScaled(vec3.addScaled(pelvis, a.along, ofA, pelvis), b.along, ofB, pelvis);
    const angle = ((a.lever * ofA + b.lever * ofB) * ROLL) / (SHIFT * leg);
    quat.multiply(quat.fromAxisAngle(front, angle, roll), hips.turn, hips.turn);
    this.place(pelvis);
  }
}

/** Swings a leg at its goal, and bends or straightens its knee in the plane that it has. The foot keeps its turn. */
function bendTo({ thigh, shin, foot }: Leg, goal: Vec3): void {
  const [upper, lower] = [vec3.distance(thigh.point, shin.point), vec3.distance(shin.point, foot.point)];
  const distance = vec3.length(vec3.subtract(goal, thigh.point, line));
  if (distance === 0) return;
  quat.fromTo(vec3.subtract(foot.point, thigh.point, arm), vec3.normalize(line, line), roll);
  for (const { turn } of [thigh, shin]) quat.multiply(roll, turn, turn);

  const flatten = (v: Vec3): Vec3 => vec3.addScaled(v, line, -vec3.dot(v, line), v);
  flatten(quat.rotate(roll, vec3.subtract(shin.point, thigh.point, offset), offset));
  const along = Math.max(-upper, Math.min(upper, (distance + (upper * upper - lower * lower) / distance) / 2));
  const [was, wanted] = [vec3.lengthSquared(offset), upper * upper - along * along];
  if (wanted <= was) {
    vec3.multiplyScalar(offset, was > 0 ? Math.sqrt(wanted / was) : 0, offset);
  } else {
    vec3.normalize(flatten(quat.rotate(thigh.turn, FRONT, front)), front);
    const ahead = vec3.dot(offset, front);
    // A knee that is a little overstretched comes forward through straight, and not by a jump.
    const lag = ahead < 0 ? (2 * ahead) / (1 + (wanted - was) / (4 * ahead * ahead)) : 0;
    vec3.addScaled(offset, front, Math.sqrt(ahead * ahead + wanted - was) + lag - ahead, offset);
  }
  swingTo(thigh.turn, DOWN, vec3.addScaled(offset, line, along, offset));
  vec3.addScaled(thigh.point, vec3.normalize(offset, offset), upper, offset);
  swingTo(shin.turn, DOWN, vec3.subtract(goal, offset, offset));
}

import { mat3, quat, vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import type { Leg, Links } from './links.js';
import type { Joint, Puppet } from './puppet.js';
import { DOWN, FRONT, LEFT, swingBetween, swingTo, UP } from './rotations.js';

// Lengths here are shares of a leg's, and angles are radians.
/** How far a thigh or a shin may be turned from the source's. Past that, the pose matters more than the foot's place. */
const MOST_TURN = 0.32;
/** How far the pelvis may leave the source's path over the ground. */
const MOST_SHIFT = 0.045;
/** What it costs to move the pelvis along x, y and z, and to roll and yaw it, beside turning a bone of a leg by as much. */
const COSTS = [1, 0.5, 1, 2, 0.5];
/** How a straight leg gives along its length, where a leg's own arithmetic says not at all. */
const LEAST_GIVE = 0.002;

const vector = (): Vec3 => [0, 0, 0];
const [line, offset, front, arm, pelvis, byRoll, byYaw] = Array.from({ length: 7 }, vector);
const roll = /* @__PURE__ */ quat.identity();
const give = /* @__PURE__ */ mat3.identity();
/** Five equations of six numbers, and their unknowns. */
const [system, moves] = [new Float64Array(30), new Float64Array(5)];

/** The lower half of a puppet, which brings its ankles to goals that lie near where they are. */
export class Legs {
  /** The joints that it turns, the hips first. */
  readonly joints: readonly Joint[];
  readonly #puppet: Puppet;
  readonly #hips: Joint;
  readonly #legs: readonly Leg[];
  readonly #restPelvis: Vec3;
  readonly #given;
  readonly #goals = [vector(), vector()];

  constructor(puppet: Puppet, { hips, legs }: Links) {
    this.#puppet = puppet;
    this.#hips = hips;
    this.#legs = legs;
    this.joints = [hips, ...legs.flatMap(({ thigh, shin, foot }) => [thigh, shin, foot])];
    this.#given = this.joints.map(() => quat.identity());
    this.#restPelvis = vec3.lerp(legs[0].thigh.restPoint, legs[1].thigh.restPoint, 0.5);
  }

  /** Settles the hips and legs about the point between the thighs, which is the same on every rig, as the hips' joint is not. */
  place(middle: Vec3): void {
    const hips = this.#hips;
    quat.multiply(hips.turn, hips.fromRest, hips.change);
    quat.rotate(hips.change, vec3.subtract(hips.restPoint, this.#restPelvis, hips.point), hips.point);
    vec3.add(middle, hips.point, hips.point);
    this.#puppet.settle(this.joints);
  }

  /** Brings the ankles to `goals`, from a pelvis near `middle`. Gives the strain: above 1, a bone had to turn too far. */
  reach(middle: Vec3, goals: readonly Vec3[]): number {
    const { joints } = this;
    for (let at = 0; at < joints.length; at++) quat.copy(joints[at].turn, this.#given[at]);
    this.place(vec3.copy(middle, pelvis));
    this.#movePelvis(goals);
    for (let round = 0; round < 4; round++) {
      const { thigh, shin, foot } = this.#legs[round % 2];
      const longest = vec3.distance(thigh.point, shin.point) + vec3.distance(shin.point, foot.point);
      const distance = vec3.length(vec3.subtract(goals[round % 2], thigh.point, line));
      if (distance > longest) this.place(vec3.addScaled(pelvis, line, 1 - longest / distance, pelvis));
    }
    for (let side = 0; side < 2; side++) bendTo(this.#legs[side], goals[side]);

    let widest = 0;
    for (let at = 1; at < joints.length; at++) {
      if (at % 3 === 0) continue; // A foot keeps its turn.
      widest = Math.max(
        widest,
        vec3.distance(quat.rotate(joints[at].turn, DOWN, line), quat.rotate(this.#given[at], DOWN, arm)),
      );
    }
    return widest / MOST_TURN;
  }

  /** As `reach`, but goes only as far toward the goals as it can without strain. */
  approach(middle: Vec3, goals: readonly Vec3[]): void {
    let strain = this.reach(middle, goals);
    for (let round = 0, share = 1; round < 4 && strain > 1; round++) {
      share /= strain;
      for (const [at, { turn }] of this.joints.entries()) quat.copy(this.#given[at], turn);
      this.place(middle);
      for (const [side, { foot }] of this.#legs.entries()) vec3.lerp(foot.point, goals[side], share, this.#goals[side]);
      strain = this.reach(middle, this.#goals);
    }
  }

  /**
   * Moves and turns the pelvis so that the legs' bones need turn least, by least squares. A straight knee must turn far
   * to change its leg's length a little, and would pop: the pelvis takes that up instead.
   */
  #movePelvis(goals: readonly Vec3[]): void {
    const { leg } = this.#puppet.build;
    const hips = this.#hips;
    quat.rotate(hips.turn, FRONT, front);
    system.fill(0);
    for (let side = 0; side < 2; side++) {
      const { thigh, shin, foot } = this.#legs[side];
      // How far the ankle gives, each way, for a turn of each bone.
      for (let at = 0; at < 9; at++) give[at] = at % 4 === 0 ? LEAST_GIVE : 0;
      addGive(vec3.divideScalar(vec3.subtract(shin.point, thigh.point, line), leg, line));
      addGive(vec3.divideScalar(vec3.subtract(foot.point, shin.point, line), leg, line));
      mat3.invert(give, give);
      vec3.divideScalar(vec3.subtract(thigh.point, pelvis, arm), leg, arm);
      vec3.cross(front, arm, byRoll);
      vec3.cross(UP, arm, byYaw);
      vec3.divideScalar(vec3.subtract(goals[side], foot.point, offset), leg, offset);
      for (let row = 0; row < 5; row++) {
        mat3.transform(give, EFFECTS[row], line);
        // The first three effects are the axes.
        for (let column = 0; column < 6; column++)
          system[row * 6 + column] += column < 3 ? line[column] : vec3.dot(line, EFFECTS[column]);
      }
    }

    solveMoves();
    quat.multiply(quat.fromAxisAngle(front, moves[3], roll), hips.turn, hips.turn);
    quat.multiply(quat.fromAxisAngle(UP, moves[4], roll), hips.turn, hips.turn);
    this.place(vec3.addScaled(pelvis, vec3.load(moves, 0, line), leg, pelvis));
  }
}

/** How each unknown moves a thigh's joint, and last how far its ankle must go. */
const EFFECTS = [LEFT, UP, FRONT, byRoll, byYaw, offset];

/** Gauss–Seidel, which lets the shift be held within its limit on the way. */
function solveMoves(): void {
  moves.fill(0);
  for (let sweep = 0, change = 1; sweep < 12 && change > 1e-5; sweep++) {
    change = 0;
    for (let row = 0, at = 0; row < 5; row++, at += 6) {
      const sum =
        system[at] * moves[0] +
        system[at + 1] * moves[1] +
        system[at + 2] * moves[2] +
        system[at + 3] * moves[3] +
        system[at + 4] * moves[4];
      const step = (system[at + 5] - COSTS[row] * moves[row] - sum) / (system[at + row] + COSTS[row]);
      moves[row] += step;
      change += Math.abs(step);
      const square = moves[0] * moves[0] + moves[2] * moves[2];
      if (square <= MOST_SHIFT * MOST_SHIFT) continue;
      moves[0] *= MOST_SHIFT / Math.sqrt(square);
      moves[2] *= MOST_SHIFT / Math.sqrt(square);
    }
  }
}

function addGive(bone: Vec3): void {
  const [x, y, z] = [bone[0], bone[1], bone[2]];
  give[0] += y * y + z * z;
  give[4] += z * z + x * x;
  give[8] += x * x + y * y;
  give[1] = give[3] -= x * y;
  give[2] = give[6] -= x * z;
  give[5] = give[7] -= y * z;
}

/** Leaves `v` with only what it has across `line`. */
const flatten = (v: Vec3): Vec3 => vec3.addScaled(v, line, -vec3.dot(v, line), v);

/** Swings a leg at its goal, and bends or straightens its knee in the plane that it has. The foot keeps its turn. */
function bendTo({ thigh, shin, foot }: Leg, goal: Vec3): void {
  const [upper, lower] = [vec3.distance(thigh.point, shin.point), vec3.distance(shin.point, foot.point)];
  const distance = vec3.length(vec3.subtract(goal, thigh.point, line));
  if (distance === 0) return;
  swingBetween(vec3.subtract(foot.point, thigh.point, arm), vec3.normalize(line, line), roll);
  quat.multiply(roll, thigh.turn, thigh.turn);
  quat.multiply(roll, shin.turn, shin.turn);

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

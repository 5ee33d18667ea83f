import { SIDES } from '../animation/humanoid/bones.js';
import { quat, vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import type { Build } from './build.js';
import type { FootPath } from './footsteps.js';
import type { Legs } from './legs.js';
import type { Links } from './links.js';
import type { Performer } from './performer.js';
import type { Puppet } from './puppet.js';
import { isCaptured } from './take-space.js';
import { Turns } from './turns.js';

/** The share of a take for which a foot may be under its floor: many begin with a frame that is set by hand. */
const UNDER_FLOOR = 0.02;

/**
 * A clip as the puppet has it before its legs are mended: each joint turned as the source's is, and the pelvis on the
 * source's path, scaled by the legs. Points are measured from where the source stands.
 */
export class Take {
  /** Three numbers a key. */
  readonly pelvises: Float64Array;
  readonly paths: readonly FootPath[];
  /** Those of `Legs.joints`, and those of all the others. */
  readonly legTurns: Turns;
  readonly otherTurns: Turns;

  constructor(
    performer: Performer,
    puppet: Puppet,
    { links, legs: limbs }: Links,
    legs: Legs,
    times: Float32Array,
    onKey: (key: number) => void,
  ) {
    const source = performer.build;
    const scale = puppet.build.leg / source.leg;
    const points = (): Float64Array => new Float64Array(times.length * 3);
    this.pelvises = points();
    this.paths = SIDES.map(() => ({ wanted: points(), reached: points(), toes: [points(), points()] }));
    this.legTurns = new Turns(legs.joints, times.length);
    this.otherTurns = new Turns(
      puppet.joints.filter((joint) => !legs.joints.includes(joint)),
      times.length,
    );

    const [thighs, ankles, toes] = (['UpperLeg', 'Foot', 'Toes'] as const).map((part) => {
      return SIDES.map(
        (side) => performer.sensor(source.figure.bones[`${side}${part}`] ?? source.figure.bones[`${side}Foot`]).point,
      );
    });
    const point: Vec3 = [0, 0, 0];
    // A function of its own, which the engine can compile without waiting for the loop to end.
    const read = (key: number): void => {
      const at = key * 3;
      onKey(key);
      performer.play(key);
      for (const link of links) link();
      this.legTurns.store(key);
      this.otherTurns.store(key);
      legs.place(vec3.multiplyScalar(vec3.add(thighs[0], thighs[1], point), scale / 2, point));
      vec3.store(point, this.pelvises, at);
      for (let side = 0; side < 2; side++) {
        const [path, { foot, toes: own }] = [this.paths[side], limbs[side]];
        vec3.store(vec3.multiplyScalar(ankles[side], scale, point), path.wanted, at);
        vec3.store(foot.point, path.reached, at);
        if (!own) continue;
        vec3.store(vec3.multiplyScalar(vec3.subtract(toes[side], ankles[side], point), scale, point), path.toes[0], at);
        vec3.store(
          quat.rotate(foot.change, vec3.subtract(own.restPoint, foot.restPoint, point), point),
          path.toes[1],
          at,
        );
      }
    };
    for (let key = 0; key < times.length; key++) read(key);

    const start = this.#findStart(source, scale);
    for (const track of [this.pelvises, ...this.paths.flatMap(({ wanted, reached }) => [wanted, reached])]) {
      for (let axis = 0; axis < 3; axis++) for (let at = axis; at < track.length; at += 3) track[at] -= start[axis];
    }
  }

  /**
   * Where the source stands. A rest pose says nothing of that for motion capture: its floor is where its feet come
   * lowest, and it is made to start over the target's own place.
   */
  #findStart(source: Build, scale: number): Vec3 {
    const { figure, model, place, leg } = source;
    const isOnGround = figure.stance === figure.rest && Math.abs(place[1]) < 0.3 * leg;
    if (!source.isBare || (isOnGround && !isCaptured(model))) return vec3.multiplyScalar(place, scale);
    const [left, right] = this.paths;
    const heights = new Float64Array(this.pelvises.length / 3).map((_, key) =>
      Math.min(left.wanted[key * 3 + 1], right.wanted[key * 3 + 1]),
    );
    return [this.pelvises[0], heights.sort()[Math.floor(UNDER_FLOOR * heights.length)], this.pelvises[2]];
  }
}

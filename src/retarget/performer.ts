import { SIDES } from '../animation/humanoid/bones.js';
import { ModelInstance } from '../animation/instance/instance.js';
import { mat4, quat, vec3 } from '../math/index.js';
import type { Quat, Vec3 } from '../types/index.js';
import { BakedClip } from './baked.js';
import { type Build, outward } from './build.js';
import { DOWN, orientationOf, swingTo } from './rotations.js';

/** One joint of the source, at the moment last played, in the upright space. */
export interface Sensor {
  readonly node: number;
  readonly axes: Quat;
  readonly turn: Quat;
  readonly point: Vec3;
}

const matrix = /* @__PURE__ */ mat4.identity();
const direction: Vec3 = [0, 0, 0];

/** Plays one of the source's clips at some moments, and reads the joints that were asked for. */
export class Performer {
  readonly build: Build;
  readonly #clip: number;
  readonly #times: Float32Array;
  readonly #player: BakedClip | ModelInstance;
  readonly #sensors: Sensor[] = [];
  readonly #limbs: { from: Sensor; to: Sensor; axis: Vec3 }[] = [];

  constructor(build: Build, clip: number, times: Float32Array) {
    this.build = build;
    this.#clip = clip;
    this.#times = times;
    this.#player = BakedClip.of(build.model, clip, times) ?? new ModelInstance(build.model);
    const { bones } = build.figure;
    for (const side of SIDES) {
      for (const [limb, end, axis] of [
        ['Arm', 'Hand', outward(side)],
        ['Leg', 'Foot', DOWN],
      ] as const) {
        const chain = [bones[`${side}Upper${limb}`], bones[`${side}Lower${limb}`], bones[`${side}${end}`]].flatMap(
          (node) => (node === undefined ? [] : this.sensor(node)),
        );
        for (let at = 1; at < chain.length; at++) this.#limbs.push({ from: chain[at - 1], to: chain[at], axis });
      }
    }
  }

  sensor(node: number): Sensor {
    const known = this.#sensors.find((sensor) => sensor.node === node);
    if (known) return known;
    const sensor: Sensor = { node, axes: this.build.axesOf(node), turn: quat.identity(), point: [0, 0, 0] };
    this.#sensors.push(sensor);
    return sensor;
  }

  play(key: number): void {
    const { toUpright } = this.build;
    const isUpright = toUpright[0] === 0 && toUpright[1] === 0 && toUpright[2] === 0;
    const player = this.#player;
    const isBaked = player instanceof BakedClip;
    if (isBaked) player.play(key);
    else player.pose({ clip: this.#clip, time: this.#times[key] });
    for (const { node, axes, turn, point } of this.#sensors) {
      if (isBaked) {
        quat.multiply(player.nodes[node].turn, axes, turn);
        vec3.copy(player.nodes[node].point, point);
      } else {
        quat.multiply(orientationOf(player.worldMatrix(node, matrix), turn), axes, turn);
        vec3.load(matrix, 12, point);
      }
      if (isUpright) continue;
      quat.multiply(toUpright, turn, turn);
      quat.rotate(toUpright, point, point);
    }
    // A clip may move a joint as well as turn it, and a limb points at its next joint wherever that is.
    for (const { from, to, axis } of this.#limbs)
      swingTo(from.turn, axis, vec3.subtract(to.point, from.point, direction));
  }
}

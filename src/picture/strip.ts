import type { Humanoid } from '../animation/humanoid/index.js';
import type { ModelInstance } from '../animation/index.js';
import { nearOrigin } from '../animation/instance/near-origin.js';
import { cameras } from '../cameras/index.js';
import { box3 } from '../geometry/index.js';
import { mat4, vec3 } from '../math/index.js';
import type { Mat4, Vec3 } from '../types/index.js';
import type { Skeleton } from './skeleton.js';
import { createStudio, type Studio } from './studio.js';
import { Subject } from './subject.js';

/** How far a figure may travel across its frames, as a share of its size. More would leave it too small to judge. */
const MOST_TRAVEL = 0.6;

/** One clip of one model, to be drawn as a row of frames. */
export interface Strip {
  /** It is not changed. The meshes that it hides are left out. */
  readonly instance: ModelInstance;
  /** `null` for the rest pose. */
  readonly clip: number | null;
  readonly skeleton?: Skeleton;
  /** How the model stands, if it is to be drawn upright and facing +Z. */
  readonly facing?: Pick<Humanoid, 'front' | 'up'> | null;
}

/** A strip's frames, placed in one studio. Where the figure goes far, the ground slides back beneath it. */
export class StagedStrip {
  readonly subject: Subject;
  readonly isFollowed: boolean;
  readonly #instance: ModelInstance;
  readonly #clip: number | null;
  readonly #times: readonly number[];
  readonly #turn: Mat4;
  /** The place in the world that each frame has at its origin. */
  readonly #offsets: Vec3[];
  readonly #studio: Studio;

  constructor({ instance, clip, skeleton, facing }: Strip, times: readonly number[]) {
    this.#instance = nearOrigin(instance).instance;
    this.#clip = clip;
    this.#times = times;
    this.#turn = facing
      ? cameras.lookAt({ eye: [0, 0, 0], target: vec3.negate(facing.front), up: facing.up })
      : mat4.identity();
    this.subject = new Subject(this.#instance, skeleton);

    const boxes = times.map((_, frame) => this.#pose(frame, [0, 0, 0]).bounds());
    const drawn = boxes.filter((box) => !box3.isEmpty(box));
    const middles = drawn.map(({ min, max }) => vec3.lerp(min, max, 0.5));
    const [first = vec3.create(0, 0, 0)] = middles;
    const [across, , along] = box3.size(box3.fromPoints([first, ...middles]));
    const size = Math.max(0, ...drawn.flatMap((box) => box3.size(box)));
    const kept = size > 0 ? Math.min((MOST_TRAVEL * size) / Math.hypot(across, along), 1) : 1;
    this.isFollowed = kept < 1;
    this.#offsets = boxes.map((box) => {
      const [x, , z] = vec3.lerp(middles[drawn.indexOf(box)] ?? first, first, kept);
      return [x, first[1], z];
    });

    const whole = box3.empty();
    for (const [frame, offset] of this.#offsets.entries()) box3.union(whole, this.#pose(frame, offset).bounds(), whole);
    // A sword that goes through the floor in one frame should not leave the others in the air.
    const [lowest = 0, ...lows] = drawn.map(({ min }) => min[1]).sort((a, b) => a - b);
    this.#studio = createStudio(whole, first, (lows[lows.length >> 1] ?? lowest) - lowest);
  }

  /** Poses `subject` for a frame, and gives the studio as it then lies in the world. */
  show(frame: number): Studio {
    const offset = this.#offsets[frame];
    this.#pose(frame, offset);
    return { ...this.#studio, origin: mat4.transformPoint(this.#studio.fromModel, vec3.negate(offset)) };
  }

  #pose(frame: number, offset: Vec3): Subject {
    this.#instance.pose(this.#clip === null ? [] : { clip: this.#clip, time: this.#times[frame] });
    this.#instance.transform = mat4.translateWorld(this.#turn, vec3.negate(offset));
    return this.subject;
  }
}

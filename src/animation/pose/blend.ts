import type { Quat, Vec3 } from '../../types/index.js';

// A layer's record: these fields, then a node and its share for each name in its mask, then the records of its own layers.
export const ROLE = 0;
/** A clip's index, `GROUP`, or what `hold` gave for a pose. */
export const SOURCE = 1;
/** Within the clip. */
export const TIME = 2;
export const WEIGHT = 3;
/** What an additive layer is measured from: `OWN_START`, or what `hold` gave for a pose. */
export const REFERENCE = 4;
/** How many names its mask has, or −1 for no mask. */
export const MASK_SIZE = 5;
/** Where the next layer begins. */
export const END = 6;
export const FIELDS = 7;

// The roles. Those that average come first, then those that go over them in order, and last those that add.
/** It joins the weighted mean. A mask scales its weight. */
export const AVERAGE = 0;
/** It goes over what is beneath, by its weight times its mask. */
export const OVERLAY = 1;
/** A group in which what is beneath, and not the rest pose, makes up a total below one. */
export const TRACK = 2;
export const ADD = 3;
/**
 * It sets the translation and the rotation of the node that is its source, to the seven numbers after its fields, before
 * any layer adds. These records stand after all others.
 */
export const PLACE = 4;

/** The source of a layer that is a blend of its own layers. */
export const GROUP = -1;
export const OWN_START = -1;

/** The index in `poses` of a source that `hold` gave. */
export const poseIndexOf = (source: number): number => -2 - source;

/** A pose's layers, checked, as plain numbers: small to keep until the pose is read, and quick to send to a worker. */
export class Blend {
  /** The first `length` are its records. */
  readonly numbers: number[] = [0.5];
  length = 0;
  /** The values of the poses that it names. They are not copied, so use it before they change. */
  readonly poses: (Float64Array | null)[] = [];
  poseCount = 0;
  /** The pinned matrices of its one layer, if it is just a pose that has some. */
  pins: Float64Array | null = null;

  clear(): void {
    while (this.poseCount > 0) this.poses[--this.poseCount] = null;
    this.length = 0;
    this.pins = null;
  }

  /** Begins a layer of weight 1 at the time 0, and gives where its record lies. `close` it after its mask and layers. */
  open(role: number, source: number): number {
    const { numbers, length: record } = this;
    numbers[record + ROLE] = role;
    numbers[record + SOURCE] = source;
    numbers[record + TIME] = 0;
    numbers[record + WEIGHT] = 1;
    numbers[record + REFERENCE] = OWN_START;
    numbers[record + MASK_SIZE] = -1;
    numbers[record + END] = record + FIELDS;
    this.length += FIELDS;
    return record;
  }

  /** Gives a node, and all below it that have none of their own, a share in the layer that was opened last. */
  addShare(record: number, node: number, share: number): void {
    this.numbers[this.length++] = node;
    this.numbers[this.length++] = share;
    this.numbers[record + MASK_SIZE] = (this.length - record - FIELDS) / 2;
  }

  place(node: number, translation: Vec3, rotation: Quat): void {
    const { numbers } = this;
    const record = this.open(PLACE, node);
    for (let at = 0; at < 3; at++) numbers[this.length++] = translation[at];
    for (let at = 0; at < 4; at++) numbers[this.length++] = rotation[at];
    this.close(record);
  }

  close(record: number): void {
    this.numbers[record + END] = this.length;
  }

  /** The source, or the reference, that stands for a pose's values. */
  hold(values: Float64Array): number {
    this.poses[this.poseCount] = values;
    return poseIndexOf(this.poseCount++);
  }

  /** Becomes a copy of a blend that names no pose. */
  copy({ numbers, length }: Blend): void {
    for (let at = 0; at < length; at++) this.numbers[at] = numbers[at];
    this.length = length;
  }
}

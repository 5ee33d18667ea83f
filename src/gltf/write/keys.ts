import type { ClipChannel } from '../../animation/model/model-types.js';
import { unitRotation } from '../../animation/model/rig.js';
import { quat } from '../../math/index.js';

/** Past so many keys, a span is split near its middle, so that the time stays near to linear whatever the motion. */
const LONG_SPAN = 256;

const [from, to, actual] = [quat.identity(), quat.identity(), quat.identity()];

/** Which keys of a linear channel are kept: at first its ends, and then the worst of each span that errs too far. */
export class KeptKeys {
  readonly channel: ClipChannel;
  /** For each key, how far interpolation misses it: in radians for a rotation, and else in the values' own unit. */
  readonly errors: Float64Array;
  readonly #kept: Uint8Array;
  readonly #size: number;

  constructor(channel: ClipChannel, most: number) {
    const count = channel.times.length;
    this.channel = channel;
    this.errors = new Float64Array(count);
    this.#kept = new Uint8Array(count);
    this.#kept[0] = this.#kept[count - 1] = 1;
    this.#size = channel.values.length / count;
    for (const spans = [[0, count - 1]]; spans.length > 0; ) {
      const [first, last] = spans.pop() as number[];
      if (this.#measure(first, last) <= most) continue;
      const key = this.#keepWorst(first, last);
      spans.push([first, key], [key, last]);
    }
  }

  /** The kept keys on either side of one that is not. */
  spanOf(key: number): [number, number] {
    return [this.#kept.lastIndexOf(1, key), this.#kept.indexOf(1, key)];
  }

  split(first: number, last: number): void {
    const key = this.#keepWorst(first, last);
    this.#measure(first, key);
    this.#measure(key, last);
  }

  toChannel(): ClipChannel {
    return pickKeys(this.channel, (key) => this.#kept[key] === 1);
  }

  #keepWorst(first: number, last: number): number {
    const margin = last - first > LONG_SPAN ? (last - first) >> 3 : 1;
    let worst = first + margin;
    for (let key = worst; key <= last - margin; key++) if (this.errors[key] > this.errors[worst]) worst = key;
    this.#kept[worst] = 1;
    this.errors[worst] = 0;
    return worst;
  }

  /** Notes the errors within a span, and gives the largest. */
  #measure(first: number, last: number): number {
    const { times, values, path } = this.channel;
    const size = this.#size;
    if (path === 'rotation') {
      quat.load(values, first * 4, from);
      quat.load(values, last * 4, to);
    }
    let largest = 0;
    for (let key = first + 1; key < last; key++) {
      const t = (times[key] - times[first]) / (times[last] - times[first]);
      let square = 0;
      if (path === 'rotation') {
        quat.slerp(from, to, t, actual);
        const at = key * 4;
        const sign =
          actual[0] * values[at] +
            actual[1] * values[at + 1] +
            actual[2] * values[at + 2] +
            actual[3] * values[at + 3] <
          0
            ? -1
            : 1;
        for (let index = 0; index < 4; index++) square += 4 * (values[at + index] - sign * actual[index]) ** 2;
      } else {
        for (let index = 0; index < size; index++) {
          const start = values[first * size + index];
          square += (start + (values[last * size + index] - start) * t - values[key * size + index]) ** 2;
        }
      }
      this.errors[key] = Math.sqrt(square);
      largest = Math.max(largest, this.errors[key]);
    }
    return largest;
  }
}

type Keys = Pick<ClipChannel, 'times' | 'values'>;

export function pickKeys<Channel extends Keys>(channel: Channel, keeps: (key: number) => boolean): Channel {
  const { times, values } = channel;
  const size = values.length / times.length;
  const keys = [...times.keys()].filter(keeps);
  const picked = new Float32Array(keys.length * size).map(
    (_, at) => values[keys[Math.floor(at / size)] * size + (at % size)],
  );
  return { ...channel, times: Float32Array.from(keys, (key) => times[key]), values: picked };
}

/** A channel as glTF demands it: times that rise from 0 or later, and rotations of unit length. */
export function conform<Channel extends Keys & Partial<ClipChannel>>(given: Channel): Channel {
  const early = given.times.findLastIndex((time) => time <= 0);
  const channel = pickKeys(given, (key) => key >= early);
  const { times, values, interpolation = 'step', path } = channel;
  if (times[0] < 0 && times.length > 1 && interpolation !== 'step') cutAtZero(channel);
  times[0] = Math.max(times[0], 0);
  // Two keys at one time make a jump, and the first must then come a hair before the second.
  for (let key = times.length - 2; key >= 0; key--) times[key] = Math.min(times[key], times[key + 1] * (1 - 2 ** -23));
  if (path === 'rotation') {
    const [first, stride] = interpolation === 'cubic' ? [4, 12] : [0, 4];
    for (let at = first; at < values.length; at += stride) {
      if (Math.abs(quat.length(quat.load(values, at, actual)) - 1) > 1e-6) values.set(unitRotation(actual), at);
    }
  }
  return channel;
}

/** Gives the first key the value, and for a curve the slope, that the channel has at time 0. */
function cutAtZero({ times, values, interpolation, path }: Keys & Partial<ClipChannel>): void {
  const span = times[1] - times[0];
  const t = -times[0] / span;
  const size = values.length / times.length / (interpolation === 'cubic' ? 3 : 1);
  if (interpolation === 'linear' && path === 'rotation') {
    values.set(quat.slerp(unitRotation(quat.load(values, 0)), unitRotation(quat.load(values, 4)), t));
    return;
  }
  for (let at = 0; at < size; at++) {
    if (interpolation === 'linear') {
      values[at] += (values[size + at] - values[at]) * t;
      continue;
    }
    const [start, leaving, arriving, end] = [1, 2, 3, 4].map((part) => values[part * size + at]);
    const cube = 2 * (start - end) + span * (leaving + arriving);
    const square = end - start - span * leaving - cube;
    values[size + at] = start + t * (span * leaving + t * (square + t * cube));
    values[2 * size + at] = leaving + (t * (2 * square + 3 * t * cube)) / span;
  }
}

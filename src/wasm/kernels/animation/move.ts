// Properties of one pose toward their values in another.
import {
  MIXER_QUEUE,
  MIXER_QUEUED,
  MIXER_QUEUED_SHARE,
  PROPERTY_BYTES,
  PROPERTY_PLACE,
  PROPERTY_SIZE,
  QUEUE_LENGTH,
} from '../../layouts/poses';
import { lerp } from './pairs';
import { areSame, indexOf, recordOf } from './properties';
import { slerpQueue } from './rotations';

/** Moves a vector `t` of the way, which is below 1. */
function moveVector(a: usize, b: usize, t: v128): void {
  v128.store(a, lerp(v128.load(a), v128.load(b), t));
  v128.store64_lane(a, lerp(v128.load64_zero(a, 16), v128.load64_zero(b, 16), t), 0, 16);
}

/** Moves some properties of a word, all of one size, `t` of the way and no further. A rotation joins the queue. */
export function moveAlike(mixer: usize, word: u32, bits: u32, t: f64, pose: usize, target: usize): void {
  const first = recordOf(mixer, indexOf(word, 1));
  const size = load<u32>(first, PROPERTY_SIZE);
  if (size === 3 && t < 1) {
    const share = f64x2.splat(t);
    for (; bits; bits &= bits - 1) {
      const place = load<u32>(first + ctz(bits) * PROPERTY_BYTES, PROPERTY_PLACE);
      inline.always(moveVector(pose + place, target + place, share));
    }
  } else if (size === 4 && t < 1) {
    let count = load<u32>(mixer, MIXER_QUEUED);
    if (t !== load<f64>(mixer, MIXER_QUEUED_SHARE) || count + popcnt(bits) > u32(QUEUE_LENGTH)) {
      flush(mixer, pose, target);
      store<f64>(mixer, t, MIXER_QUEUED_SHARE);
      count = 0;
    }
    for (; bits; bits &= bits - 1) {
      const place = load<u32>(first + ctz(bits) * PROPERTY_BYTES, PROPERTY_PLACE);
      store<u32>(mixer + count * 4, place, MIXER_QUEUE);
      count += u32(!inline.always(areSame(pose + place, target + place, 4)));
    }
    store<u32>(mixer, count, MIXER_QUEUED);
  } else {
    for (; bits; bits &= bits - 1) {
      const place = load<u32>(first + ctz(bits) * PROPERTY_BYTES, PROPERTY_PLACE);
      const a = pose + place;
      const b = target + place;
      if (size === 1) {
        store<f64>(a, t >= 1 ? load<f64>(b) : load<f64>(a) + (load<f64>(b) - load<f64>(a)) * t);
      } else {
        v128.store(a, v128.load(b));
        v128.store(a + size * 8 - 16, v128.load(b + size * 8 - 16));
      }
    }
  }
}

/** Turns the rotations that wait in the queue. */
export function flush(mixer: usize, pose: usize, target: usize): void {
  const count = load<u32>(mixer, MIXER_QUEUED);
  if (count > 0) slerpQueue(mixer, count, pose, target, load<f64>(mixer, MIXER_QUEUED_SHARE));
  store<u32>(mixer, 0, MIXER_QUEUED);
}

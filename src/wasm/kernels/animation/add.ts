// An additive layer into a pose. The arguments are named as in blend.ts.
import {
  COVERAGE_BYTES,
  COVERAGE_SETS,
  MIXER_COVERAGE_BYTES,
  MIXER_QUEUE,
  PROPERTY_PLACE,
  PROPERTY_SIZE,
  QUEUE_LENGTH,
} from '../../layouts/poses';
import { areSame, indexOf, recordOf, shareOf } from './properties';
import { multiplyQuaternions, slerpQueue } from './rotations';

/** Turns `rotation` by `turn` a whole number of times, by squaring. `turn` is used up. */
function repeatTurn(rotation: usize, turn: usize, times: u32): void {
  for (; times > 0; times >>= 1) {
    if (times & 1) multiplyQuaternions(rotation, 1, turn, rotation);
    if (times > 1) multiplyQuaternions(turn, 1, turn, turn);
  }
}

/** Adds the queue's turns, which lie in `turns`, `share` times over. `parts` has no turn in their places. */
function addQueue(mixer: usize, count: u32, pose: usize, parts: usize, turns: usize, share: f64): void {
  const whole = floor(share);
  if (share > whole) slerpQueue(mixer, count, parts, turns, share - whole);
  for (let at: u32 = 0; at !== count * 4; at += 4) {
    const place = load<u32>(mixer + at, MIXER_QUEUE);
    if (share > whole) multiplyQuaternions(pose + place, 1, parts + place, pose + place);
    repeatTurn(pose + place, turns + place, u32(whole));
  }
}

/** Adds the change from `start` to `end`, and uses both up. A turn is added in the node's own frame. */
export function addChange(mixer: usize, pose: usize, start: usize, end: usize, coverage: usize, mask: usize): void {
  let queued: u32 = 0;
  let queuedShare: f64 = 0;
  for (let word: u32 = 0; word !== load<u32>(mixer, MIXER_COVERAGE_BYTES); word += COVERAGE_BYTES) {
    for (let bits = load<u32>(coverage + word, COVERAGE_SETS); bits; bits &= bits - 1) {
      const property = recordOf(mixer, indexOf(word, bits));
      const place = load<u32>(property, PROPERTY_PLACE);
      const size = load<u32>(property, PROPERTY_SIZE);
      const share = inline.always(shareOf(mixer, property, mask));
      if (share === 0 || inline.always(areSame(start + place, end + place, size))) continue;
      if (size !== 4) {
        store<f64>(pose + place, load<f64>(pose + place) + (load<f64>(end + place) - load<f64>(start + place)) * share);
        if (size === 1) continue;
        const change = f64x2.sub(v128.load(end + place, 8), v128.load(start + place, 8));
        v128.store(pose + place, f64x2.add(v128.load(pose + place, 8), f64x2.mul(change, f64x2.splat(share))), 8);
        continue;
      }
      if (queued > 0 && (share !== queuedShare || queued === QUEUE_LENGTH)) {
        addQueue(mixer, queued, pose, start, end, queuedShare);
        queued = 0;
      }
      multiplyQuaternions(start + place, -1, end + place, end + place);
      v128.store(start + place, f64x2.splat(0));
      v128.store(start + place, f64x2(0, 1), 16);
      store<u32>(mixer + queued++ * 4, place, MIXER_QUEUE);
      queuedShare = share;
    }
  }
  if (queued > 0) addQueue(mixer, queued, pose, start, end, queuedShare);
}

// One layer into a pose, property by property. `totals` is laid out as a pose is, with each property's weight so far at
// its place, and `seen` lists those that have any. `shares` is 0, or a double for each node.
import {
  LAYER_TERMS,
  LAYER_WEIGHT,
  LIST_PROPERTIES,
  PROPERTY_BYTES,
  PROPERTY_NODE,
  PROPERTY_PLACE,
  PROPERTY_SIZE,
} from '../../layouts/poses';
import { lerp } from './pairs';
import { multiplyQuaternions, slerpTwo } from './rotations';

// Where a property's share of the way comes from.
const BY_MEAN = 0;
const BY_SHORTFALL = 1;
const BY_MASK = 2;

function endOf(list: usize): usize {
  return list + LIST_PROPERTIES + load<u32>(list) * PROPERTY_BYTES;
}

function append(list: usize, property: usize): void {
  const end = inline.always(endOf(list));
  store<u64>(end, load<u64>(property));
  store<u32>(end, load<u32>(property, PROPERTY_NODE), PROPERTY_NODE);
  store<u32>(list, load<u32>(list) + 1);
}

function shareOf(property: usize, weight: f64, shares: usize): f64 {
  return shares ? weight * load<f64>(shares + load<u32>(property, PROPERTY_NODE) * 8) : weight;
}

/** Whether the two have the same bits. Most of a clip's properties never move, and those need no arithmetic. */
function areSame(a: usize, b: usize, size: u32): bool {
  if (size === 1) return load<u64>(a) === load<u64>(b);
  const tail = size * 8 - 16;
  return !v128.any_true(
    v128.or(v128.xor(v128.load(a), v128.load(b)), v128.xor(v128.load(a + tail), v128.load(b + tail))),
  );
}

/** Moves each listed property of `pose` toward its value in `target`, and no further. */
function move(
  by: u32,
  pose: usize,
  target: usize,
  list: usize,
  weight: f64,
  shares: usize,
  totals: usize,
  seen: usize,
): void {
  // A rotation waits here for another to fill the second lane.
  let waiting: i32 = -1;
  let waitingShare: f64 = 0;
  for (let property = list + LIST_PROPERTIES, end = endOf(list); property !== end; property += PROPERTY_BYTES) {
    const place = load<u32>(property, PROPERTY_PLACE);
    let t = by === BY_SHORTFALL ? 1 - load<f64>(totals + place) : inline.always(shareOf(property, weight, shares));
    // Weights that are meant to sum to one fall short by their rounding.
    if (t <= (by === BY_SHORTFALL ? 1e-15 : 0)) continue;
    if (by === BY_MEAN) {
      if (load<u64>(totals + place) === 0) inline.always(append(seen, property));
      store<f64>(totals + place, load<f64>(totals + place) + t);
    }
    const size = load<u32>(property, PROPERTY_SIZE);
    const a = pose + place;
    const b = target + place;
    if (inline.always(areSame(a, b, size))) continue;
    if (by === BY_MEAN) t /= load<f64>(totals + place);

    if (size === 1) {
      store<f64>(a, t >= 1 ? load<f64>(b) : load<f64>(a) + (load<f64>(b) - load<f64>(a)) * t);
    } else if (t >= 1) {
      v128.store(a, v128.load(b));
      v128.store(a + size * 8 - 16, v128.load(b + size * 8 - 16));
    } else if (size === 3) {
      v128.store(a, lerp(v128.load(a), v128.load(b), f64x2.splat(t)));
      store<f64>(a, load<f64>(a, 16) + (load<f64>(b, 16) - load<f64>(a, 16)) * t, 16);
    } else if (waiting < 0) {
      waiting = place;
      waitingShare = t;
    } else {
      inline.always(slerpTwo(pose + waiting, target + waiting, a, b, f64x2(waitingShare, t)));
      waiting = -1;
    }
  }
  if (waiting >= 0)
    slerpTwo(pose + waiting, target + waiting, pose + waiting, target + waiting, f64x2.splat(waitingShare));
}

/** Begins a running mean with a pose that is its first layer: each of the listed properties has the layer's weight. */
export function beginMean(list: usize, layer: usize, poseBytes: u32, totals: usize, seen: usize): void {
  const end = endOf(list);
  const weight = load<f64>(layer, LAYER_WEIGHT);
  memory.fill(totals, 0, poseBytes);
  memory.copy(seen, list, end - list);
  for (let property = list + LIST_PROPERTIES; property !== end; property += PROPERTY_BYTES) {
    store<f64>(totals + load<u32>(property, PROPERTY_PLACE), weight);
  }
}

/** Takes `values` into the running mean of each listed property. Its weight there is the layer's times the node's share. */
export function addToMean(
  pose: usize,
  values: usize,
  list: usize,
  layer: usize,
  shares: usize,
  totals: usize,
  seen: usize,
): void {
  inline.always(move(BY_MEAN, pose, values, list, load<f64>(layer, LAYER_WEIGHT), shares, totals, seen));
}

/** Lets the pose `beneath` make up each total that is below one. */
export function endMean(pose: usize, beneath: usize, totals: usize, seen: usize): void {
  inline.always(move(BY_SHORTFALL, pose, beneath, seen, 0, 0, totals, 0));
}

/** Lays `values` over the pose, by the layer's weight times each node's share. */
export function overlay(pose: usize, values: usize, list: usize, layer: usize, shares: usize): void {
  inline.always(move(BY_MASK, pose, values, list, load<f64>(layer, LAYER_WEIGHT), shares, 0, 0));
}

/** Turns `rotation` by the whole part of `times` turns, by squaring. `turn` is used up. */
function repeatTurn(rotation: usize, turn: usize, times: u32): void {
  for (; times > 0; times >>= 1) {
    if (times & 1) multiplyQuaternions(rotation, 1, turn, rotation);
    if (times > 1) multiplyQuaternions(turn, 1, turn, turn);
  }
}

/** Adds the change from `start` to `end`, times each property's share. A turn is added in the node's own frame. */
export function addChange(pose: usize, start: usize, end: usize, list: usize, layer: usize, shares: usize): void {
  const turn = layer + LAYER_TERMS;
  const part = turn + 32;
  for (let property = list + LIST_PROPERTIES, last = endOf(list); property !== last; property += PROPERTY_BYTES) {
    const place = load<u32>(property, PROPERTY_PLACE);
    const size = load<u32>(property, PROPERTY_SIZE);
    const share = inline.always(shareOf(property, load<f64>(layer, LAYER_WEIGHT), shares));
    if (share === 0 || inline.always(areSame(start + place, end + place, size))) continue;
    if (size !== 4) {
      if (size === 3) {
        const change = f64x2.mul(f64x2.sub(v128.load(end + place, 8), v128.load(start + place, 8)), f64x2.splat(share));
        v128.store(pose + place, f64x2.add(v128.load(pose + place, 8), change), 8);
      }
      store<f64>(pose + place, load<f64>(pose + place) + (load<f64>(end + place) - load<f64>(start + place)) * share);
      continue;
    }
    multiplyQuaternions(start + place, -1, end + place, turn);
    const whole = floor(share);
    if (share > whole) {
      v128.store(part, f64x2.splat(0));
      v128.store(part, f64x2(0, 1), 16);
      slerpTwo(part, turn, part, turn, f64x2.splat(share - whole));
      multiplyQuaternions(pose + place, 1, part, pose + place);
    }
    repeatTurn(pose + place, turn, u32(whole));
  }
}

/** Lists as seen the properties that a masked or an additive layer has a share in. */
export function noteProperties(list: usize, shares: usize, totals: usize, seen: usize): void {
  for (let property = list + LIST_PROPERTIES, end = endOf(list); property !== end; property += PROPERTY_BYTES) {
    const total = totals + load<u32>(property, PROPERTY_PLACE);
    if (load<f64>(total) !== 0 || shareOf(property, 1, shares) === 0) continue;
    store<f64>(total, 1);
    append(seen, property);
  }
}

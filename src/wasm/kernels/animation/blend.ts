// One layer into a pose, property by property. `mix` is the record of the blend so far, `coverage` says which
// properties the layer sets, and `mask` is 0 or has a share for each node, by which the layer's weight is multiplied.
import {
  COVERAGE_BYTES,
  COVERAGE_EVERY,
  COVERAGE_SETS,
  MASK_SOME,
  MASK_WHOLE,
  MIX_COVERAGE,
  MIX_TOTAL,
  MIXER_COVERAGE_BYTES,
  MIXER_WEIGHT,
} from '../../layouts/poses';
import { flush, moveAlike } from './move';
import { indexOf, maskBits, recordOf, shareOf } from './properties';

/** Weights that are meant to sum to one fall short by their rounding. */
const ROUNDING = 1e-15;

function totalOf(mixer: usize, mix: usize, index: u32): usize {
  return mix + MIX_COVERAGE + load<u32>(mixer, MIXER_COVERAGE_BYTES) + index * 8;
}

/** Begins a running mean whose pose is its first layer, of the mixer's weight. With no layer yet, that weight is 0. */
export function beginMean(mixer: usize, mix: usize, coverage: usize): void {
  store<f64>(mix, load<f64>(mixer, MIXER_WEIGHT), MIX_TOTAL);
  for (let word: u32 = 0; word !== load<u32>(mixer, MIXER_COVERAGE_BYTES); word += COVERAGE_BYTES) {
    store<u32>(mix + word, load<u32>(coverage + word, COVERAGE_SETS), MIX_COVERAGE + COVERAGE_SETS);
    store<u32>(mix + word, load<u32>(coverage + word, COVERAGE_SETS), MIX_COVERAGE + COVERAGE_EVERY);
  }
}

/** Takes a layer's `values` into the running mean of each property that it sets. Its weight is above 0. */
export function addToMean(mixer: usize, mix: usize, pose: usize, values: usize, coverage: usize, mask: usize): void {
  const weight = load<f64>(mixer, MIXER_WEIGHT);
  const total = load<f64>(mix, MIX_TOTAL);
  for (let word: u32 = 0; word !== load<u32>(mixer, MIXER_COVERAGE_BYTES); word += COVERAGE_BYTES) {
    const own = mix + MIX_COVERAGE + word;
    const every = load<u32>(own, COVERAGE_EVERY);
    let seen = load<u32>(own, COVERAGE_SETS);
    const sets = load<u32>(coverage + word, COVERAGE_SETS) & (mask ? maskBits(mixer, mask + MASK_SOME, word, ~0) : ~0);
    const whole = mask ? sets & maskBits(mixer, mask + MASK_WHOLE, word, 0) : sets;
    // Most have had the same weights as one another, and go the same share of the way.
    const alike = whole & (total === 0 ? ~seen : every);
    if (alike) moveAlike(mixer, word, alike, weight / (total + weight), pose, values);
    for (let left = every & ~alike; left; left &= left - 1) store<f64>(totalOf(mixer, mix, indexOf(word, left)), total);

    for (let bits = sets & ~alike; bits; bits &= bits - 1) {
      const bit = bits & (0 - bits);
      const share = shareOf(mixer, recordOf(mixer, indexOf(word, bit)), mask);
      if (share === 0) continue;
      const ownTotal = totalOf(mixer, mix, indexOf(word, bit));
      store<f64>(ownTotal, seen & bit ? load<f64>(ownTotal) + share : share);
      seen |= bit;
      moveAlike(mixer, word, bit, share / load<f64>(ownTotal), pose, values);
    }
    store<u32>(own, seen | alike, COVERAGE_SETS);
    store<u32>(own, alike, COVERAGE_EVERY);
  }
  store<f64>(mix, total + weight, MIX_TOTAL);
  flush(mixer, pose, values);
}

/** Lets the pose `beneath` make up each total that is below one. */
export function endMean(mixer: usize, mix: usize, pose: usize, beneath: usize): void {
  const shortfall = 1 - load<f64>(mix, MIX_TOTAL);
  for (let word: u32 = 0; word !== load<u32>(mixer, MIXER_COVERAGE_BYTES); word += COVERAGE_BYTES) {
    const every = load<u32>(mix + word, MIX_COVERAGE + COVERAGE_EVERY);
    if (every && shortfall > ROUNDING) moveAlike(mixer, word, every, shortfall, pose, beneath);
    for (let bits = load<u32>(mix + word, MIX_COVERAGE + COVERAGE_SETS) & ~every; bits; bits &= bits - 1) {
      const own = 1 - load<f64>(totalOf(mixer, mix, indexOf(word, bits)));
      if (own > ROUNDING) moveAlike(mixer, word, bits & (0 - bits), own, pose, beneath);
    }
  }
  flush(mixer, pose, beneath);
}

/** Lays a layer's `values` over the pose. */
export function overlay(mixer: usize, pose: usize, values: usize, coverage: usize, mask: usize): void {
  for (let word: u32 = 0; word !== load<u32>(mixer, MIXER_COVERAGE_BYTES); word += COVERAGE_BYTES) {
    const sets = load<u32>(coverage + word, COVERAGE_SETS) & (mask ? maskBits(mixer, mask + MASK_SOME, word, ~0) : ~0);
    const whole = mask ? sets & maskBits(mixer, mask + MASK_WHOLE, word, 0) : sets;
    if (whole) moveAlike(mixer, word, whole, load<f64>(mixer, MIXER_WEIGHT), pose, values);
    for (let bits = sets & ~whole; bits; bits &= bits - 1) {
      const share = shareOf(mixer, recordOf(mixer, indexOf(word, bits)), mask);
      if (share > 0) moveAlike(mixer, word, bits & (0 - bits), share, pose, values);
    }
  }
  flush(mixer, pose, values);
}

/** Counts as set the properties that a masked or an additive layer has a share in. */
export function cover(mixer: usize, mix: usize, coverage: usize, mask: usize): void {
  for (let word: u32 = 0; word !== load<u32>(mixer, MIXER_COVERAGE_BYTES); word += COVERAGE_BYTES) {
    let sets = load<u32>(coverage + word, COVERAGE_SETS);
    for (let bits = mask ? sets : 0; bits; bits &= bits - 1) {
      if (shareOf(mixer, recordOf(mixer, indexOf(word, bits)), mask) === 0) sets ^= bits & (0 - bits);
    }
    store<u32>(mix + word, load<u32>(mix + word, MIX_COVERAGE + COVERAGE_SETS) | sets, MIX_COVERAGE + COVERAGE_SETS);
  }
}

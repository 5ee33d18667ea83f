// Splits a run of triangles in two by the surface-area heuristic, on bins along each axis.
// An item is a triangle's box: a vector of its least corner, then one of its greatest.
import { ITEM_BYTES } from '../../layouts/tree';

// A run of items: two pointers, half its box's area, that box's size, and the bounds of its items' doubled centres.
export const RUN_START = 0;
export const RUN_END = 4;
export const RUN_AREA = 8;
const RUN_SIZE = 16;
const RUN_LEAST = 32;
const RUN_GREATEST = 48;
export const RUN_BYTES = 64;

// A bin: the box and the count of its items, and the cost of all those from this bin up.
const BIN_GREATEST = 16;
const BIN_COUNT = 32;
const BIN_COST = 36;
const BIN_SHIFT = 6;
const BIN_BYTES = 1 << BIN_SHIFT;
const MOST_BINS = 16;
const SAMPLE = 24;
const AXIS_BYTES = MOST_BINS * BIN_BYTES;
export const BINS_BYTES = 3 * AXIS_BYTES;

export function measureRun(run: usize, start: usize, end: usize): void {
  let least = f32x4.splat(Infinity);
  let greatest = f32x4.splat(-Infinity);
  let leastCenter = least;
  let greatestCenter = greatest;
  for (let item = start; item < end; item += ITEM_BYTES) {
    const low = v128.load(item);
    const high = v128.load(item, 16);
    least = f32x4.pmin(least, low);
    greatest = f32x4.pmax(greatest, high);
    leastCenter = f32x4.pmin(leastCenter, f32x4.add(low, high));
    greatestCenter = f32x4.pmax(greatestCenter, f32x4.add(low, high));
  }
  const size = f32x4.sub(greatest, least);
  const x = f64(f32x4.extract_lane(size, 0));
  const y = f64(f32x4.extract_lane(size, 1));
  const z = f64(f32x4.extract_lane(size, 2));
  store<usize>(run, start, RUN_START);
  store<usize>(run, end, RUN_END);
  store<f64>(run, x * y + y * z + z * x, RUN_AREA);
  store<f32>(run, f32(x + y + z), RUN_SIZE);
  v128.store(run, leastCenter, RUN_LEAST);
  v128.store(run, greatestCenter, RUN_GREATEST);
}

/** Orders the run's items, and gives where the second part begins. That is at an end if their centres coincide. */
export function splitRun(run: usize, bins: usize): usize {
  const start = load<usize>(run, RUN_START);
  const end = load<usize>(run, RUN_END);
  const binCount = u32(min<usize>(MOST_BINS, 4 + (end - start) / ITEM_BYTES / 32));
  const least = v128.load(run, RUN_LEAST);
  const spread = f32x4.sub(v128.load(run, RUN_GREATEST), least);
  // Rounding to the nearest gives bins 0 to binCount − 1. The least spread keeps a flat axis from dividing by zero.
  const scale = f32x4.div(f32x4.splat(f32(binCount) - 0.02), f32x4.pmax(spread, f32x4.splat(1e-37)));

  // A sample chooses nearly as well as the whole. It finds no cut if it misses a few outliers that set the spread.
  const step = ((end - start) / ITEM_BYTES / SAMPLE) | 1;
  let best = cheapestCut(run, bins, binCount, step, scale);
  if (best === 0 && step > 1) best = cheapestCut(run, bins, binCount, 1, scale);
  const axisBit = 1 << (best / AXIS_BYTES);
  const cut = i32x4.splat((best % AXIS_BYTES) >> BIN_SHIFT);
  // Every item is swapped, whichever side it is on, since a branch here could not be predicted.
  let middle = start;
  for (let item = start; item < end; item += ITEM_BYTES) {
    const low = v128.load(item);
    const high = v128.load(item, 16);
    const below = i32x4.bitmask(i32x4.lt_s(inline.always(binsOf(low, high, least, scale)), cut)) & axisBit;
    v128.store(item, v128.load(middle));
    v128.store(item, v128.load(middle, 16), 16);
    v128.store(middle, low);
    v128.store(middle, high, 16);
    middle += u32(below !== 0) * ITEM_BYTES;
  }
  return middle;
}

/** Bins every `step`th item, and gives the offset of the bin below which to cut, or 0 if they all fell together. */
function cheapestCut(run: usize, bins: usize, binCount: u32, step: usize, scale: v128): u32 {
  for (let bin = bins; bin < bins + (binCount << BIN_SHIFT); bin += BIN_BYTES) {
    inline.always(clearBin(bin));
    inline.always(clearBin(bin + AXIS_BYTES));
    inline.always(clearBin(bin + 2 * AXIS_BYTES));
  }
  const leastCenter = v128.load(run, RUN_LEAST);
  const start = load<usize>(run, RUN_START);
  const bytes = load<usize>(run, RUN_END) - start;
  for (let at: usize = 0; at < bytes; at += step * ITEM_BYTES) {
    const low = v128.load(start + at);
    const high = v128.load(start + at, 16);
    const offsets = i32x4.shl(inline.always(binsOf(low, high, leastCenter, scale)), BIN_SHIFT);
    inline.always(addToBin(bins + i32x4.extract_lane(offsets, 0), low, high));
    inline.always(addToBin(bins + i32x4.extract_lane(offsets, 1) + AXIS_BYTES, low, high));
    inline.always(addToBin(bins + i32x4.extract_lane(offsets, 2) + 2 * AXIS_BYTES, low, high));
  }

  // Sizes are taken as parts of the run's, so that their squares stay in range.
  const unit = f32x4.splat(1 / load<f32>(run, RUN_SIZE));
  // A cost's bits above the bin's offset: the least of these integers names the cheapest, with no branch.
  let best = u64(reinterpret<u32>(f32(Infinity))) << 32;
  for (let first = bins; first < bins + BINS_BYTES; first += AXIS_BYTES) {
    const last = first + ((binCount - 1) << BIN_SHIFT);
    let least = f32x4.splat(Infinity);
    let greatest = f32x4.splat(-Infinity);
    let count = 0;
    for (let bin = last; bin > first; bin -= BIN_BYTES) {
      least = f32x4.pmin(least, v128.load(bin));
      greatest = f32x4.pmax(greatest, v128.load(bin, BIN_GREATEST));
      count += load<i32>(bin, BIN_COUNT);
      store<f32>(bin, inline.always(cost(least, greatest, unit, count)), BIN_COST);
    }
    least = f32x4.splat(Infinity);
    greatest = f32x4.splat(-Infinity);
    count = 0;
    for (let bin = first; bin < last; bin += BIN_BYTES) {
      least = f32x4.pmin(least, v128.load(bin));
      greatest = f32x4.pmax(greatest, v128.load(bin, BIN_GREATEST));
      count += load<i32>(bin, BIN_COUNT);
      // An empty side costs NaN, whose bits are above those of any number.
      const total = inline.always(cost(least, greatest, unit, count)) + load<f32>(bin, BIN_BYTES + BIN_COST);
      best = min(best, (u64(reinterpret<u32>(total)) << 32) | u64(bin + BIN_BYTES - bins));
    }
  }
  return u32(best);
}

/** Half a box's area, times its count. */
function cost(least: v128, greatest: v128, unit: v128, count: i32): f32 {
  const size = f32x4.mul(f32x4.sub(greatest, least), unit);
  const faces = f32x4.mul(size, v128.shuffle<f32>(size, size, 1, 2, 0, 3));
  return (f32x4.extract_lane(faces, 0) + f32x4.extract_lane(faces, 1) + f32x4.extract_lane(faces, 2)) * f32(count);
}

/** An item's bin on each axis. Adding 1.5·2^23 leaves the rounded number in a single's lowest bits. */
function binsOf(low: v128, high: v128, least: v128, scale: v128): v128 {
  const place = f32x4.mul(f32x4.sub(f32x4.add(low, high), least), scale);
  return v128.and(f32x4.add(f32x4.sub(place, f32x4.splat(0.49)), f32x4.splat(12582912)), i32x4.splat(MOST_BINS - 1));
}

function clearBin(bin: usize): void {
  v128.store(bin, f32x4.splat(Infinity));
  v128.store(bin, f32x4.splat(-Infinity), BIN_GREATEST);
  store<i32>(bin, 0, BIN_COUNT);
}

function addToBin(bin: usize, low: v128, high: v128): void {
  v128.store(bin, f32x4.pmin(v128.load(bin), low));
  v128.store(bin, f32x4.pmax(v128.load(bin, BIN_GREATEST), high), BIN_GREATEST);
  store<i32>(bin, load<i32>(bin, BIN_COUNT) + 1, BIN_COUNT);
}

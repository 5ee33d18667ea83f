// A compiled clip at one moment, two tracks at a time.
import {
  CLIP_STILLS,
  CLIP_TIMELINE_COUNT,
  CLIP_TIMELINES,
  CUBIC,
  MIXER_TERMS,
  MIXER_TIME,
  PAIR_BYTES,
  PAIR_GAP,
  ROW_HEADER_BYTES,
  ROW_TERMS,
  STEP,
  TIMELINE_BYTES,
  TIMELINE_INTERPOLATION,
  TIMELINE_KEY_COUNT,
  TIMELINE_NUMBER_PAIRS,
  TIMELINE_PLACES,
  TIMELINE_ROTATIONS,
  TIMELINE_ROW_BYTES,
  TIMELINE_ROWS,
  TIMELINE_TIMES,
} from '../../layouts/poses';
import { lerp, opposed, signs, storeLanes, storeQuaternions, weighted } from './pairs';

/** The last key at or before `time`, or else the first. */
function findKey(times: usize, count: u32, time: f32): u32 {
  let key: u32 = 0;
  while (count > 1) {
    const half = count >> 1;
    key = select<u32>(key + half, key, load<f32>(times + (key + half) * 4) <= time);
    count -= half;
  }
  return key;
}

/**
 * Slerp's weight `sin(tθ)/sin θ` is a series in `1 − cos θ`, whose coefficients depend on `t` alone. This writes them
 * for `1 − t` and for `t`, side by side, and gives where the last lies.
 */
function writeTerms(t: f64, count: u32, terms: usize): usize {
  let term = f64x2(1 - t, t);
  const squares = f64x2.mul(term, term);
  v128.store(terms, term);
  for (let index: u32 = 1; index < count; index++) {
    const ratio = f64x2.div(f64x2.sub(f64x2.splat(index * index), squares), f64x2.splat(index * (2 * index + 1)));
    term = f64x2.mul(term, ratio);
    terms += 16;
    v128.store(terms, term);
  }
  return terms;
}

function slerpRows(row: usize, next: usize, pairs: u32, places: usize, terms: usize, last: usize, out: usize): void {
  for (; pairs > 0; pairs--, row += PAIR_BYTES, next += PAIR_BYTES, places += 8) {
    const sign = signs(v128.load(row, PAIR_GAP));
    const gap = v128.xor(v128.load(row, PAIR_GAP), sign);
    let from = v128.load64_splat(last);
    let to = v128.load64_splat(last, 8);
    for (let term = last; term !== terms; ) {
      term -= 16;
      from = f64x2.add(f64x2.mul(from, gap), v128.load64_splat(term));
      to = f64x2.add(f64x2.mul(to, gap), v128.load64_splat(term, 8));
    }
    to = v128.xor(to, sign);
    const x = weighted(v128.load(row), from, v128.load(next), to);
    const y = weighted(v128.load(row, 16), from, v128.load(next, 16), to);
    const z = weighted(v128.load(row, 32), from, v128.load(next, 32), to);
    const w = weighted(v128.load(row, 48), from, v128.load(next, 48), to);
    inline.always(storeQuaternions(out + load<u32>(places), out + load<u32>(places, 4), x, y, z, w));
  }
}

function put(out: usize, places: usize, pair: v128): void {
  storeLanes(out + load<u32>(places), out + load<u32>(places, 4), pair);
}

function copyRow(row: usize, rotations: u32, numbers: u32, places: usize, out: usize): void {
  for (; rotations > 0; rotations--, row += PAIR_BYTES, places += 8) {
    const first = out + load<u32>(places);
    const second = out + load<u32>(places, 4);
    storeQuaternions(first, second, v128.load(row), v128.load(row, 16), v128.load(row, 32), v128.load(row, 48));
  }
  for (; numbers > 0; numbers--, row += 16, places += 8) inline.always(put(out, places, v128.load(row)));
}

/** Hermite's curve from the values at `row` to those three rows on. Tangents are per second. */
function curveRows(row: usize, rowBytes: u32, numbers: u32, places: usize, t: f64, span: f64, out: usize): void {
  const s = 1 - t;
  const ofValue = f64x2.splat(s * s * (1 + 2 * t));
  const ofLeaving = f64x2.splat(s * s * t * span);
  const ofNext = f64x2.splat(t * t * (1 + 2 * s));
  const ofArriving = f64x2.splat(t * t * s * span);
  for (; numbers > 0; numbers--, row += 16, places += 8) {
    const start = weighted(v128.load(row), ofValue, v128.load(row + rowBytes), ofLeaving);
    const end = opposed(v128.load(row + 3 * rowBytes), ofNext, v128.load(row + 2 * rowBytes), ofArriving);
    inline.always(put(out, places, f64x2.add(start, end)));
  }
}

/** Writes the quaternion at `from` at unit length, and gives true, unless it is zero. */
function normalize(from: usize, out: usize): bool {
  const xy = v128.load(from);
  const zw = v128.load(from, 16);
  const squares = weighted(xy, xy, zw, zw);
  const length = sqrt(f64x2.extract_lane(squares, 0) + f64x2.extract_lane(squares, 1));
  if (length === 0) return false;
  v128.store(out, f64x2.div(xy, f64x2.splat(length)));
  v128.store(out, f64x2.div(zw, f64x2.splat(length)), 16);
  return true;
}

function sampleTimeline(clip: usize, timeline: usize, mixer: usize, out: usize): void {
  const time = load<f64>(mixer, MIXER_TIME);
  const times = clip + load<u32>(timeline, TIMELINE_TIMES);
  const keyCount = load<u32>(timeline, TIMELINE_KEY_COUNT);
  // Keys are floats: without rounding, the time 0.1 would fall short of a key at 0.1.
  const key = inline.always(findKey(times, keyCount, f32(time)));
  const interpolation = load<u32>(timeline, TIMELINE_INTERPOLATION);
  const start = f64(load<f32>(times + key * 4));
  const isBetween = interpolation !== STEP && key + 1 < keyCount && time > start;
  const span = isBetween ? f64(load<f32>(times + key * 4, 4)) - start : 0;
  const t = isBetween ? (time - start) / span : 0;

  const rowBytes = load<u32>(timeline, TIMELINE_ROW_BYTES);
  const header = clip + load<u32>(timeline, TIMELINE_ROWS) + (interpolation === CUBIC ? key * 3 + 1 : key) * rowBytes;
  let row = header + ROW_HEADER_BYTES;
  let places = clip + load<u32>(timeline, TIMELINE_PLACES);
  let rotations = load<u32>(timeline, TIMELINE_ROTATIONS);
  let numbers = load<u32>(timeline, TIMELINE_NUMBER_PAIRS);
  if (interpolation === CUBIC) {
    if (isBetween) curveRows(row, rowBytes, numbers, places, t, span, out);
    else copyRow(row, 0, numbers, places, out);
    for (; rotations > 0; rotations--, row += 32, places += 16) {
      const rotation = out + load<u32>(places);
      // Half way from q to −q, which are the same turn, the curve passes through zero.
      if (!normalize(rotation, rotation) && !normalize(row, rotation)) store<f64>(rotation, 1, 24);
    }
  } else if (!isBetween) {
    copyRow(row, rotations, numbers, places, out);
  } else {
    const last = inline.always(writeTerms(t, load<u32>(header, ROW_TERMS), mixer + MIXER_TERMS));
    slerpRows(row, row + rowBytes, rotations, places, mixer + MIXER_TERMS, last, out);
    row += rotations * PAIR_BYTES;
    places += rotations * 8;
    const shares = f64x2.splat(t);
    for (; numbers > 0; numbers--, row += 16, places += 8) {
      inline.always(put(out, places, lerp(v128.load(row), v128.load(row + rowBytes), shares)));
    }
  }
}

/**
 * Writes the rest pose, and over it the clip's values at the mixer's time. Outside its keys, a track holds still.
 * `out` may be the clip's own `CLIP_STILLS`, which then needs no copying.
 */
export function sampleClip(clip: usize, mixer: usize, rest: usize, poseBytes: u32, out: usize): void {
  const stills = load<u32>(clip, CLIP_STILLS);
  if (!stills || out !== clip + stills) memory.copy(out, stills ? clip + stills : rest, poseBytes);
  let timeline = clip + CLIP_TIMELINES;
  for (let left = load<u32>(clip, CLIP_TIMELINE_COUNT); left > 0; left--, timeline += TIMELINE_BYTES) {
    inline.always(sampleTimeline(clip, timeline, mixer, out));
  }
}

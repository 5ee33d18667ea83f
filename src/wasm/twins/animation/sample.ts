// The twin of kernels/animation/sample.ts, which has the laws. Both round alike, so they give the same bits.
import * as layout from '../../layouts/poses.js';
import type { KernelMemory } from '../../memory.js';

const terms = /* @__PURE__ */ new Float64Array(2 * layout.MOST_TERMS);

function findKey(float32: Float32Array, times: number, count: number, time: number): number {
  let key = 0;
  for (let half = count >> 1; half > 0; count -= half, half = count >> 1) {
    if (float32[times + key + half] <= time) key += half;
  }
  return key;
}

function writeTerms(t: number, count: number): void {
  terms[0] = 1 - t;
  terms[1] = t;
  for (let at = 2; at < 2 * count; at++) {
    const index = at >> 1;
    terms[at] = terms[at - 2] * ((index * index - terms[at & 1] * terms[at & 1]) / (index * (2 * index + 1)));
  }
}

function sumTerms(side: number, count: number, gap: number): number {
  let sum = terms[2 * (count - 1) + side];
  for (let index = count - 2; index >= 0; index--) sum = sum * gap + terms[2 * index + side];
  return sum;
}

function normalize(float64: Float64Array, from: number, out: number): boolean {
  const square = (index: number) => float64[from + index] * float64[from + index];
  const length = Math.sqrt(square(0) + square(2) + (square(1) + square(3)));
  if (length === 0) return false;
  for (let index = 0; index < 4; index++) float64[out + index] = float64[from + index] / length;
  return true;
}

function sampleTimeline(memory: KernelMemory, clip: number, timeline: number, time: number, out: number): void {
  const { float32, float64, uint32 } = memory;
  const field = (offset: number) => uint32[(timeline + offset) >>> 2];
  const times = (clip + field(layout.TIMELINE_TIMES)) >>> 2;
  const key = findKey(float32, times, field(layout.TIMELINE_KEY_COUNT), Math.fround(time));
  const interpolation = field(layout.TIMELINE_INTERPOLATION);
  const isCubic = interpolation === layout.CUBIC;
  const start = float32[times + key];
  const isBetween = interpolation !== layout.STEP && key + 1 < field(layout.TIMELINE_KEY_COUNT) && time > start;
  const span = float32[times + key + 1] - start;
  const t = (time - start) / span;
  const s = 1 - t;

  const stride = field(layout.TIMELINE_ROW_BYTES) / 8;
  const header = clip + field(layout.TIMELINE_ROWS) + (isCubic ? key * 3 + 1 : key) * stride * 8;
  const row = (header + layout.ROW_HEADER_BYTES) >>> 3;
  const placeOf = (track: number) => (out + uint32[((clip + field(layout.TIMELINE_PLACES)) >>> 2) + track]) >>> 3;
  const pairs = isCubic ? 0 : field(layout.TIMELINE_ROTATIONS);
  const termCount = uint32[(header + layout.ROW_TERMS) >>> 2];
  if (isBetween) writeTerms(t, termCount);
  for (let track = 0; track < 2 * pairs; track++) {
    const first = row + ((track >> 1) * layout.PAIR_BYTES) / 8 + (track & 1);
    const gap = float64[first + layout.PAIR_GAP / 8];
    const from = sumTerms(0, termCount, Math.abs(gap));
    const to = sumTerms(1, termCount, Math.abs(gap)) * (1 / gap < 0 ? -1 : 1);
    for (let index = 0, at = first; index < 4; index++, at += 2) {
      float64[placeOf(track) + index] = isBetween ? float64[at] * from + float64[at + stride] * to : float64[at];
    }
  }
  for (let track = 0; track < 2 * field(layout.TIMELINE_NUMBER_PAIRS); track++) {
    const at = row + (pairs * layout.PAIR_BYTES) / 8 + track;
    let value = float64[at];
    if (isBetween && isCubic) {
      const end = float64[at + 3 * stride] * (t * t * (1 + 2 * s)) - float64[at + 2 * stride] * (t * t * s * span);
      value = value * (s * s * (1 + 2 * t)) + float64[at + stride] * (s * s * t * span) + end;
    } else if (isBetween) {
      value += (float64[at + stride] - value) * t;
    }
    float64[placeOf(2 * pairs + track)] = value;
  }
  for (let track = 0; isCubic && track < 4 * field(layout.TIMELINE_ROTATIONS); track += 4) {
    const rotation = placeOf(track);
    if (!normalize(float64, rotation, rotation) && !normalize(float64, row + track, rotation))
      float64[rotation + 3] = 1;
  }
}

export function sampleClip(
  memory: KernelMemory,
  clip: number,
  mixer: number,
  rest: number,
  poseBytes: number,
  out: number,
): void {
  const time = memory.float64[(mixer + layout.MIXER_TIME) >>> 3];
  const stills = memory.uint32[(clip + layout.CLIP_STILLS) >>> 2];
  const start = stills ? clip + stills : rest;
  memory.uint8.copyWithin(out, start, start + poseBytes);
  for (let index = 0; index < memory.uint32[(clip + layout.CLIP_TIMELINE_COUNT) >>> 2]; index++) {
    sampleTimeline(memory, clip, clip + layout.CLIP_TIMELINES + index * layout.TIMELINE_BYTES, time, out);
  }
}

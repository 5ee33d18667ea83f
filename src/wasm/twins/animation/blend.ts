// The twin of kernels/animation/blend.ts and add.ts, which have the laws. It gives the same bits by the plain way, with
// a total for every property.
import * as layout from '../../layouts/poses.js';
import type { KernelMemory } from '../../memory.js';
import { multiplyQuaternions, slerpToward } from './rotations.js';

interface Property {
  readonly index: number;
  /** In bytes. */
  readonly place: number;
  readonly size: number;
  /** The mixer's weight, times its node's share. */
  readonly weight: number;
}

const coverageBytes = ({ uint32 }: KernelMemory, mixer: number) => uint32[(mixer + layout.MIXER_COVERAGE_BYTES) >>> 2];

const setsAt = (coverage: number, index: number) =>
  (coverage + (index >> 5) * layout.COVERAGE_BYTES + layout.COVERAGE_SETS) >>> 2;

const totalAt = (memory: KernelMemory, mixer: number, mix: number, index: number) =>
  ((mix + layout.MIX_COVERAGE + coverageBytes(memory, mixer)) >>> 3) + index;

function each(
  memory: KernelMemory,
  mixer: number,
  coverage: number,
  mask: number,
  visit: (property: Property) => void,
): void {
  const { float64, uint32 } = memory;
  const shares = mask + uint32[(mixer + layout.MIXER_KIND_BYTES) >>> 2];
  for (let index = 0; index < (coverageBytes(memory, mixer) / layout.COVERAGE_BYTES) * 32; index++) {
    if (!(uint32[setsAt(coverage, index)] & (1 << index))) continue;
    const record = uint32[(mixer + layout.MIXER_PROPERTIES) >>> 2] + index * layout.PROPERTY_BYTES;
    const share = mask ? float64[(shares >>> 3) + uint32[(record + layout.PROPERTY_NODE) >>> 2]] : 1;
    const weight = float64[(mixer + layout.MIXER_WEIGHT) >>> 3] * share;
    const [place, size] = [
      uint32[(record + layout.PROPERTY_PLACE) >>> 2],
      uint32[(record + layout.PROPERTY_SIZE) >>> 2],
    ];
    if (!mask || weight > 0) visit({ index, place, size, weight });
  }
}

function areSame({ float64 }: KernelMemory, a: number, b: number, { place, size }: Property): boolean {
  for (let at = place >>> 3; at < (place >>> 3) + size; at++) {
    if (!Object.is(float64[(a >>> 3) + at], float64[(b >>> 3) + at])) return false;
  }
  return true;
}

function move(memory: KernelMemory, pose: number, target: number, property: Property, t: number): void {
  const { float64 } = memory;
  const { place, size } = property;
  const [a, b] = [(pose + place) >>> 3, (target + place) >>> 3];
  if (size === 4 && areSame(memory, pose, target, property)) return;
  if (t >= 1) float64.copyWithin(a, b, b + size);
  else if (size === 4) slerpToward(float64, a, b, t);
  else for (let index = 0; index < size; index++) float64[a + index] += (float64[b + index] - float64[a + index]) * t;
}

export function beginMean(memory: KernelMemory, mixer: number, mix: number, coverage: number): void {
  memory.uint8.copyWithin(mix + layout.MIX_COVERAGE, coverage, coverage + coverageBytes(memory, mixer));
  each(memory, mixer, coverage, 0, ({ index, weight }) => {
    memory.float64[totalAt(memory, mixer, mix, index)] = weight;
  });
}

export function addToMean(
  memory: KernelMemory,
  mixer: number,
  mix: number,
  pose: number,
  values: number,
  coverage: number,
  mask: number,
): void {
  const { float64, uint32 } = memory;
  each(memory, mixer, coverage, mask, (property) => {
    const { index, weight } = property;
    const [total, sets] = [totalAt(memory, mixer, mix, index), setsAt(mix + layout.MIX_COVERAGE, index)];
    float64[total] = uint32[sets] & (1 << index) ? float64[total] + weight : weight;
    uint32[sets] |= 1 << index;
    move(memory, pose, values, property, weight / float64[total]);
  });
}

export function endMean(memory: KernelMemory, mixer: number, mix: number, pose: number, beneath: number): void {
  each(memory, mixer, mix + layout.MIX_COVERAGE, 0, (property) => {
    const shortfall = 1 - memory.float64[totalAt(memory, mixer, mix, property.index)];
    if (shortfall > 1e-15) move(memory, pose, beneath, property, shortfall);
  });
}

export function overlay(
  memory: KernelMemory,
  mixer: number,
  pose: number,
  values: number,
  coverage: number,
  mask: number,
): void {
  each(memory, mixer, coverage, mask, (property) => move(memory, pose, values, property, property.weight));
}

export function cover(memory: KernelMemory, mixer: number, mix: number, coverage: number, mask: number): void {
  each(memory, mixer, coverage, mask, ({ index }) => {
    memory.uint32[setsAt(mix + layout.MIX_COVERAGE, index)] |= 1 << index;
  });
}

export function addChange(
  memory: KernelMemory,
  mixer: number,
  pose: number,
  start: number,
  end: number,
  coverage: number,
  mask: number,
): void {
  const { float64 } = memory;
  each(memory, mixer, coverage, mask, (property) => {
    const { place, size, weight } = property;
    if (areSame(memory, start, end, property)) return;
    const [value, from, to] = [(pose + place) >>> 3, (start + place) >>> 3, (end + place) >>> 3];
    if (size !== 4) {
      for (let at = 0; at < size; at++) float64[value + at] += (float64[to + at] - float64[from + at]) * weight;
      return;
    }
    multiplyQuaternions(float64, from, -1, to, to);
    if (weight % 1 > 0) {
      float64.fill(0, from, from + 3)[from + 3] = 1;
      slerpToward(float64, from, to, weight % 1);
      multiplyQuaternions(float64, value, 1, from, value);
    }
    for (let times = Math.floor(weight); times > 0; times >>= 1) {
      if (times & 1) multiplyQuaternions(float64, value, 1, to, value);
      multiplyQuaternions(float64, to, 1, to, to);
    }
  });
}

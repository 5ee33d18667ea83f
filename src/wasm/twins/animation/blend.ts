// The twin of kernels/animation/blend.ts, which has the laws. Both round alike, so they give the same bits.
import * as layout from '../../layouts/poses.js';
import type { KernelMemory } from '../../memory.js';
import { multiplyQuaternions, slerpToward } from './rotations.js';

type Visit = (place: number, size: number, property: number) => void;

const endOf = ({ uint32 }: KernelMemory, list: number) =>
  list + layout.LIST_PROPERTIES + uint32[list >>> 2] * layout.PROPERTY_BYTES;

const weightOf = ({ float64 }: KernelMemory, layer: number) => float64[(layer + layout.LAYER_WEIGHT) >>> 3];

function each(memory: KernelMemory, list: number, visit: Visit): void {
  const { uint32 } = memory;
  for (let at = list + layout.LIST_PROPERTIES; at < endOf(memory, list); at += layout.PROPERTY_BYTES) {
    visit(uint32[(at + layout.PROPERTY_PLACE) >>> 2], uint32[(at + layout.PROPERTY_SIZE) >>> 2], at);
  }
}

function append(memory: KernelMemory, list: number, property: number): void {
  memory.uint8.copyWithin(endOf(memory, list), property, property + layout.PROPERTY_BYTES);
  memory.uint32[list >>> 2]++;
}

function shareOf({ float64, uint32 }: KernelMemory, property: number, weight: number, shares: number): number {
  return shares ? weight * float64[(shares >>> 3) + uint32[(property + layout.PROPERTY_NODE) >>> 2]] : weight;
}

function areSame({ float64 }: KernelMemory, a: number, b: number, size: number): boolean {
  for (let index = 0; index < size; index++) {
    if (!Object.is(float64[(a >>> 3) + index], float64[(b >>> 3) + index])) return false;
  }
  return true;
}

function move(memory: KernelMemory, value: number, target: number, size: number, t: number): void {
  const { float64 } = memory;
  const [a, b] = [value >>> 3, target >>> 3];
  if (areSame(memory, value, target, size)) return;
  if (t >= 1) float64.copyWithin(a, b, b + size);
  else if (size === 4) slerpToward(float64, a, b, t);
  else for (let index = 0; index < size; index++) float64[a + index] += (float64[b + index] - float64[a + index]) * t;
}

export function beginMean(
  memory: KernelMemory,
  list: number,
  layer: number,
  poseBytes: number,
  totals: number,
  seen: number,
): void {
  memory.uint8.fill(0, totals, totals + poseBytes).copyWithin(seen, list, endOf(memory, list));
  each(memory, list, (place) => {
    memory.float64[(totals + place) >>> 3] = weightOf(memory, layer);
  });
}

export function addToMean(
  memory: KernelMemory,
  pose: number,
  values: number,
  list: number,
  layer: number,
  shares: number,
  totals: number,
  seen: number,
): void {
  each(memory, list, (place, size, property) => {
    const weight = shareOf(memory, property, weightOf(memory, layer), shares);
    if (weight === 0) return;
    const total = (totals + place) >>> 3;
    if (memory.float64[total] === 0) append(memory, seen, property);
    memory.float64[total] += weight;
    move(memory, pose + place, values + place, size, weight / memory.float64[total]);
  });
}

export function endMean(memory: KernelMemory, pose: number, beneath: number, totals: number, seen: number): void {
  each(memory, seen, (place, size) => {
    const shortfall = 1 - memory.float64[(totals + place) >>> 3];
    if (shortfall > 1e-15) move(memory, pose + place, beneath + place, size, shortfall);
  });
}

export function overlay(
  memory: KernelMemory,
  pose: number,
  values: number,
  list: number,
  layer: number,
  shares: number,
): void {
  each(memory, list, (place, size, property) => {
    const share = shareOf(memory, property, weightOf(memory, layer), shares);
    if (share > 0) move(memory, pose + place, values + place, size, share);
  });
}

export function addChange(
  memory: KernelMemory,
  pose: number,
  start: number,
  end: number,
  list: number,
  layer: number,
  shares: number,
): void {
  const { float64 } = memory;
  const turn = (layer + layout.LAYER_TERMS) >>> 3;
  const part = turn + 4;
  each(memory, list, (place, size, property) => {
    const share = shareOf(memory, property, weightOf(memory, layer), shares);
    if (share === 0 || areSame(memory, start + place, end + place, size)) return;
    const [value, from, to] = [(pose + place) >>> 3, (start + place) >>> 3, (end + place) >>> 3];
    if (size !== 4) {
      for (let at = 0; at < size; at++) float64[value + at] += (float64[to + at] - float64[from + at]) * share;
      return;
    }
    multiplyQuaternions(float64, from, -1, to, turn);
    if (share % 1 > 0) {
      float64.fill(0, part, part + 3)[part + 3] = 1;
      slerpToward(float64, part, turn, share % 1);
      multiplyQuaternions(float64, value, 1, part, value);
    }
    for (let times = Math.floor(share); times > 0; times >>= 1) {
      if (times & 1) multiplyQuaternions(float64, value, 1, turn, value);
      multiplyQuaternions(float64, turn, 1, turn, turn);
    }
  });
}

export function noteProperties(memory: KernelMemory, list: number, shares: number, totals: number, seen: number): void {
  each(memory, list, (place, _, property) => {
    if (memory.float64[(totals + place) >>> 3] !== 0 || shareOf(memory, property, 1, shares) === 0) return;
    memory.float64[(totals + place) >>> 3] = 1;
    append(memory, seen, property);
  });
}

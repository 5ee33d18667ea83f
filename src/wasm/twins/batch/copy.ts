import type { KernelMemory } from '../../memory.js';

/** Copies `count` rows of `bytes`, an even number, between arrays that do not overlap. Strides are in bytes. */
export function copyRows(
  { uint16 }: KernelMemory,
  from: number,
  fromStride: number,
  to: number,
  toStride: number,
  bytes: number,
  count: number,
): void {
  for (let row = 0; row < count; row++, from += fromStride, to += toStride) {
    for (let at = 0; at < bytes; at += 2) uint16[(to + at) >>> 1] = uint16[(from + at) >>> 1];
  }
}

/**
 * Packs together `count` chosen rows, of `bytes` each. `indices` are unsigned, of `width` 2 or 4 bytes. Gives the place
 * of the first that is not below `rowCount`, or −1.
 */
export function gather(
  memory: KernelMemory,
  rows: number,
  rowCount: number,
  bytes: number,
  indices: number,
  width: number,
  out: number,
  count: number,
): number {
  for (let place = 0; place < count; place++) {
    const index = (width === 4 ? memory.uint32 : memory.uint16)[indices / width + place];
    if (index >= rowCount) return place;
    copyRows(memory, rows + index * bytes, 0, out + place * bytes, 0, bytes, 1);
  }
  return -1;
}

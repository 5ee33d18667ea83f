import type { KernelMemory } from '../../memory.js';
import { composeMatrices } from './compose.js';
import { multiplyMatrices } from './multiply.js';

/**
 * Resolves `count` nodes from the node `first` on. `parents` and `locals` point at that node, and `worlds` at node 0.
 * Gives the first node whose parent is neither −1 nor before it, or −1 if there is none.
 */
export function worldMatrices(
  memory: KernelMemory,
  parents: number,
  locals: number,
  worlds: number,
  first: number,
  count: number,
): number {
  for (let index = 0; index < count; index++) {
    const node = first + index;
    const parent = memory.int32[(parents >>> 2) + index];
    const local = locals + 64 * index;
    if (parent < -1 || parent >= node) return node;
    if (parent === -1) memory.uint8.copyWithin(worlds + 64 * node, local, local + 64);
    else multiplyMatrices(memory, worlds + 64 * parent, 0, local, 0, worlds + 64 * node, 1);
  }
  return -1;
}

/** As `worldMatrices`, for locals given as `composeMatrices` takes them. The kernel may write 2368 bytes at `scratch`. */
export function composeWorlds(
  memory: KernelMemory,
  parents: number,
  translations: number,
  rotations: number,
  scales: number,
  worlds: number,
  first: number,
  count: number,
  _scratch: number,
): number {
  composeMatrices(memory, translations, rotations, scales, worlds + 64 * first, count);
  return worldMatrices(memory, parents, worlds + 64 * first, worlds, first, count);
}

/**
 * Writes to `out` the parents of `count` nodes from `first` on, as if those nodes began at `base`. A parent before them
 * is added to the list at `earlier`, and numbered by its place there. Gives the length of that list, or `~row` for the
 * first row whose parent is neither −1 nor before it.
 */
export function renumberParents(
  { int32 }: KernelMemory,
  parents: number,
  first: number,
  count: number,
  base: number,
  out: number,
  earlier: number,
): number {
  let listed = 0;
  let latest = -1;
  for (let row = 0; row < count; row++) {
    let parent = int32[(parents >>> 2) + row];
    if (parent < -1 || parent >= first + row) return ~row;
    if (parent >= first) {
      parent += base - first;
    } else if (parent >= 0) {
      // Siblings tend to come together.
      if (parent !== latest) int32[(earlier >>> 2) + listed++] = parent;
      latest = parent;
      parent = listed - 1;
    }
    int32[(out >>> 2) + row] = parent;
  }
  return listed;
}

import { NODE_CHILDREN } from '../../layouts/tree';

// An entry is a child in its low half, and in its high half a single that is not negative: how near the child may be.
// Entries therefore compare as integers.
export const ENTRY_BYTES = 8;

/** Pushes the children of `node` that `mask` names, the nearest on top, and gives the new top. */
export function pushChildren(top: usize, node: usize, mask: i32, nearness: v128, spare: usize): usize {
  v128.store(spare, nearness);
  const bottom = top;
  for (; mask !== 0; mask &= mask - 1, top += ENTRY_BYTES) {
    const lane = ctz(mask) << 2;
    const entry = (u64(load<u32>(spare + lane)) << 32) | u64(load<u32>(node + lane, NODE_CHILDREN));
    let at = top;
    for (; at > bottom && load<u64>(at - ENTRY_BYTES) < entry; at -= ENTRY_BYTES) {
      store<u64>(at, load<u64>(at - ENTRY_BYTES));
    }
    store<u64>(at, entry);
  }
  return top;
}

/** `pushChildren` with no branch, for a search that will visit them all. It may write four entries. */
export function pushInAnyOrder(top: usize, node: usize, mask: i32): usize {
  store<u64>(top, load<u32>(node, NODE_CHILDREN));
  top += (mask & 1) * ENTRY_BYTES;
  store<u64>(top, load<u32>(node, NODE_CHILDREN + 4));
  top += ((mask >> 1) & 1) * ENTRY_BYTES;
  store<u64>(top, load<u32>(node, NODE_CHILDREN + 8));
  top += ((mask >> 2) & 1) * ENTRY_BYTES;
  store<u64>(top, load<u32>(node, NODE_CHILDREN + 12));
  return top + (mask >> 3) * ENTRY_BYTES;
}

/** `pushChildren` and a pop, for the common case of two lanes: writes the farther at `top`, and gives the nearer. */
export function pushFarther(top: usize, node: usize, one: i32, two: i32, nearness: v128, spare: usize): u32 {
  v128.store(spare, nearness);
  const swapped = load<u32>(spare + two * 4) < load<u32>(spare + one * 4);
  const farther = select(one, two, swapped) * 4;
  store<u32>(top, load<u32>(node + farther, NODE_CHILDREN));
  store<u32>(top, load<u32>(spare + farther), 4);
  return load<u32>(node + select(two, one, swapped) * 4, NODE_CHILDREN);
}

import { NODE_CHILDREN } from '../../twins/mesh/tree-layout';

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

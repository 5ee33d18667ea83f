/** Copies an even number of bytes. The commonest sizes have no loop. */
function copyRow(from: usize, to: usize, bytes: u32): void {
  if (bytes === 12) {
    store<u64>(to, load<u64>(from));
    store<u32>(to, load<u32>(from, 8), 8);
  } else if (bytes === 64) {
    v128.store(to, v128.load(from));
    v128.store(to, v128.load(from, 16), 16);
    v128.store(to, v128.load(from, 32), 32);
    v128.store(to, v128.load(from, 48), 48);
  } else {
    let at: u32 = 0;
    for (; at + 16 <= bytes; at += 16) v128.store(to + at, v128.load(from + at));
    for (; at + 4 <= bytes; at += 4) store<u32>(to + at, load<u32>(from + at));
    if (at < bytes) store<u16>(to + at, load<u16>(from + at));
  }
}

export function copyRows(from: usize, fromStride: u32, to: usize, toStride: u32, bytes: u32, count: u32): void {
  for (; count > 0; count--, from += fromStride, to += toStride) inline.always(copyRow(from, to, bytes));
}

export function gather(
  rows: usize,
  rowCount: u32,
  bytes: u32,
  indices: usize,
  width: u32,
  out: usize,
  count: u32,
): i32 {
  for (let place: u32 = 0; place < count; place++, indices += width, out += bytes) {
    const index = width === 4 ? load<u32>(indices) : u32(load<u16>(indices));
    if (index >= rowCount) return place;
    inline.always(copyRow(rows + index * bytes, out, bytes));
  }
  return -1;
}

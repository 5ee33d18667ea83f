// Puts rows of numbers wherever a user might keep them, with a guard in every number round and between them.
import fc from 'fast-check';

const TYPES = {
  float32: Float32Array,
  float64: Float64Array,
  uint16: Uint16Array,
  int32: Int32Array,
  uint32: Uint32Array,
};
const GUARD = 12345;

export const placements = fc.record({
  home: fc.constantFrom(null, 0, 0, 1),
  before: fc.integer({ min: 0, max: 7 }),
  strided: fc.option(fc.record({ offset: fc.integer({ min: 0, max: 3 }), gap: fc.integer({ min: 0, max: 5 }) }), {
    freq: 2,
  }),
});

export const packedIn = (home) => ({ home, before: 0, strided: null });

/** Draws `count` rows of a field, rounded as its type of array rounds them. */
export function drawRows({ draw, type }, count, random) {
  const cell = new TYPES[type](1);
  const round = (number) => {
    cell[0] = number;
    return cell[0];
  };
  return Array.from({ length: count }, (_, index) => draw(random, index).map(round));
}

/** `rows` as a batch takes them, in `arenas[home]` or else in no arena. `read()` throws if a guard has changed. */
export function place({ type, size, strides }, rows, { home, before, strided }, arenas) {
  const { offset, gap } = (strides && strided) || { offset: 0, gap: 0 };
  const stride = size + gap;
  const length = offset + rows.length * stride;
  const whole = home === null ? new TYPES[type](before + length + 20) : arenas[home][type](before + length + 20);
  const array = whole.fill(GUARD).subarray(before, before + length);
  rows.forEach((row, index) => {
    for (let cell = 0; cell < row.length; cell++) array[offset + index * stride + cell] = row[cell];
  });
  return {
    argument: strides && strided ? { array, offset, stride } : array,
    read() {
      for (let at = 0; at < whole.length; at++) {
        const inside = at - before - offset;
        const isData = inside >= 0 && at < before + length && inside % stride < size;
        if (!isData && whole[at] !== GUARD) throw new Error(`Number ${inside} is outside the rows, and was written.`);
      }
      return rows.map((_, index) => {
        const row = new Array(size);
        for (let cell = 0; cell < size; cell++) row[cell] = array[offset + index * stride + cell];
        return row;
      });
    },
  };
}

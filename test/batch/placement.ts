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
export const drawRows = ({ draw, type }, count, random) =>
  Array.from({ length: count }, (_, index) => Array.from(new TYPES[type](draw(random, index))));

/** `rows` as a batch takes them, in `arenas[home]` or else in no arena. `read()` throws if a guard has changed. */
export function place({ type, size, strides }, rows, { home, before, strided }, arenas) {
  const { offset, gap } = (strides && strided) || { offset: 0, gap: 0 };
  const stride = size + gap;
  const length = offset + rows.length * stride;
  const whole = home === null ? new TYPES[type](before + length + 20) : arenas[home][type](before + length + 20);
  const array = whole.fill(GUARD).subarray(before, before + length);
  for (const [index, row] of rows.entries()) array.set(row, offset + index * stride);
  return {
    argument: strides && strided ? { array, offset, stride } : array,
    read() {
      for (let at = 0; at < whole.length; at++) {
        const inside = at - before - offset;
        const isData = inside >= 0 && at < before + length && inside % stride < size;
        if (!isData && whole[at] !== GUARD) throw new Error(`Number ${inside} is outside the rows, and was written.`);
      }
      return rows.map((_, index) =>
        Array.from(array.subarray(offset + index * stride, offset + index * stride + size)),
      );
    },
  };
}

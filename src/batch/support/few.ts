/** Up to this many rows, planning a call costs more than copying its arrays, and more than the work. */
const MOST_ROWS = 64;

/**
 * Whether `value` is a packed `Float32Array` of just a few whole rows. The functions whose rows are cheapest copy such
 * an array straight to the private memory, and run the same kernel on it there.
 */
export function isFew(value: unknown, size: number): value is Float32Array {
  return (
    value instanceof Float32Array && value.length > 0 && value.length <= MOST_ROWS * size && value.length % size === 0
  );
}

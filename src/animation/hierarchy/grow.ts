/** `array` if it has room for `length` numbers, or else a longer copy. */
export function withRoom<Numbers extends Uint8Array | Int32Array | Float64Array>(
  array: Numbers,
  length: number,
): Numbers {
  if (length <= array.length) return array;
  const grown = new (array.constructor as new (length: number) => Numbers)(2 * length);
  grown.set(array);
  return grown;
}

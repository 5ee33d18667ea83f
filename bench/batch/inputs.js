// The same seeded inputs for every contender, packed as floats.
import { mat4, quat } from 'trihedron';
import { seededRandom } from '../harness.js';

const random = seededRandom();

export const between = (low, high) => low + (high - low) * random();
export const triple = (low, high) => [between(low, high), between(low, high), between(low, high)];
export const rotation = () => quat.normalize([...triple(-1, 1), between(-1, 1)]);

/** An affine matrix with an uneven scale. */
export function transform(reach = 10) {
  return mat4.compose({ translation: triple(-reach, reach), rotation: rotation(), scale: triple(0.5, 1.5) });
}

/** `count` values of `size` numbers, each from `make(index)`. */
export function pack(count, size, make) {
  const packed = new Float32Array(count * size);
  for (let index = 0; index < count; index++) packed.set(make(index), index * size);
  return packed;
}

/** The values of a packed array as a list, each made by `convert` from a plain array of its numbers. */
export function unpack(packed, size, convert) {
  return Array.from({ length: packed.length / size }, (_, index) =>
    convert([...packed.subarray(index * size, (index + 1) * size)]),
  );
}

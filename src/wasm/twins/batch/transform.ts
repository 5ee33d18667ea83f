import * as mat4 from '../../../math/mat4/index.js';
import * as vec3 from '../../../math/vec3/index.js';
import type { Mat4, Vec3 } from '../../../types/index.js';
import { DIRECTIONS, NORMALS, POINTS } from '../../layouts/batch.js';
import type { KernelMemory } from '../../memory.js';
import { numbersOf } from './numbers.js';

const m: Mat4 = /* @__PURE__ */ mat4.identity();
const v: Vec3 = /* @__PURE__ */ vec3.create(0, 0, 0);

/**
 * Transforms `count` triples of one `kind` (`POINTS`, `DIRECTIONS` or `NORMALS`) in doubles, by the 16 doubles at
 * `matrix`. A width is the bytes of each number, 4 or 8.
 */
export function transformDoubles(
  memory: KernelMemory,
  kind: number,
  matrix: number,
  from: number,
  width: number,
  out: number,
  outWidth: number,
  count: number,
): void {
  const source = numbersOf(memory, width);
  const target = numbersOf(memory, outWidth);
  mat4.load(memory.float64, matrix >>> 3, m);
  for (let index = 0; index < 3 * count; index += 3) {
    vec3.load(source, from / width + index, v);
    if (kind === POINTS) mat4.transformPoint(m, v, v);
    else if (kind === DIRECTIONS) mat4.transformDirection(m, v, v);
    else mat4.transformNormal(m, v, v);
    vec3.store(v, target, out / outWidth + index);
  }
}

/** Transforms `count` float triples by the 16 doubles at `matrix`, and divides by w. */
export function transformPoints(
  memory: KernelMemory,
  matrix: number,
  points: number,
  out: number,
  count: number,
): void {
  transformDoubles(memory, POINTS, matrix, points, 4, out, 4, count);
}

/** As `transformPoints`, by the upper 3 by 3 alone. */
export function transformDirections(
  memory: KernelMemory,
  matrix: number,
  from: number,
  out: number,
  count: number,
): void {
  transformDoubles(memory, DIRECTIONS, matrix, from, 4, out, 4, count);
}

/** As `transformPoints`, by the inverse transpose of the upper 3 by 3, to unit length. */
export function transformNormals(memory: KernelMemory, matrix: number, from: number, out: number, count: number): void {
  transformDoubles(memory, NORMALS, matrix, from, 4, out, 4, count);
}

/** As `transformDirections`, to unit length, for four floats each: the last is negated under a mirror. */
export function transformTangents(
  memory: KernelMemory,
  matrix: number,
  from: number,
  out: number,
  count: number,
): void {
  mat4.load(memory.float64, matrix >>> 3, m);
  for (let index = 0; index < 4 * count; index += 4) {
    turnTangent(m, memory.float32, (from >>> 2) + index, (out >>> 2) + index);
  }
}

/** Carries the tangent at the element `from` to the element `out`. */
export function turnTangent(matrix: Mat4, numbers: Float32Array, from: number, out: number): void {
  mat4.transformDirection(matrix, vec3.load(numbers, from, v), v);
  vec3.store(vec3.normalize(v, v), numbers, out);
  numbers[out + 3] = mat4.mirrors(matrix) ? -numbers[from + 3] : numbers[from + 3];
}

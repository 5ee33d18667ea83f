// Carries a ray into the record that the kernels read, and a hit out of it.
import { rangeError } from '../errors/index.js';
import type { RayLike } from '../types/index.js';
import {
  HIT_NORMAL,
  HIT_POINT,
  HIT_TRIANGLE,
  HIT_WEIGHTS,
  NO_TRIANGLE,
  RAY_DIRECTION,
  RAY_FACES,
  RAY_FAR,
  RAY_LENGTH,
  RAY_NEAR,
  RAY_ORIGIN,
} from '../wasm/layouts/ray.js';
import type { KernelMemory } from '../wasm/memory.js';
import type { Hit, RaycastOptions } from './hit-types.js';

/** Checks the options, writes them to the record and clears its hit. */
export function writeRaycastOptions(
  caller: string,
  { float64, int32 }: KernelMemory,
  record: number,
  options: RaycastOptions | undefined,
): void {
  const near = options?.near ?? 0;
  const far = options?.far ?? Infinity;
  if (typeof near !== 'number' || !(near >= 0 && near < Infinity)) {
    throw rangeError('out-of-range', caller, `near is ${near}, but must be a finite number, 0 or more.`, {
      argument: 'near',
      value: near,
    });
  }
  if (typeof far !== 'number' || !(far >= near)) {
    const reason = `far is ${far}, but must be a number no less than near, which is ${near}.`;
    throw rangeError('out-of-range', caller, reason, { argument: 'far', value: far });
  }
  float64[(record + RAY_NEAR) >>> 3] = near;
  float64[(record + RAY_FAR) >>> 3] = far;
  float64[(record + RAY_FACES) >>> 3] = readFaces(caller, options?.faces ?? 'both');
  int32[(record + HIT_TRIANGLE) >>> 2] = NO_TRIANGLE;
}

/** The option as `RAY_FACES` holds it. */
export function readFaces(caller: string, faces: RaycastOptions['faces']): number {
  if (faces === 'both') return 0;
  if (faces === 'front' || faces === 'back') return faces === 'front' ? 1 : -1;
  throw rangeError('unknown-name', caller, `faces is '${faces}', but must be 'both', 'front' or 'back'.`, {
    argument: 'faces',
    name: faces,
    known: ['both', 'front', 'back'],
  });
}

/** Checks a ray and writes it to the record. Gives false if its direction is zero: such a ray hits nothing. */
export function writeRay(caller: string, { float64 }: KernelMemory, record: number, ray: RayLike): boolean {
  const origin: ArrayLike<number> = ray?.origin;
  const direction: ArrayLike<number> = ray?.direction;
  if (!isFiniteVector(origin)) throw notFiniteVector(caller, "the ray's origin", origin);
  if (!isFiniteVector(direction)) throw notFiniteVector(caller, "the ray's direction", direction);
  let x = direction[0];
  let y = direction[1];
  let z = direction[2];
  const squared = x * x + y * y + z * z;
  // The triangle test multiplies several of these together. Dividing rounds them, so it is done only where needed.
  if (!(squared > 1e-20 && squared < 1e20)) {
    const longest = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
    if (longest === 0) return false;
    x /= longest;
    y /= longest;
    z /= longest;
  }
  const at = record >>> 3;
  float64[at + RAY_ORIGIN / 8] = origin[0];
  float64[at + RAY_ORIGIN / 8 + 1] = origin[1];
  float64[at + RAY_ORIGIN / 8 + 2] = origin[2];
  float64[at + RAY_DIRECTION / 8] = x;
  float64[at + RAY_DIRECTION / 8 + 1] = y;
  float64[at + RAY_DIRECTION / 8 + 2] = z;
  float64[at + RAY_LENGTH / 8] = Math.sqrt(x * x + y * y + z * z);
  return true;
}

/** Checks a point and writes it to the record, as a ray with no direction. */
export function writePoint(caller: string, { float64 }: KernelMemory, record: number, point: ArrayLike<number>): void {
  if (!isFiniteVector(point)) throw notFiniteVector(caller, 'the point', point);
  for (let axis = 0; axis < 3; axis++) {
    float64[((record + RAY_ORIGIN) >>> 3) + axis] = point[axis];
    float64[((record + RAY_DIRECTION) >>> 3) + axis] = 0;
  }
}

/** The record's hit, or `null`, in the space of the triangle that was hit. */
export function readHit({ float64, int32 }: KernelMemory, record: number, out?: Hit): Hit | null {
  const triangle = int32[(record + HIT_TRIANGLE) >>> 2];
  if (triangle === NO_TRIANGLE) return null;
  return readPlace(float64, record, record + HIT_POINT, record + RAY_FAR, triangle, out);
}

/** A hit whose point, normal and weights begin at the pointer `place`, in a record's order. `distanceAt` is one too. */
export function readPlace(
  float64: Float64Array,
  record: number,
  place: number,
  distanceAt: number,
  triangle: number,
  out?: Hit,
): Hit {
  const at = record >>> 3;
  const point = place >>> 3;
  const normal = point + (HIT_NORMAL - HIT_POINT) / 8;
  const weights = point + (HIT_WEIGHTS - HIT_POINT) / 8;
  let x = float64[normal];
  let y = float64[normal + 1];
  let z = float64[normal + 2];
  // A triangle with no area has no normal, and is given the one that faces the ray.
  if (x * x + y * y + z * z === 0) {
    x = -float64[at + RAY_DIRECTION / 8];
    y = -float64[at + RAY_DIRECTION / 8 + 1];
    z = -float64[at + RAY_DIRECTION / 8 + 2];
  }
  const length = Math.sqrt(x * x + y * y + z * z) || 1;
  // Adding zero turns −0 into 0.
  x = x / length + 0;
  y = y / length + 0;
  z = z / length + 0;
  const distance = float64[distanceAt >>> 3];
  if (!out) {
    return {
      distance,
      point: [float64[point], float64[point + 1], float64[point + 2]],
      normal: [x, y, z],
      triangle,
      barycentric: [float64[weights], float64[weights + 1], float64[weights + 2]],
    };
  }
  out.distance = distance;
  out.triangle = triangle;
  out.normal[0] = x;
  out.normal[1] = y;
  out.normal[2] = z;
  for (let axis = 0; axis < 3; axis++) {
    out.point[axis] = float64[point + axis];
    out.barycentric[axis] = float64[weights + axis];
  }
  return out;
}

export function isFiniteVector(vector: ArrayLike<number> | undefined): boolean {
  return vector != null && Number.isFinite(vector[0]) && Number.isFinite(vector[1]) && Number.isFinite(vector[2]);
}

export function notFiniteVector(caller: string, name: string, vector: ArrayLike<number> | undefined): RangeError {
  const isArray = typeof vector?.length === 'number';
  const given = isArray ? `[${Array.from(vector).join(', ')}]` : 'not an array';
  const code = !isArray ? 'wrong-type' : vector.length < 3 ? 'wrong-length' : 'not-finite';
  const reason = `${name} is ${given}, but must be three finite numbers in an array.`;
  return rangeError(code, caller, reason, { argument: name, value: vector });
}

import type { Float32Result, Float64Result } from '../types/buffers.js';
import type { Mat4Like } from '../types/index.js';
import { DIRECTIONS, NORMALS, POINTS } from '../wasm/twins/batch/layout.js';
import type { VertexArray } from './array-types.js';
import { call } from './support/call.js';
import { checkLength, createArray, FLOAT32, FLOAT64, STRIDED } from './support/kinds.js';
import { deliver, pointerTo, stage } from './support/staging.js';

type Vertices = VertexArray<Float32Array | Float64Array>;

const VERTICES = FLOAT32 | FLOAT64 | STRIDED;

/** Checks the arguments of the three transforms, and gives `out`, or a new array for it. */
export function checkTransform(
  caller: string,
  name: string,
  m: Mat4Like,
  vertices: Vertices,
  out?: Vertices,
): Vertices {
  checkLength(caller, 'm', m, 16, 'a matrix of 16 numbers');
  call.begin(caller);
  const source = call.input(name, vertices, 3, VERTICES);
  const result = out === undefined ? (createArray(source.kind, 3 * source.count) as Vertices) : out;
  call.output('out', result, 3, VERTICES, source);
  return result;
}

function run(kind: number, m: Mat4Like): void {
  const source = call.operands[0];
  const target = call.operands[1];
  const { count } = source;
  const space = call.plan(count);
  const { kernels, constants: matrix } = space;
  const { float64 } = space.memory;
  for (let cell = 0; cell < 16; cell++) float64[(matrix >>> 3) + cell] = m[cell];

  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    const from = stage(space, source, first, rows);
    const to = pointerTo(target, first);
    if ((source.kind | target.kind) & FLOAT64)
      kernels.transformDoubles(kind, matrix, from, source.width, to, target.width, rows);
    else if (kind === POINTS) kernels.transformPoints(matrix, from, to, rows);
    else if (kind === DIRECTIONS) kernels.transformDirections(matrix, from, to, rows);
    else kernels.transformNormals(matrix, from, to, rows);
    deliver(space, target, first, rows);
  }
  call.end();
}

/**
 * Each point under `m`, divided by its w, as `mat4.transformPoint` gives it. The arithmetic is in doubles if either
 * array is a `Float64Array`, and otherwise in floats.
 */
export function transformPoints<Out extends Vertices>(m: Mat4Like, points: Vertices, out: Out): Out;
export function transformPoints(m: Mat4Like, points: VertexArray): Float32Result;
export function transformPoints(m: Mat4Like, points: VertexArray<Float64Array>): Float64Result;
export function transformPoints(m: Mat4Like, points: Vertices, out?: Vertices): Vertices;
export function transformPoints(m: Mat4Like, points: Vertices, out?: Vertices): Vertices {
  const result = checkTransform('transformPoints', 'points', m, points, out);
  run(POINTS, m);
  return result;
}

/** Each direction under the upper 3 by 3 of `m`, as `mat4.transformDirection` gives it: scaled, and not moved. */
export function transformDirections<Out extends Vertices>(m: Mat4Like, directions: Vertices, out: Out): Out;
export function transformDirections(m: Mat4Like, directions: VertexArray): Float32Result;
export function transformDirections(m: Mat4Like, directions: VertexArray<Float64Array>): Float64Result;
export function transformDirections(m: Mat4Like, directions: Vertices, out?: Vertices): Vertices;
export function transformDirections(m: Mat4Like, directions: Vertices, out?: Vertices): Vertices {
  const result = checkTransform('transformDirections', 'directions', m, directions, out);
  run(DIRECTIONS, m);
  return result;
}

/**
 * Each normal under the inverse transpose of `m`, at unit length, as `mat4.transformNormal` gives it. Pass the matrix
 * that moves the points. A zero normal stays zero.
 */
export function transformNormals<Out extends Vertices>(m: Mat4Like, normals: Vertices, out: Out): Out;
export function transformNormals(m: Mat4Like, normals: VertexArray): Float32Result;
export function transformNormals(m: Mat4Like, normals: VertexArray<Float64Array>): Float64Result;
export function transformNormals(m: Mat4Like, normals: Vertices, out?: Vertices): Vertices;
export function transformNormals(m: Mat4Like, normals: Vertices, out?: Vertices): Vertices {
  const result = checkTransform('transformNormals', 'normals', m, normals, out);
  run(NORMALS, m);
  return result;
}

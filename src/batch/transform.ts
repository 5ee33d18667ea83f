import type { Float32Result, Float64Result } from '../types/buffers.js';
import type { Mat4Like } from '../types/index.js';
import { DIRECTIONS, NORMALS, POINTS } from '../wasm/layouts/batch.js';
import type { VertexArray } from './array-types.js';
import { call } from './support/call.js';
import { isFew } from './support/few.js';
import { type Job, standIns } from './support/job.js';
import { checkLength, createArray, FLOAT32, FLOAT64, STRIDED } from './support/kinds.js';
import { deliver, pointerTo, stage } from './support/staging.js';
import { privateWorkspace, type Workspace } from './support/workspace.js';

type Vertices = VertexArray<Float32Array | Float64Array>;

const VERTICES = FLOAT32 | FLOAT64 | STRIDED;

/** Checks the arguments of the three transforms, and gives `out`, or a new array for it. */
function checkTransform(caller: string, name: string, m: Mat4Like, vertices: Vertices, out?: Vertices): Vertices {
  checkLength(caller, 'm', m, 16, 'a matrix of 16 numbers');
  call.begin(caller);
  const source = call.input(name, vertices, 3, VERTICES);
  const result = out === undefined ? (createArray(source.kind, 3 * source.count) as Vertices) : out;
  call.output('out', result, 3, VERTICES, source);
  return result;
}

function storeMatrix({ memory: { float64 }, constants }: Workspace, m: Mat4Like): void {
  for (let cell = 0, at = constants >>> 3; cell < 16; cell += 4, at += 4) {
    float64[at] = m[cell];
    float64[at + 1] = m[cell + 1];
    float64[at + 2] = m[cell + 2];
    float64[at + 3] = m[cell + 3];
  }
}

function transformFloats(
  { kernels, constants }: Workspace,
  kind: number,
  from: number,
  to: number,
  rows: number,
): void {
  if (kind === POINTS) kernels.transformPoints(constants, from, to, rows);
  else if (kind === DIRECTIONS) kernels.transformDirections(constants, from, to, rows);
  else kernels.transformNormals(constants, from, to, rows);
}

function transformMany(kind: number, m: Mat4Like): void {
  const source = call.operands[0];
  const target = call.operands[1];
  const { count } = source;
  const space = call.plan(count);
  const doubles = ((source.kind | target.kind) & FLOAT64) !== 0;
  storeMatrix(space, m);
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    const from = stage(space, source, first, rows);
    const to = pointerTo(target, first);
    if (doubles) space.kernels.transformDoubles(kind, space.constants, from, source.width, to, target.width, rows);
    else transformFloats(space, kind, from, to, rows);
    deliver(space, target, first, rows);
  }
  call.end();
}

function transform(
  caller: string,
  name: string,
  kind: number,
  m: Mat4Like,
  vertices: Vertices,
  out?: Vertices,
): Vertices {
  if (isFew(vertices, 3) && out instanceof Float32Array && out.length === vertices.length && m?.length === 16) {
    const space = privateWorkspace();
    const { staging } = space;
    storeMatrix(space, m);
    space.memory.float32.set(vertices, staging >>> 2);
    transformFloats(space, kind, staging, staging, out.length / 3);
    out.set(space.window(FLOAT32, staging >>> 2, out.length));
    return out;
  }
  const result = checkTransform(caller, name, m, vertices, out);
  transformMany(kind, m);
  return result;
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
  return transform('transformPoints', 'points', POINTS, m, points, out);
}

/** Each direction under the upper 3 by 3 of `m`, as `mat4.transformDirection` gives it: scaled, and not moved. */
export function transformDirections<Out extends Vertices>(m: Mat4Like, directions: Vertices, out: Out): Out;
export function transformDirections(m: Mat4Like, directions: VertexArray): Float32Result;
export function transformDirections(m: Mat4Like, directions: VertexArray<Float64Array>): Float64Result;
export function transformDirections(m: Mat4Like, directions: Vertices, out?: Vertices): Vertices;
export function transformDirections(m: Mat4Like, directions: Vertices, out?: Vertices): Vertices {
  return transform('transformDirections', 'directions', DIRECTIONS, m, directions, out);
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
  return transform('transformNormals', 'normals', NORMALS, m, normals, out);
}

function jobOf(caller: string, name: string, run: Job['run'], nanoseconds: number): Job {
  return {
    run,
    nanoseconds,
    prepare: (m: Mat4Like, vertices, out) => ({
      out: checkTransform(caller, name, m, vertices, out),
      args: [Array.from(m), ...standIns()],
    }),
  };
}

export const pointsJob = /* @__PURE__ */ jobOf('transformPoints', 'points', transformPoints, 1);
export const directionsJob = /* @__PURE__ */ jobOf('transformDirections', 'directions', transformDirections, 1);
export const normalsJob = /* @__PURE__ */ jobOf('transformNormals', 'normals', transformNormals, 1.5);

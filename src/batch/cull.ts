import { rangeError, typeError } from '../errors/index.js';
import type { FrustumLike, SphereLike } from '../types/index.js';
import { CULL_SPHERE } from '../wasm/layouts/batch.js';
import type { VertexArray } from './array-types.js';
import { call } from './support/call.js';
import { isFew } from './support/few.js';
import { type Job, standIns } from './support/job.js';
import { checkLength, describe, FLOAT32, STRIDED, UINT32 } from './support/kinds.js';
import { deliverIndices, stage } from './support/staging.js';
import { privateWorkspace, type Workspace } from './support/workspace.js';

/** More than rounding to floats can take from a number, with the sums that it goes into. */
export const ROUNDING = 5e-7;

export function checkFrustum(caller: string, frustum: FrustumLike): void {
  // The lengths are read here first, where only plain arrays have been seen, which is quicker.
  if (frustum?.length !== 6) checkLength(caller, 'frustum', frustum, 6, 'six planes, as frustum3.fromMat4 gives');
  for (let side = 0; side < 6; side++) {
    if (frustum[side]?.length !== 4) checkLength(caller, 'a plane of frustum', frustum[side], 4, 'four numbers');
  }
}

/** Checks the arguments of the three culls. A shape is `size` numbers. */
function checkCull(
  caller: string,
  frustum: FrustumLike,
  name: string,
  shapes: VertexArray,
  size: number,
  visible: Uint32Array,
): void {
  checkFrustum(caller, frustum);
  call.begin(caller);
  const { count } = call.input(name, shapes, size, FLOAT32 | STRIDED);
  const target = call.output('visible', visible, 1, UINT32, null);
  if (target.count < count) {
    throw rangeError(
      'wrong-length',
      caller,
      `visible has length ${target.count}, but must have room for all ${count} ${name}.`,
      { argument: 'visible', length: target.count, expected: count },
    );
  }
  target.count = count;
}

/** Checks the sphere of `cullInstances`. */
export function checkSphere(sphere: SphereLike): void {
  if (sphere?.center?.length !== 3 || typeof sphere.radius !== 'number') {
    throw typeError(
      'wrong-type',
      'cullInstances',
      `sphere is ${describe(sphere)}, but must be { center: [x, y, z], radius }.`,
      { argument: 'sphere' },
    );
  }
}

export function storePlanes(float32: Float32Array, constants: number, frustum: FrustumLike): void {
  for (let side = 0; side < 6; side++) {
    const plane: ArrayLike<number> = frustum[side];
    const at = (constants >>> 2) + 4 * side;
    float32[at] = plane[0];
    float32[at + 1] = plane[1];
    float32[at + 2] = plane[2];
    float32[at + 3] = plane[3] + ROUNDING * Math.abs(plane[3]);
  }
}

export function storeSphere(float32: Float32Array, constants: number, { center, radius }: SphereLike): void {
  const at = (constants + CULL_SPHERE) >>> 2;
  let size = radius;
  for (let axis = 0; axis < 3; axis++) {
    float32[at + axis] = center[axis];
    size += Math.abs(center[axis]);
  }
  // The center is rounded on its way through a matrix, whose translation may then cancel it.
  float32[at + 3] = radius + 2 * ROUNDING * size;
}

/** Tests `rows` shapes of `size` numbers, which tells their kind, against the view in the constants. */
function cullRows(
  { kernels, constants }: Workspace,
  size: number,
  from: number,
  first: number,
  rows: number,
  to: number,
): number {
  if (size === 4) return kernels.cullSpheres(constants, from, first, rows, to);
  if (size === 6) return kernels.cullBoxes(constants, from, first, rows, to);
  return kernels.cullInstances(constants, from, first, rows, to);
}

function cullMany(frustum: FrustumLike, sphere: SphereLike | null): number {
  const source = call.operands[0];
  const target = call.operands[1];
  const count = sphere !== null && sphere.radius < 0 ? 0 : source.count;
  const space = call.plan(count);
  storePlanes(space.memory.float32, space.constants, frustum);
  if (sphere !== null) storeSphere(space.memory.float32, space.constants, sphere);
  let total = 0;
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    const from = stage(space, source, first, rows);
    const seen = cullRows(space, source.size, from, first, rows, target.slot || target.address + 4 * total);
    deliverIndices(space, target, total, seen);
    total += seen;
  }
  call.end();
  return total;
}

function cull(
  caller: string,
  frustum: FrustumLike,
  name: string,
  shapes: VertexArray,
  size: number,
  visible: Uint32Array,
): number {
  if (isFew(shapes, size) && visible instanceof Uint32Array && visible.length * size >= shapes.length) {
    checkFrustum(caller, frustum);
    const space = privateWorkspace();
    const { float32, uint32 } = space.memory;
    const { staging } = space;
    storePlanes(float32, space.constants, frustum);
    float32.set(shapes, staging >>> 2);
    const to = staging + 4 * shapes.length;
    const seen = cullRows(space, size, staging, 0, shapes.length / size, to);
    for (let place = 0; place < seen; place++) visible[place] = uint32[(to >>> 2) + place];
    return seen;
  }
  checkCull(caller, frustum, name, shapes, size, visible);
  return cullMany(frustum, null);
}

/**
 * Writes the index of each sphere, `x, y, z, r`, that may be seen to `visible`, in order, and gives their count.
 * `visible` needs room for all, and keeps what lies past the count. As `frustum3.intersectsSphere`, it never drops one
 * that touches the frustum, keeps some that pass just outside an edge, and drops one of negative radius.
 */
export function cullSpheres(frustum: FrustumLike, spheres: VertexArray, visible: Uint32Array): number {
  return cull('cullSpheres', frustum, 'spheres', spheres, 4, visible);
}

/** As `cullSpheres`, for boxes of six numbers, `min` then `max`. An empty box is dropped, and an infinite one kept. */
export function cullBoxes(frustum: FrustumLike, boxes: VertexArray, visible: Uint32Array): number {
  return cull('cullBoxes', frustum, 'boxes', boxes, 6, visible);
}

/**
 * As `cullSpheres`, for copies of a model that `sphere` holds, each placed by an affine matrix. The sphere grows to
 * hold its whole image, under a shear too.
 */
export function cullInstances(
  frustum: FrustumLike,
  sphere: SphereLike,
  matrices: VertexArray,
  visible: Uint32Array,
): number {
  checkSphere(sphere);
  checkCull('cullInstances', frustum, 'matrices', matrices, 16, visible);
  return cullMany(frustum, sphere);
}

/** Pieces cannot know where in `visible` their indices go, so each gives a list of its own. */
function jobOf(run: (...args: never[]) => number, nanoseconds: number, prepare: Job['prepare']): Job {
  return {
    run,
    nanoseconds,
    prepare,
    runPiece(args, first, rows) {
      const visible = new Uint32Array(rows);
      const seen = visible.slice(0, run(...args.slice(0, -1), visible as never));
      for (let index = 0; index < seen.length; index++) seen[index] += first;
      return seen;
    },
    join(results: (Uint32Array | number)[], visible: Uint32Array) {
      let total = 0;
      for (const seen of results) {
        if (typeof seen === 'number') return seen;
        visible.set(seen, total);
        total += seen.length;
      }
      return total;
    },
  };
}

const copyPlanes = (frustum: FrustumLike) => Array.from(frustum, (plane) => Array.from(plane));

export const cullSpheresJob = /* @__PURE__ */ jobOf(cullSpheres, 2, (frustum, spheres, visible) => {
  checkCull('cullSpheres', frustum, 'spheres', spheres, 4, visible);
  return { out: visible, args: [copyPlanes(frustum), ...standIns()] };
});

export const cullBoxesJob = /* @__PURE__ */ jobOf(cullBoxes, 3, (frustum, boxes, visible) => {
  checkCull('cullBoxes', frustum, 'boxes', boxes, 6, visible);
  return { out: visible, args: [copyPlanes(frustum), ...standIns()] };
});

export const cullInstancesJob = /* @__PURE__ */ jobOf(
  cullInstances,
  6,
  (frustum, sphere: SphereLike, matrices, visible) => {
    checkSphere(sphere);
    checkCull('cullInstances', frustum, 'matrices', matrices, 16, visible);
    const copy = { center: Array.from(sphere.center), radius: sphere.radius };
    return { out: visible, args: [copyPlanes(frustum), copy, ...standIns()] };
  },
);

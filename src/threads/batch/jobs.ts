// How each batch function is checked on the caller's thread, and run on a range of rows on any.
import { checkBounds } from '../../batch/bounds.js';
import { checkCompose } from '../../batch/compose.js';
import { checkCull, checkSphere } from '../../batch/cull.js';
import { checkGather } from '../../batch/gather.js';
import { checkWorld } from '../../batch/hierarchy.js';
import * as entry from '../../batch/index.js';
import { checkInvert } from '../../batch/invert.js';
import { checkMorph } from '../../batch/morph.js';
import { checkMultiply } from '../../batch/multiply.js';
import { checkSkin } from '../../batch/skin.js';
import { checkSlerp } from '../../batch/slerp.js';
import { call } from '../../batch/support/call.js';
import { checkTransform } from '../../batch/transform.js';
import { box3, sphere3 } from '../../geometry/index.js';
import type { Box, FrustumLike, Mat4Like, SphereLike } from '../../types/index.js';

/** A pool has every function, so there is none for a bundler to drop. */
const batch = entry;

/** A call's arrays, under the names that its check gave them. The check has settled their types. */
type Arrays = Record<string, never>;

export interface Job<Values = unknown, Out = unknown> {
  /** About what a row takes on one thread. It decides only whether and how finely work is shared. */
  readonly nanoseconds: number;
  /** Set where a row depends on earlier rows. */
  readonly whole?: true;
  /** Describes the call's arrays in `call`, and gives its `out` and a copy of its single values. */
  check(...args: never[]): { out: Out; values: Values };
  run(values: Values, arrays: Arrays): unknown;
  /** What a worker runs in place of `run`, where pieces cannot write their results in place. */
  runPiece?(values: Values, arrays: Arrays, first: number, rows: number): unknown;
  /** The call's result from those of its pieces, if it is not `out`. */
  join?(results: never[], out: Out): unknown;
}

const job = <Values, Out>(definition: Job<Values, Out>): Job => definition as Job;

function transform(name: `transform${'Points' | 'Directions' | 'Normals'}`, input: string, nanoseconds: number): Job {
  return job({
    nanoseconds,
    check(m: Mat4Like, vertices: never, out: never) {
      return { out: checkTransform(name, input, m, vertices, out), values: Array.from(m) };
    },
    run: (m, arrays) => batch[name](m, arrays[input], arrays.out),
  });
}

function invert(name: 'invertMatrices' | 'tryInvertMatrices'): Job {
  return job({
    nanoseconds: 12,
    check: (matrices, out) => ({ out: checkInvert(name, matrices, out), values: null }),
    run: (_, { matrices, out }) => batch[name](matrices, out),
  });
}

function cull(name: `cull${'Spheres' | 'Boxes' | 'Instances'}`, input: string, size: number, nanoseconds: number): Job {
  type Values = { frustum: FrustumLike; sphere: SphereLike | undefined };
  const run = ({ frustum, sphere }: Values, shapes: never, visible: Uint32Array): number =>
    name === 'cullInstances'
      ? batch.cullInstances(frustum, sphere as SphereLike, shapes, visible)
      : batch[name](frustum, shapes, visible);
  return job<Values, Uint32Array>({
    nanoseconds,
    check(frustum: FrustumLike, ...rest: never[]) {
      const [sphere, shapes, visible] = (name === 'cullInstances' ? rest : [undefined, ...rest]) as never[];
      if (name === 'cullInstances') checkSphere(sphere);
      checkCull(name, frustum, input, shapes, size, visible);
      const planes = Array.from(frustum, (plane) => Array.from(plane)) as unknown as FrustumLike;
      return { out: visible, values: { frustum: planes, sphere: sphere && sphere3.clone(sphere) } };
    },
    run: (values, arrays) => run(values, arrays[input], arrays.visible),
    runPiece(values, arrays, first, rows) {
      const visible = new Uint32Array(rows);
      const seen = visible.slice(0, run(values, arrays[input], visible));
      for (let index = 0; index < seen.length; index++) seen[index] += first;
      return seen;
    },
    join(results: (Uint32Array | number)[], visible) {
      let total = 0;
      for (const seen of results) {
        if (typeof seen === 'number') return seen;
        visible.set(seen, total);
        total += seen.length;
      }
      return total;
    },
  });
}

const copyIfSingle = (factor: number[] | Float32Array) => (factor.length === 16 ? factor.slice() : undefined);

export const createJobs = () => ({
  transformPoints: transform('transformPoints', 'points', 1),
  transformDirections: transform('transformDirections', 'directions', 1),
  transformNormals: transform('transformNormals', 'normals', 1.5),
  invertMatrices: invert('invertMatrices'),
  tryInvertMatrices: invert('tryInvertMatrices'),
  cullSpheres: cull('cullSpheres', 'spheres', 4, 2),
  cullBoxes: cull('cullBoxes', 'boxes', 6, 3),
  cullInstances: cull('cullInstances', 'matrices', 16, 6),
  multiplyMatrices: job({
    nanoseconds: 7,
    check: (a, b, out) => ({ out: checkMultiply(a, b, out), values: { a: copyIfSingle(a), b: copyIfSingle(b) } }),
    run: (single, { a, b, out }) => batch.multiplyMatrices(single.a ?? a, single.b ?? b, out),
  }),
  composeMatrices: job({
    nanoseconds: 5,
    check: (parts, out) => ({ out: checkCompose(parts, out), values: null }),
    run: (_, arrays) => batch.composeMatrices(arrays, arrays.out),
  }),
  worldMatrices: job({
    nanoseconds: 7,
    whole: true,
    check: (parents, locals, out) => ({ out: checkWorld(parents, locals, out), values: null }),
    run: (_, { parents, locals, out, ...parts }) => batch.worldMatrices(parents, locals ?? parts, out),
  }),
  slerp: job({
    nanoseconds: 6,
    check: (a, b, t, out) => ({ out: checkSlerp(a, b, t, out), values: typeof t === 'number' ? t : null }),
    run: (single, { a, b, t, out }) => batch.slerp(a, b, single ?? t, out),
  }),
  bounds: job({
    nanoseconds: 0.5,
    check(points: never, out: Box | undefined) {
      checkBounds(points);
      return { out, values: null };
    },
    run: (_, { points }) => batch.bounds(points),
    join(boxes: Box[], out = box3.empty()) {
      // Axis by axis, since a box with NaN for every x is empty and still has a y.
      for (let axis = 0; axis < 3; axis++) {
        out.min[axis] = boxes.reduce((least, { min }) => Math.min(least, min[axis]), Infinity);
        out.max[axis] = boxes.reduce((most, { max }) => Math.max(most, max[axis]), -Infinity);
      }
      return out;
    },
  }),
  gather: job({
    nanoseconds: 4,
    check: (array, indices, size: number, out) => ({ out: checkGather(array, indices, size, out), values: size }),
    run: (size, { array, indices, out }) => batch.gather(array, indices, size, out),
  }),
  skin: job({
    nanoseconds: 7,
    check(vertices: entry.SkinVertices, jointMatrices: never, out: never) {
      const result = checkSkin(vertices, jointMatrices, out);
      const influences = call.operands.find(({ name }) => name === 'joints')?.size as 4 | 8;
      return { out: result, values: { method: vertices.method, influences } };
    },
    run(values, arrays) {
      const { positions, normals, tangents, joints, weights, jointMatrices } = arrays;
      const out = {
        positions: arrays['out.positions'],
        normals: arrays['out.normals'],
        tangents: arrays['out.tangents'],
      };
      return batch.skin({ positions, normals, tangents, joints, weights, ...values }, jointMatrices, out);
    },
  }),
  morph: job({
    nanoseconds: 0.5,
    check(base: never, targets: never, weights: ArrayLike<number>, out: never) {
      return { out: checkMorph(base, targets, weights, out), values: Array.from(weights) };
    },
    run(weights, arrays) {
      // The check leaves out a target of no weight, which is never read.
      const targets = weights.map((_, index) => arrays[`targets[${index}]`] ?? arrays.base);
      return batch.morph(arrays.base, targets, weights, arrays.out);
    },
  }),
});

export type JobName = keyof ReturnType<typeof createJobs>;

import { rangeError } from '../errors/index.js';
import type { Float32Result } from '../types/buffers.js';
import type { TransformArrays } from './array-types.js';
import { call } from './support/call.js';
import { type Job, standIn, standIns } from './support/job.js';
import { FLOAT32, INT32 } from './support/kinds.js';
import type { Operand } from './support/operand.js';
import { describeParts, partStandIns, rotations, scales, translations } from './support/parts.js';
import { deliver, stage } from './support/staging.js';
import { STAGING_BYTES, type Workspace } from './support/workspace.js';

type Locals = Float32Array | TransformArrays;

/** The local matrices of the call in progress, or `null` if it was given their parts. */
let matrices: Operand | null = null;

/** Anything else is taken for matrices, so that a wrong type of array is refused as one. */
function areParts(locals: Locals): locals is TransformArrays {
  return typeof locals === 'object' && locals !== null && !('length' in locals);
}

/** Checks the arguments of `worldMatrices`, and gives `out`, or a new array for it. */
function checkWorld(parents: Int32Array, locals: Locals, out?: Float32Array): Float32Array {
  call.begin('worldMatrices');
  const indices = call.input('parents', parents, 1, INT32);
  if (areParts(locals)) {
    matrices = null;
    describeParts('locals', locals);
  } else {
    matrices = call.input('locals', locals, 16, FLOAT32, indices);
  }
  const result = out === undefined ? new Float32Array(16 * indices.count) : out;
  call.output('out', result, 16, FLOAT32, matrices ?? indices);
  return result;
}

/** Runs the kernel on `rows` rows from `first` on, which it knows as the nodes from `node` on. */
function resolve(space: Workspace, parents: number, worlds: number, node: number, first: number, rows: number): number {
  if (matrices) return space.kernels.worldMatrices(parents, stage(space, matrices, first, rows), worlds, node, rows);
  return space.kernels.composeWorlds(
    parents,
    stage(space, translations, first, rows),
    stage(space, rotations, first, rows),
    stage(space, scales, first, rows),
    worlds,
    node,
    rows,
    space.constants,
  );
}

function refuseParent(parents: Operand, node: number): never {
  const parent = parents.array[node];
  throw rangeError(
    'out-of-range',
    'worldMatrices',
    `the parent of node ${node} is ${parent}, but must be -1 or an earlier node.`,
    { argument: 'parents', index: node, value: parent },
  );
}

/**
 * Resolves a piece whose parents may lie in earlier pieces, which have left the memory. Those are fetched back to the
 * spare room, just before the piece's slot, and the piece is numbered afresh from there.
 */
function resolveApart(space: Workspace, parents: Operand, target: Operand, first: number, rows: number): void {
  const { int32, float32 } = space.memory;
  const worlds = target.array as Float32Array;
  const renumbered = call.spare + 64 * call.piece;
  const earlier = renumbered + 4 * call.piece;
  const base = (target.slot - call.spare) / 64;
  const listed = space.kernels.renumberParents(
    stage(space, parents, first, rows),
    first,
    rows,
    base,
    renumbered,
    earlier,
  );
  if (listed < 0) refuseParent(parents, first + ~listed);
  for (let place = 0; place < listed; place++) {
    const from = 16 * int32[(earlier >>> 2) + place];
    const to = (call.spare >>> 2) + 16 * place;
    for (let cell = 0; cell < 16; cell++) float32[to + cell] = worlds[from + cell];
  }
  resolve(space, renumbered, call.spare, base, first, rows);
}

/**
 * The world matrix of each node: its parent's world matrix times its own local one. `parents` holds −1 for a root, and
 * a parent must come before its children; any other index throws a `RangeError`. `locals` holds matrices, or their
 * parts as `composeMatrices` takes them, which is faster than composing them first.
 */
export function worldMatrices<Out extends Float32Array = Float32Result>(
  parents: Int32Array,
  locals: Float32Array | TransformArrays,
  out?: Out,
): Out;
export function worldMatrices(parents: Int32Array, locals: Locals, out?: Float32Array): Float32Array {
  const result = checkWorld(parents, locals, out);
  const indices = call.operands[0];
  const target = call.operands[call.used - 1];
  const { count } = target;
  const arena = call.locate();
  // Long pieces hold more of their own parents.
  let space = call.plan(count, arena, 0, 0, STAGING_BYTES);
  const apart = call.piece < count && target.slot !== 0;
  // Each row may need a fetched matrix, a new number for its parent and a place in the list of those to fetch.
  if (apart) space = call.plan(count, arena, 64 + 4 + 4, 0, STAGING_BYTES);

  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    if (apart && first > 0) {
      resolveApart(space, indices, target, first, rows);
    } else {
      const worlds = target.slot || target.address;
      const bad = resolve(space, stage(space, indices, first, rows), worlds, first, first, rows);
      if (bad >= 0) refuseParent(indices, bad);
    }
    deliver(space, target, first, rows);
  }
  call.end();
  return result;
}

export const worldJob: Job = {
  run: worldMatrices,
  nanoseconds: 7,
  whole: true,
  prepare(parents, locals, out) {
    const result = checkWorld(parents, locals, out);
    const arrays = standIns();
    return { out: result, args: [arrays[0], standIn(matrices) ?? partStandIns(), arrays.at(-1)] };
  },
};

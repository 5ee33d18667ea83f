import type { Float32Result } from '../types/buffers.js';
import { call } from './support/call.js';
import { FLOAT32, INT32 } from './support/kinds.js';
import type { Operand } from './support/operand.js';
import { deliver, stage } from './support/staging.js';
import { STAGING_BYTES, type Workspace } from './support/workspace.js';

/** Checks the arguments of `worldMatrices`, and gives `out`, or a new array for it. */
export function checkWorld(parents: Int32Array, locals: Float32Array, out?: Float32Array): Float32Array {
  call.begin('worldMatrices');
  const source = call.input('locals', locals, 16, FLOAT32, call.input('parents', parents, 1, INT32));
  const result = out === undefined ? new Float32Array(source.length) : out;
  call.output('out', result, 16, FLOAT32, source);
  return result;
}

function refuseParent(parents: Operand, node: number): never {
  const parent = parents.array[node];
  throw new RangeError(`worldMatrices: the parent of node ${node} is ${parent}, but must be -1 or an earlier node.`);
}

/**
 * Resolves a piece whose parents may lie in earlier pieces, which have left the memory. Those are fetched back to the
 * spare room, just before the piece's slot, and the piece is numbered afresh from there.
 */
function resolveApart(
  space: Workspace,
  parents: Operand,
  locals: number,
  target: Operand,
  first: number,
  rows: number,
): void {
  const { int32, float32 } = space.memory;
  const indices = parents.array as Int32Array;
  const worlds = target.array as Float32Array;
  const renumbered = call.spare + 64 * call.piece;
  const base = (target.slot - call.spare) / 64;
  let fetched = 0;
  let latest = -1;
  for (let row = 0; row < rows; row++) {
    let parent = indices[first + row];
    if (parent < -1 || parent >= first + row) refuseParent(parents, first + row);
    if (parent >= first) {
      parent += base - first;
    } else if (parent >= 0) {
      // Siblings tend to come together.
      if (parent !== latest) {
        const at = (call.spare >>> 2) + 16 * fetched++;
        for (let cell = 0; cell < 16; cell++) float32[at + cell] = worlds[16 * parent + cell];
        latest = parent;
      }
      parent = fetched - 1;
    }
    int32[(renumbered >>> 2) + row] = parent;
  }
  space.kernels.worldMatrices(renumbered, locals, call.spare, base, rows);
}

/**
 * The world matrix of each node: its parent's world matrix times its own local one. `parents` holds −1 for a root, and
 * a parent must come before its children; any other index throws a `RangeError`.
 */
export function worldMatrices<Out extends Float32Array = Float32Result>(
  parents: Int32Array,
  locals: Float32Array,
  out?: Out,
): Out;
export function worldMatrices(parents: Int32Array, locals: Float32Array, out?: Float32Array): Float32Array {
  const result = checkWorld(parents, locals, out);
  const indices = call.operands[0];
  const source = call.operands[1];
  const target = call.operands[2];
  const { count } = target;
  const arena = call.locate();
  // Long pieces hold more of their own parents.
  let space = call.plan(count, arena, 0, 0, STAGING_BYTES);
  const apart = call.piece < count && target.slot !== 0;
  if (apart) space = call.plan(count, arena, 68, 0, STAGING_BYTES);

  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    const from = stage(space, source, first, rows);
    if (apart && first > 0) {
      resolveApart(space, indices, from, target, first, rows);
    } else {
      const worlds = target.slot || target.address;
      const bad = space.kernels.worldMatrices(stage(space, indices, first, rows), from, worlds, first, rows);
      if (bad >= 0) refuseParent(indices, bad);
    }
    deliver(space, target, first, rows);
  }
  call.end();
  return result;
}

import { rangeError } from '../errors/index.js';
import type { Float32Result } from '../types/buffers.js';
import { privateHeap } from '../wasm/heap.js';
import { DUAL_JOINT_BYTES } from '../wasm/layouts/batch.js';
import type { VertexArray } from './array-types.js';
import { call } from './support/call.js';
import { type Job, standIn, standIns } from './support/job.js';
import { describe, FLOAT32, kindOf, STRIDED, UINT16 } from './support/kinds.js';
import { type Operand, overlap } from './support/operand.js';
import { deliver, pointerTo, stage } from './support/staging.js';
import { STAGING_BYTES, type Workspace } from './support/workspace.js';

/** Vertices in the pose in which they were bound, with the joints that move each. */
export interface SkinVertices {
  readonly positions: VertexArray;
  readonly normals?: VertexArray;
  /** Four numbers a vertex: the last is the sign of the bitangent. */
  readonly tangents?: VertexArray;
  /** Four or eight a vertex. */
  readonly joints: VertexArray<Uint16Array>;
  /** One for each joint. */
  readonly weights: VertexArray;
  /** The joints of each vertex. The lengths tell unless `joints` and `weights` are both strided; it is then 4 by default. */
  readonly influences?: 4 | 8;
  /** `'linear'` unless given. Dual quaternions keep the volume of a twisted limb. */
  readonly method?: 'linear' | 'dual-quaternion';
}

/** Posed vertices. As an `out`, it says by the arrays that it holds which are wanted. */
export interface SkinnedVertices<Vertices = Float32Result> {
  positions: Vertices;
  normals?: Vertices;
  tangents?: Vertices;
}

const VERTICES = FLOAT32 | STRIDED;
/** All that a 16-bit index reaches. */
const MOST_JOINTS = 65536;

// The operands of the call in progress that not every call has.
let normals: Operand | null = null;
let tangents: Operand | null = null;
let outPositions: Operand;
let outNormals: Operand | null = null;
let outTangents: Operand | null = null;

function influencesOf({ joints, weights, influences }: SkinVertices, count: number): number {
  if (influences === 4 || influences === 8) return influences;
  if (influences !== undefined)
    throw rangeError('out-of-range', 'skin', `influences is ${describe(influences)}, but must be 4 or 8.`, {
      argument: 'influences',
      value: influences,
    });
  const packed = kindOf(weights) === FLOAT32 ? weights : kindOf(joints) === UINT16 ? joints : null;
  const length = packed === null ? 0 : (packed as Float32Array).length;
  if (length === 0 || length === 4 * count) return 4;
  if (length === 8 * count) return 8;
  const name = packed === weights ? 'weights' : 'joints';
  throw rangeError(
    'wrong-length',
    'skin',
    `${name} has length ${length}, but ${count} vertices need ${4 * count} or ${8 * count}.`,
    { argument: name, length },
  );
}

function checkApart(a: Operand | null, b: Operand | null): void {
  if (a && b && overlap(a, b))
    throw rangeError('out-of-range', 'skin', `${a.name} and ${b.name} overlap.`, { argument: b.name });
}

function createResult(vertices: SkinVertices, count: number): SkinnedVertices {
  const result: SkinnedVertices = { positions: new Float32Array(3 * count) };
  if (vertices.normals) result.normals = new Float32Array(3 * count);
  if (vertices.tangents) result.tangents = new Float32Array(4 * count);
  return result;
}

/** Checks the arguments of `skin`, and gives `out`, or a new result. */
function checkSkin(
  vertices: SkinVertices,
  jointMatrices: Float32Array,
  out?: SkinnedVertices<VertexArray>,
): SkinnedVertices<VertexArray> {
  call.begin('skin');
  const positions = call.input('positions', vertices?.positions, 3, VERTICES);
  const { method = 'linear' } = vertices;
  if (method !== 'linear' && method !== 'dual-quaternion') {
    throw rangeError(
      'unknown-name',
      'skin',
      `method is ${describe(method)}, but must be "linear" or "dual-quaternion".`,
      { argument: 'method', name: method },
    );
  }
  const influences = influencesOf(vertices, positions.count);
  call.input('joints', vertices.joints, influences, UINT16 | STRIDED, positions);
  call.input('weights', vertices.weights, influences, VERTICES, positions);
  call.table('jointMatrices', jointMatrices, 16, FLOAT32);

  const result = out === undefined ? createResult(vertices, positions.count) : out;
  normals = result?.normals ? call.input('normals', vertices.normals, 3, VERTICES, positions) : null;
  tangents = result?.tangents ? call.input('tangents', vertices.tangents, 4, VERTICES, positions) : null;
  outPositions = call.output('out.positions', result?.positions, 3, VERTICES, positions);
  outNormals = normals && call.output('out.normals', result.normals, 3, VERTICES, normals);
  outTangents = tangents && call.output('out.tangents', result.tangents, 4, VERTICES, tangents);
  checkApart(outPositions, outNormals);
  checkApart(outPositions, outTangents);
  checkApart(outNormals, outTangents);
  return result;
}

/** Skins the described vertices. The bytes at `room` take the matrices, unless they are in place, then any palette. */
function run(space: Workspace, room: number, jointCount: number, dual: boolean): void {
  const { kernels } = space;
  const positions = call.operands[0];
  const joints = call.operands[1];
  const weights = call.operands[2];
  const matrices = call.operands[3];
  let palette = matrices.address;
  if (palette === 0) {
    const { array } = matrices;
    space.memory.float32.set(matrices.count > jointCount ? array.subarray(0, 16 * jointCount) : array, room >>> 2);
    palette = room;
    room += 64 * jointCount;
  }
  if (dual) {
    kernels.prepareDualQuaternions(palette, jointCount, room);
    palette = room;
  }

  const { count } = positions;
  for (let first = 0; first < count; first += call.piece) {
    const rows = Math.min(call.piece, count - first);
    const indices = stage(space, joints, first, rows);
    const bad = kernels.findJointPast(indices, rows * joints.size, jointCount);
    if (bad >= 0) {
      const vertex = call.firstRow + first + Math.floor(bad / joints.size);
      const joint = space.memory.uint16[(indices >>> 1) + bad];
      throw rangeError(
        'out-of-range',
        'skin',
        `vertex ${vertex} names joint ${joint}, but jointMatrices holds ${jointCount}.`,
        { argument: 'joints', index: vertex, value: joint },
      );
    }
    (dual ? kernels.skinDualQuaternion : kernels.skinLinear)(
      palette,
      indices,
      stage(space, weights, first, rows),
      joints.size,
      stage(space, positions, first, rows),
      stage(space, normals, first, rows),
      stage(space, tangents, first, rows),
      pointerTo(outPositions, first),
      outNormals ? pointerTo(outNormals, first) : 0,
      outTangents ? pointerTo(outTangents, first) : 0,
      rows,
    );
    deliver(space, outPositions, first, rows);
    deliver(space, outNormals, first, rows);
    deliver(space, outTangents, first, rows);
  }
}

/**
 * Moves each vertex by the blend of its joints' matrices, 16 floats each, whose last rows are ignored.
 *
 * Weights are divided by their sum, and a vertex whose weights sum to zero stays where it is. Normals go by the inverse
 * transpose of the blend and tangents by the blend, both to unit length; a tangent's sign turns over under a mirror.
 * Dual quaternions blend the joints' rigid motions, after any scale, shear or mirror, which is blended linearly.
 * A joint with no matrix throws a `RangeError`, whatever its weight.
 */
export function skin<Out extends SkinnedVertices<VertexArray>>(
  vertices: SkinVertices,
  jointMatrices: Float32Array,
  out: Out,
): Out;
export function skin<Vertices extends SkinVertices>(
  vertices: Vertices,
  jointMatrices: Float32Array,
  out?: SkinnedVertices,
): SkinnedVertices & { [Name in keyof Vertices as Name extends 'normals' | 'tangents' ? Name : never]: Float32Result };
export function skin(
  vertices: SkinVertices,
  jointMatrices: Float32Array,
  out?: SkinnedVertices<VertexArray>,
): SkinnedVertices<VertexArray> {
  const result = checkSkin(vertices, jointMatrices, out);
  // Positions are written before normals are read.
  if (normals && overlap(outPositions, normals)) normals.detach();
  const arena = call.locate();
  const matrices = call.operands[3];
  const dual = vertices.method === 'dual-quaternion';
  const jointCount = Math.min(matrices.count, MOST_JOINTS);
  const bytes = jointCount * ((arena && matrices.address ? 0 : 64) + (dual ? DUAL_JOINT_BYTES : 0));
  if (bytes <= STAGING_BYTES / 2) {
    const space = call.plan(outPositions.count, arena, 0, bytes);
    run(space, space.staging, jointCount, dual);
  } else {
    const block = privateHeap().allocate(jointCount * (64 + DUAL_JOINT_BYTES));
    try {
      run(call.plan(outPositions.count, null), block, jointCount, dual);
    } finally {
      privateHeap().free(block);
    }
  }
  call.end();
  return result;
}

export const skinJob: Job = {
  run: skin,
  nanoseconds: 7,
  prepare(vertices: SkinVertices, jointMatrices, out) {
    const result = checkSkin(vertices, jointMatrices, out);
    const [positions, joints, weights, matrices] = standIns();
    const settings = { influences: call.operands[1].size, method: vertices.method };
    const args = [
      { positions, normals: standIn(normals), tangents: standIn(tangents), joints, weights, ...settings },
      matrices,
      { positions: standIn(outPositions), normals: standIn(outNormals), tangents: standIn(outTangents) },
    ];
    return { out: result, args };
  },
};

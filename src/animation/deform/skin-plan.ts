// Seams repeat about half the vertices of a real character, and whole limbs of it have the same joints. A plan lists
// each distinct vertex once, in runs that have the same joints, so that four share a vector and one look at the palette.
import * as layout from '../../wasm/layouts/animation.js';
import type { MeshAttributes } from '../model/model-types.js';
import { findRepeats } from '../model/repeats.js';
import type { RestAttribute } from './attributes.js';

/** A direction's weights are divided by the first, which must not be so small that they overflow. */
const LEAST_DIVISOR = 1e-7;

export interface SkinPlan {
  /** What the skinning kernels read. */
  readonly words: Uint32Array;
  /** The mesh's vertex in each lane of each block. */
  readonly lanes: Uint32Array;
}

type Influences = Required<Pick<MeshAttributes, 'joints' | 'weights'>>;

interface Run {
  readonly joints: number[];
  readonly vertices: number[];
}

/** Plans one attribute, of `size` numbers a vertex. The results of a direction are brought to unit length. */
export function planSkin(influences: Influences, rest: RestAttribute, size: number, isDirection: boolean): SkinPlan {
  const count = rest.base.length / size;
  const width = count === 0 ? 0 : influences.joints.length / count;
  const firsts = findRepeats(count, [influences.joints, influences.weights, rest.base, ...rest.offsets]);
  const runs = findRuns(influences, width, firsts);
  const blocksOf = ({ vertices }: Run) => Math.ceil(vertices.length / 4);
  const bytesOf = (run: Run) =>
    layout.RUN_WEIGHTS + (run.joints.length === 1 ? 0 : blocksOf(run) * run.joints.length * 16);
  const ranks = runs.reduce((bytes, run) => bytes + bytesOf(run), layout.PLAN_RUNS) / 4;
  const words = new Uint32Array(ranks + count);
  const floats = new Float32Array(words.buffer);
  const lanes = new Uint32Array(runs.reduce((sum, run) => sum + blocksOf(run) * 4, 0));
  const weightOf = (vertex: number, joint: number) => {
    let sum = 0;
    for (let at = vertex * width; at < (vertex + 1) * width; at++)
      if (influences.joints[at] === joint) sum += influences.weights[at];
    return sum;
  };

  words[0] = runs.length;
  let record = layout.PLAN_RUNS;
  let rank = 0;
  for (const run of runs) {
    const { joints, vertices } = run;
    words[(record + layout.RUN_BLOCK_COUNT) / 4] = blocksOf(run);
    words[(record + layout.RUN_JOINT_COUNT) / 4] = joints.length;
    words.set(
      joints.map((joint) => joint * 64),
      (record + layout.RUN_JOINTS) / 4,
    );
    // The last vertex fills what is left of its block.
    for (let lane = 0; lane < blocksOf(run) * 4; lane++, rank++) {
      const vertex = vertices[Math.min(lane, vertices.length - 1)];
      lanes[rank] = vertex;
      words[ranks + vertex] = rank * 16;
      if (joints.length === 1) continue;
      const divisor = isDirection ? Math.max(weightOf(vertex, joints[0]), LEAST_DIVISOR) : 1;
      const first = (record + layout.RUN_WEIGHTS) / 4 + (lane & ~3) * joints.length + (lane & 3);
      for (let at = 0; at < joints.length; at++) floats[first + at * 4] = weightOf(vertex, joints[at]) / divisor;
    }
    record += bytesOf(run);
  }
  for (let vertex = 0; vertex < count; vertex++) words[ranks + vertex] = words[ranks + firsts[vertex]];
  return { words, lanes };
}

/** An attribute, or a morph target's offsets to it, in the blocks of a plan. */
export function arrange(lanes: Uint32Array, vectors: Float32Array, size: number): Float32Array {
  const blocks = new Float32Array(lanes.length * size);
  for (let rank = 0; rank < lanes.length; rank++) {
    const first = (rank & ~3) * size + (rank & 3);
    for (let axis = 0; axis < size; axis++) blocks[first + axis * 4] = vectors[lanes[rank] * size + axis];
  }
  return blocks;
}

function findRuns({ joints, weights }: Influences, width: number, firsts: Uint32Array): Run[] {
  const runs = new Map<string, Run>();
  for (let vertex = 0; vertex < firsts.length; vertex++) {
    if (firsts[vertex] !== vertex) continue;
    const own: number[] = [];
    for (let at = vertex * width; at < (vertex + 1) * width; at++) {
      if (weights[at] > 0 && !own.includes(joints[at])) own.push(joints[at]);
    }
    const key = String.fromCharCode(...own.sort((a, b) => a - b));
    if (!runs.get(key)?.vertices.push(vertex)) runs.set(key, { joints: own, vertices: [vertex] });
  }
  // Those with as many joints stand together, so that the length of the loop over them is foreseen.
  return [...runs.values()].sort((a, b) => a.joints.length - b.joints.length);
}

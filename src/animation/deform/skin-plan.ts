import { MOST_INFLUENCES, PLAN_BYTES } from '../../wasm/layouts/animation.js';
import type { MeshAttributes } from '../model/model-types.js';

type Skinned = Required<Pick<MeshAttributes, 'positions' | 'joints' | 'weights'>>;

/**
 * A mesh's positions as `skinPlanned` reads them. Seams repeat about half the vertices of a real character, and most
 * have fewer joints than room for them. Here each is listed once, with those that have as many, and with no zero weight.
 */
export function planSkin(attributes: Skinned): Uint32Array {
  const count = attributes.positions.length / 3;
  const { records, stride, firsts } = listRecords(attributes);
  const sizeOf = (vertex: number) => records[vertex * stride];
  const totals = new Uint32Array(MOST_INFLUENCES);
  for (let vertex = 0; vertex < count; vertex++) if (firsts[vertex] === vertex) totals[sizeOf(vertex) - 1]++;

  // For each number of joints, where its next record goes, and the rank of that among them all.
  const cursors: number[] = [];
  const ranks: number[] = [];
  let end = PLAN_BYTES / 4;
  let distinct = 0;
  totals.forEach((total, index) => {
    cursors.push(end);
    ranks.push(distinct);
    end += total * (5 + index * 2);
    distinct += total;
  });

  const plan = new Uint32Array(end + count);
  plan.set(totals);
  for (let vertex = 0; vertex < count; vertex++) {
    if (firsts[vertex] !== vertex) {
      plan[end + vertex] = plan[end + firsts[vertex]];
      continue;
    }
    const size = sizeOf(vertex);
    for (let word = 1; word < 4 + size * 2; word++) plan[cursors[size - 1]++] = records[vertex * stride + word];
    plan[end + vertex] = ranks[size - 1]++ * 16;
  }
  return plan;
}

/** For each vertex, its number of joints and then its record in the plan; and the first vertex that has the same. */
function listRecords({ positions, joints, weights }: Skinned) {
  const count = positions.length / 3;
  const influences = count === 0 ? 0 : joints.length / count;
  const stride = 4 + influences * 2;
  const records = new Uint32Array(count * stride);
  const floats = new Float32Array(records.buffer);
  const firsts = new Uint32Array(count);
  const shift = Math.clz32(count * 2 + 1);
  const table = new Int32Array(2 ** (32 - shift)).fill(-1);

  for (let vertex = 0; vertex < count; vertex++) {
    const first = vertex * stride;
    let end = first + 4;
    for (let axis = 0; axis < 3; axis++) floats[first + 1 + axis] = positions[vertex * 3 + axis];
    for (let at = vertex * influences; at < (vertex + 1) * influences; at++) {
      if (weights[at] === 0) continue;
      records[first]++;
      records[end++] = joints[at] * 64;
      floats[end++] = weights[at];
    }

    let hash = 0;
    for (let at = first; at < end; at++) hash = Math.imul(hash ^ (hash >>> 15) ^ records[at], 0x9e3779b1);
    let slot = hash >>> shift;
    while (table[slot] >= 0 && !repeats(records, table[slot] * stride, first, end)) slot = (slot + 1) % table.length;
    if (table[slot] < 0) table[slot] = vertex;
    firsts[vertex] = table[slot];
  }
  return { records, stride, firsts };
}

function repeats(records: Uint32Array, earlier: number, first: number, end: number): boolean {
  for (let at = first; at < end; at++) if (records[at] !== records[earlier + at - first]) return false;
  return true;
}

// The twin of kernels/animation/search.ts, which has the laws.

import * as layout from '../../layouts/clusters.js';
import { CORNER_BYTES, QUERY_CORNERS } from '../../layouts/query.js';
import { RAY_FAR } from '../../layouts/ray.js';
import type { KernelMemory } from '../../memory.js';
import { dot } from '../../portable/numbers.js';
import { nearnessOfBox } from '../../probe.js';
import { prepareQuery, testTriangle } from '../mesh/query.js';
import { measureReach, spanCluster } from './boxes.js';
import { poseVertex } from './vertices.js';

/** The box of the cluster that was last spanned. */
const box = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];

export function searchClusters(
  memory: KernelMemory,
  mesh: number,
  root: number,
  mirrors: number,
  query: number,
  scratch: number,
): void {
  const { float64, uint32 } = memory;
  measureReach(memory, mesh, scratch);
  prepareQuery(memory, query);
  const entryOf = (cluster: number) => ({
    cluster,
    nearness: nearnessOfBox(memory, query, span(memory, mesh, cluster, scratch), 0),
  });
  const pending = [entryOf(root)];
  for (let entry = pending.pop(); entry; entry = pending.pop()) {
    const { cluster, nearness } = entry;
    if (nearness === Infinity || nearness > float64[(query + RAY_FAR) >>> 3]) continue;
    if (uint32[(cluster + layout.CLUSTER_TRIANGLE_COUNT) >>> 2] > 0) {
      visitLeaf(memory, mesh, cluster, mirrors, query, scratch);
    } else {
      pending.push(
        ...halvesOf(uint32, cluster)
          .map(entryOf)
          .sort((a, b) => b.nearness - a.nearness),
      );
    }
  }
}

export function spanClusters(
  memory: KernelMemory,
  mesh: number,
  root: number,
  depth: number,
  scratch: number,
  out: number,
): void {
  const { float64, uint32 } = memory;
  const split = (cluster: number) =>
    uint32[(cluster + layout.CLUSTER_TRIANGLE_COUNT) >>> 2] ? cluster : halvesOf(uint32, cluster);
  let clusters = [root];
  for (let level = 0; level < depth; level++) clusters = clusters.flatMap(split);
  measureReach(memory, mesh, scratch);
  const boxes = clusters.map((cluster) => [...span(memory, mesh, cluster, scratch)]);
  for (let cell = 0; cell < 6; cell++) {
    float64[(out >>> 3) + cell] = (cell < 3 ? Math.min : Math.max)(...boxes.map((corners) => corners[cell]));
  }
}

function halvesOf(uint32: Uint32Array, cluster: number): number[] {
  return [layout.CLUSTER_FIRST, layout.CLUSTER_SECOND].map((field) => cluster - uint32[(cluster + field) >>> 2]);
}

function span(memory: KernelMemory, mesh: number, cluster: number, scratch: number): number[] {
  const { float64, uint32 } = memory;
  spanCluster(memory, cluster, uint32[(mesh + layout.DRAWN_MATRICES) >>> 2], scratch);
  for (let axis = 0; axis < 3; axis++) {
    box[axis] = float64[((scratch + layout.SCRATCH_MIN) >>> 3) + axis];
    box[axis + 3] = float64[((scratch + layout.SCRATCH_MAX) >>> 3) + axis];
  }
  if (uint32[(mesh + layout.DRAWN_DUALS) >>> 2]) widenForDuals(memory, mesh, cluster, scratch);
  return box;
}

function widenForDuals({ float64, uint32 }: KernelMemory, mesh: number, cluster: number, scratch: number): void {
  const count = uint32[(cluster + layout.CLUSTER_BOX_COUNT) >>> 2];
  let swing = 0;
  let stretch = 0;
  for (
    let at = cluster + layout.CLUSTER_BYTES, left = count > 1 ? count : 0;
    left > 0;
    left--, at += layout.BOX_BYTES
  ) {
    const joint = uint32[(mesh + layout.DRAWN_DUALS) >>> 2] + uint32[(at + layout.BOX_JOINT) >>> 2] * layout.DUAL_BYTES;
    let size = 0;
    for (let axis = 0; axis < 3; axis++) {
      size +=
        Math.abs(float64[((at + layout.BOX_MIDDLE) >>> 3) + axis]) +
        float64[((at + layout.BOX_HALF) >>> 3) + axis] +
        float64[((scratch + layout.SCRATCH_REACH) >>> 3) + axis];
    }
    swing = Math.max(swing, float64[(joint + layout.DUAL_SWING) >>> 3]);
    stretch = Math.max(stretch, size * float64[(joint + layout.DUAL_STRETCH_GAP) >>> 3]);
  }
  const [halfX, halfY, halfZ] = [0, 1, 2].map((axis) => (box[axis + 3] - box[axis]) / 2);
  const [x, y, z] = [box[0] + halfX, box[1] + halfY, box[2] + halfZ];
  const radius = Math.sqrt(dot(halfX, halfY, halfZ, halfX, halfY, halfZ)) + stretch;
  const pad = stretch + radius * swing + 1e-13 * (radius + Math.abs(x) + Math.abs(y) + Math.abs(z));
  for (let axis = 0, row = uint32[(mesh + layout.DRAWN_PLACEMENT) >>> 2] >>> 3; axis < 3; axis++, row++) {
    const [a, b, c] = [float64[row], float64[row + 4], float64[row + 8]];
    const middle = dot(a, b, c, x, y, z) + float64[row + 12];
    const half =
      dot(Math.abs(a), Math.abs(b), Math.abs(c), halfX, halfY, halfZ) +
      pad * Math.sqrt(dot(a, b, c, a, b, c)) +
      1e-14 * Math.abs(middle);
    box[axis] = middle - half;
    box[axis + 3] = middle + half;
  }
}

function visitLeaf(
  memory: KernelMemory,
  mesh: number,
  leaf: number,
  mirrors: number,
  query: number,
  scratch: number,
): void {
  const { float64, uint8, uint32 } = memory;
  const vertexAt = (place: number) => (scratch + layout.SCRATCH_VERTICES + place * layout.VECTOR_BYTES) >>> 3;
  let at = leaf + layout.CLUSTER_BYTES + uint32[(leaf + layout.CLUSTER_BOX_COUNT) >>> 2] * layout.BOX_BYTES;
  for (let place = 0; place < uint32[(leaf + layout.CLUSTER_VERTEX_COUNT) >>> 2]; place++, at += 4) {
    poseVertex(memory, mesh, uint32[at >>> 2], vertexAt(place));
  }
  for (let left = uint32[(leaf + layout.CLUSTER_TRIANGLE_COUNT) >>> 2]; left > 0; left--, at += layout.TRIANGLE_BYTES) {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = vertexAt(uint8[at + layout.TRIANGLE_CORNERS + (mirrors ? (3 - corner) % 3 : corner)]);
      const out = (query + QUERY_CORNERS + corner * CORNER_BYTES) >>> 3;
      for (let axis = 0; axis < 3; axis++) float64[out + axis] = float64[vertex + axis];
    }
    testTriangle(memory, query, uint32[at >>> 2]);
  }
}

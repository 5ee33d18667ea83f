// Any query against a posed mesh. Only the vertices of the clusters that it may touch are posed.
import {
  BOX_BYTES,
  BOX_HALF,
  BOX_JOINT,
  BOX_MIDDLE,
  CLUSTER_BOX_COUNT,
  CLUSTER_BYTES,
  CLUSTER_FIRST,
  CLUSTER_SECOND,
  CLUSTER_TRIANGLE_COUNT,
  CLUSTER_VERTEX_COUNT,
  DRAWN_DUALS,
  DRAWN_MATRICES,
  DRAWN_PLACEMENT,
  DUAL_BYTES,
  DUAL_STRETCH_GAP,
  DUAL_SWING,
  SCRATCH_MAX,
  SCRATCH_MIN,
  SCRATCH_REACH,
  SCRATCH_SIDES,
  SCRATCH_VERTICES,
  TRIANGLE_BYTES,
  TRIANGLE_CORNERS,
  VECTOR_BYTES,
} from '../../layouts/clusters';
import { BOX_MARGIN, CORNER_BYTES, PROBE_MAX, PROBE_MIN, QUERY_CORNERS } from '../../layouts/query';
import { dot, greatest, least } from '../../portable/numbers.js';
import { nearnessOfBox, reaches } from '../mesh/probe';
import { isRay, prepareQuery, testTriangle } from '../mesh/query';
import { sidesOf } from '../mesh/triangle';
import { measureReach, spanCluster } from './boxes';
import { poseVertex } from './vertices';

/**
 * Puts a query to the tree of clusters under `root`. With `mirrors`, the last two corners of each triangle change
 * places. The record's `BOX_MARGIN` must be that of a box round the whole mesh.
 */
export function searchClusters(mesh: usize, root: usize, mirrors: bool, query: usize, scratch: usize): void {
  inline.always(measureReach(mesh, scratch));
  prepareQuery(query);
  visit(mesh, root, mirrors, query, scratch);
}

/** Writes the two corners of a box round the posed clusters that are `depth` below `root`. */
export function spanClusters(mesh: usize, root: usize, depth: u32, scratch: usize, out: usize): void {
  measureReach(mesh, scratch);
  for (let at = out; at < out + 24; at += 8) {
    store<f64>(at, Infinity);
    store<f64>(at, -Infinity, 24);
  }
  enclose(mesh, root, depth, scratch, out);
}

function enclose(mesh: usize, cluster: usize, depth: u32, scratch: usize, out: usize): void {
  if (depth > 0 && load<u32>(cluster, CLUSTER_TRIANGLE_COUNT) === 0) {
    enclose(mesh, cluster - load<u32>(cluster, CLUSTER_FIRST), depth - 1, scratch, out);
    enclose(mesh, cluster - load<u32>(cluster, CLUSTER_SECOND), depth - 1, scratch, out);
    return;
  }
  span(mesh, cluster, scratch);
  for (let at: usize = 0; at < 24; at += 8) {
    store<f64>(out + at, least(load<f64>(out + at), load<f64>(scratch + at, SCRATCH_MIN)));
    store<f64>(out + at, greatest(load<f64>(out + at, 24), load<f64>(scratch + at, SCRATCH_MAX)), 24);
  }
}

/** Writes to the scratch a box that holds the posed cluster, in the world. */
function span(mesh: usize, cluster: usize, scratch: usize): void {
  inline.always(spanCluster(cluster, load<usize>(mesh, DRAWN_MATRICES), scratch));
  if (load<usize>(mesh, DRAWN_DUALS)) widenForDuals(mesh, cluster, scratch);
}

/** Takes the scratch's box, which holds each joint's image of the cluster in the model's space, to hold their blend. */
function widenForDuals(mesh: usize, cluster: usize, scratch: usize): void {
  const count = load<u32>(cluster, CLUSTER_BOX_COUNT);
  let swing: f64 = 0;
  let stretch: f64 = 0;
  for (let box = cluster + CLUSTER_BYTES, left = count > 1 ? count : 0; left > 0; left--, box += BOX_BYTES) {
    const joint = load<usize>(mesh, DRAWN_DUALS) + load<u32>(box, BOX_JOINT) * DUAL_BYTES;
    let size: f64 = 0;
    for (let at: usize = 0; at < 24; at += 8) {
      size +=
        abs(load<f64>(box + at, BOX_MIDDLE)) + load<f64>(box + at, BOX_HALF) + load<f64>(scratch + at, SCRATCH_REACH);
    }
    swing = greatest(swing, load<f64>(joint, DUAL_SWING));
    stretch = greatest(stretch, size * load<f64>(joint, DUAL_STRETCH_GAP));
  }
  const halfX = (load<f64>(scratch, SCRATCH_MAX) - load<f64>(scratch, SCRATCH_MIN)) / 2;
  const halfY = (load<f64>(scratch, SCRATCH_MAX + 8) - load<f64>(scratch, SCRATCH_MIN + 8)) / 2;
  const halfZ = (load<f64>(scratch, SCRATCH_MAX + 16) - load<f64>(scratch, SCRATCH_MIN + 16)) / 2;
  const x = load<f64>(scratch, SCRATCH_MIN) + halfX;
  const y = load<f64>(scratch, SCRATCH_MIN + 8) + halfY;
  const z = load<f64>(scratch, SCRATCH_MIN + 16) + halfZ;
  const radius = sqrt(dot(halfX, halfY, halfZ, halfX, halfY, halfZ)) + stretch;
  const pad = stretch + radius * swing + 1e-13 * (radius + abs(x) + abs(y) + abs(z));
  for (let at: usize = 0; at < 24; at += 8) {
    const row = load<usize>(mesh, DRAWN_PLACEMENT) + at;
    const a = load<f64>(row);
    const b = load<f64>(row, 32);
    const c = load<f64>(row, 64);
    const middle = dot(a, b, c, x, y, z) + load<f64>(row, 96);
    const half =
      dot(abs(a), abs(b), abs(c), halfX, halfY, halfZ) + pad * sqrt(dot(a, b, c, a, b, c)) + 1e-14 * abs(middle);
    store<f64>(scratch + at, middle - half, SCRATCH_MIN);
    store<f64>(scratch + at, middle + half, SCRATCH_MAX);
  }
}

function nearnessOf(mesh: usize, cluster: usize, query: usize, scratch: usize): f64 {
  inline.always(span(mesh, cluster, scratch));
  const margin = v128.load64_splat(query, BOX_MARGIN);
  const lowXY = f64x2.sub(f64x2.sub(v128.load(scratch, SCRATCH_MIN), v128.load(query, PROBE_MAX)), margin);
  const highXY = f64x2.add(f64x2.sub(v128.load(scratch, SCRATCH_MAX), v128.load(query, PROBE_MIN)), margin);
  const lowZ = f64x2.sub(
    f64x2.sub(v128.load64_splat(scratch, SCRATCH_MIN + 16), v128.load64_splat(query, PROBE_MAX + 16)),
    margin,
  );
  const highZ = f64x2.add(
    f64x2.sub(v128.load64_splat(scratch, SCRATCH_MAX + 16), v128.load64_splat(query, PROBE_MIN + 16)),
    margin,
  );
  return inline.always(nearnessOfBox(query, lowXY, highXY, lowZ, highZ));
}

/** The nearer half comes first, since a hit there often spares the other. The tree is under 100 deep. */
function visit(mesh: usize, cluster: usize, mirrors: bool, query: usize, scratch: usize): void {
  if (load<u32>(cluster, CLUSTER_TRIANGLE_COUNT) > 0) {
    visitLeaf(mesh, cluster, mirrors, query, scratch);
    return;
  }
  const first = cluster - load<u32>(cluster, CLUSTER_FIRST);
  const second = cluster - load<u32>(cluster, CLUSTER_SECOND);
  const a = nearnessOf(mesh, first, query, scratch);
  const b = nearnessOf(mesh, second, query, scratch);
  const inOrder = a <= b;
  if (!reaches(query, select<f64>(a, b, inOrder))) return;
  visit(mesh, select<usize>(first, second, inOrder), mirrors, query, scratch);
  if (!reaches(query, select<f64>(b, a, inOrder))) return;
  visit(mesh, select<usize>(second, first, inOrder), mirrors, query, scratch);
}

function visitLeaf(mesh: usize, leaf: usize, mirrors: bool, query: usize, scratch: usize): void {
  const vertices = scratch + SCRATCH_VERTICES;
  const vertexCount = load<u32>(leaf, CLUSTER_VERTEX_COUNT);
  let at = leaf + CLUSTER_BYTES + load<u32>(leaf, CLUSTER_BOX_COUNT) * BOX_BYTES;
  for (let out = vertices, left = vertexCount; left > 0; left--, at += 4, out += VECTOR_BYTES) {
    inline.always(poseVertex(mesh, load<u32>(at), out));
  }
  const corners = query + QUERY_CORNERS;
  const swap = u32(mirrors) * CORNER_BYTES;
  const triangleCount = load<u32>(leaf, CLUSTER_TRIANGLE_COUNT);
  let wanted: u32 = (1 << triangleCount) - 1;
  if (isRay(query)) wanted = inline.always(trianglesAcross(query, vertexCount, at, triangleCount, scratch));
  for (; wanted; wanted &= wanted - 1) {
    const triangle = at + ctz(wanted) * TRIANGLE_BYTES;
    inline.always(copyVertex(vertices, triangle + TRIANGLE_CORNERS, corners));
    inline.always(copyVertex(vertices, triangle + TRIANGLE_CORNERS + 1, corners + CORNER_BYTES + swap));
    inline.always(copyVertex(vertices, triangle + TRIANGLE_CORNERS + 2, corners + 2 * CORNER_BYTES - swap));
    testTriangle(query, load<u32>(triangle));
  }
}

/** A bit for each triangle of the posed leaf that is not wholly on one side of the ray, as nearly all are. */
function trianglesAcross(ray: usize, vertexCount: u32, triangles: usize, count: u32, scratch: usize): u32 {
  const sides = scratch + SCRATCH_SIDES;
  for (let vertex: u32 = 0; vertex < vertexCount; vertex++) {
    store<u8>(sides + vertex, inline.always(sidesOf(ray, scratch + SCRATCH_VERTICES + vertex * VECTOR_BYTES)));
  }
  let across: u32 = 0;
  for (let index: u32 = 0; index < count; index++, triangles += TRIANGLE_BYTES) {
    const shared =
      load<u8>(sides + load<u8>(triangles, TRIANGLE_CORNERS)) &
      load<u8>(sides + load<u8>(triangles, TRIANGLE_CORNERS + 1)) &
      load<u8>(sides + load<u8>(triangles, TRIANGLE_CORNERS + 2));
    across |= u32(shared === 0) << index;
  }
  return across;
}

function copyVertex(vertices: usize, corner: usize, out: usize): void {
  const vertex = vertices + u32(load<u8>(corner)) * VECTOR_BYTES;
  v128.store(out, v128.load(vertex));
  v128.store(out, v128.load(vertex, 16), 16);
}

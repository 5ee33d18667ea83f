import type { Query } from '../../mesh/query.js';
import { Candidates } from '../queries/candidates.js';
import type { InstanceState } from './state.js';

const candidates = /* @__PURE__ */ new Candidates();

/**
 * Puts a query to the posed triangles of those meshes that are shown, and `visible` in a list of them all. It goes on
 * from what the query has found so far, and its hits take `object`. The state may be a copy that no instance owns.
 */
export function searchInstance(
  query: Query,
  state: InstanceState,
  meshes: readonly { readonly visible: boolean }[],
  object = 0,
): void {
  const { runtime, extent } = state;
  const { meshHulls } = extent;
  const drawn = runtime.rig.drawnMeshes;
  candidates.clear();
  for (let index = 0; index < drawn.length; index++) {
    if (!query.meets(meshHulls, index * 6) || !meshes[index].visible) continue;
    if (drawn[index].source.indices.length > 0) candidates.add(index, query.lastNearness);
  }
  if (candidates.nearest === Infinity) return;

  extent.enterForQuery();
  query.place();
  while (query.reaches(candidates.nearest)) {
    const index = candidates.take();
    query.label(object, index);
    runtime.clusters.search(query, drawn[index], state.dualQuaternion, meshHulls);
  }
}

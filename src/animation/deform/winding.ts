import { argumentError } from '../../errors/index.js';
import type { Uint32Result } from '../../types/buffers.js';
import type { ModelMesh } from '../model/model-types.js';
import { isIndex, show } from '../model/names.js';

const reversed = /* @__PURE__ */ new WeakMap<ModelMesh, Uint32Result>();

/** Swaps the last two corners of each triangle, in place. */
export function reverseWinding(indices: Uint32Result): Uint32Result {
  for (let at = 1; at < indices.length; at += 3) {
    const second = indices[at];
    indices[at] = indices[at + 1];
    indices[at + 1] = second;
  }
  return indices;
}

/** The indices that run counter-clockwise from the front for one of a crowd. `mirrors` has a byte for each. */
export function frontIndices(caller: string, source: ModelMesh, mirrors: Uint8Array, instance: number): Uint32Result {
  if (!isIndex(instance, mirrors.length)) {
    const fault = `is ${show(instance)}, but must be an index below ${mirrors.length}.`;
    throw argumentError('out-of-range', `${caller}: instance`, fault, { value: instance });
  }
  if (!mirrors[instance]) return source.indices;
  if (!reversed.has(source)) reversed.set(source, reverseWinding(source.indices.slice()));
  return reversed.get(source) as Uint32Result;
}

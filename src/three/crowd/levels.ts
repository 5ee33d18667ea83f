import type { ModelMesh } from '../../animation/index.js';
import { show } from '../../animation/model/names.js';
import { rangeError, typeError } from '../../errors/index.js';

/** Simpler meshes, for the members that are far from the camera. */
export interface CrowdLevel {
  /** In the world's units, from which on it is used. */
  readonly distance: number;
  /** The share of the triangles to keep: above 0, and up to 1. */
  readonly ratio: number;
}

/** A checked copy, nearest first. */
export function readLevels(levels: readonly CrowdLevel[]): CrowdLevel[] {
  if (!Array.isArray(levels))
    throw typeError('wrong-type', 'ThreeCrowd', 'levels must be an array of { distance, ratio }.');
  const copies = Array.from(levels, (level: CrowdLevel | undefined, index) => {
    const { distance, ratio } = level ?? ({} as CrowdLevel);
    const refuse = (field: string, value: unknown, rule: string) =>
      rangeError('out-of-range', 'ThreeCrowd', `levels[${index}].${field} is ${show(value)}, but must be ${rule}.`, {
        value,
      });
    if (!(Number.isFinite(distance) && distance >= 0)) throw refuse('distance', distance, 'a finite number, 0 or more');
    if (!(Number.isFinite(ratio) && ratio > 0 && ratio <= 1)) throw refuse('ratio', ratio, 'above 0 and at most 1');
    return { distance, ratio };
  });
  return copies.sort((a, b) => a.distance - b.distance);
}

/** For each mesh, its indices at each level. They refer to the same vertices, so skins and morph targets still hold. */
export async function simplify(meshes: readonly ModelMesh[], levels: readonly CrowdLevel[]): Promise<Uint32Array[][]> {
  const { MeshoptSimplifier: simplifier } = await import('meshoptimizer/simplifier');
  await simplifier.ready;
  return meshes.map(({ mode, indices, attributes: { positions, normals, uvs } }) => {
    if (mode !== 'triangles') return [];
    const shades = new Float32Array((positions.length / 3) * 5);
    for (let vertex = 0; vertex * 3 < positions.length; vertex++) {
      if (normals) shades.set(normals.subarray(vertex * 3, vertex * 3 + 3), vertex * 5);
      if (uvs) shades.set(uvs[0].subarray(vertex * 2, vertex * 2 + 2), vertex * 5 + 3);
    }
    const weights = [0.2, 0.2, 0.2, 2, 2];
    return levels.map(({ ratio }) => {
      const count = Math.ceil((indices.length / 3) * ratio) * 3;
      // Without the first flag, a mesh that is flat-shaded or has no indices is all seams, and stays as it is.
      const flags = ['Permissive', 'Regularize'] as const;
      const [kept] = simplifier.simplifyWithAttributes(indices, positions, 3, shades, 5, weights, null, count, 1, [
        ...flags,
      ]);
      return kept.length > 0 ? kept : indices;
    });
  });
}

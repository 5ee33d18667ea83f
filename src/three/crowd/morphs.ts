import type { DataTexture } from 'three';
import type { Model } from '../../animation/index.js';
import type { RecordLayout } from './records.js';
import { createTexture, widthFor } from './textures.js';

/** Every morph target of a model in one texture, so that one shader serves all its meshes. */
export interface Morphs {
  /**
   * A node's block begins with a texel that holds where a record has its weights, and how many they are. Then each
   * vertex has, for each target, a texel for the offset of its position and one for that of its normal.
   */
  readonly texture: DataTexture;
  /** The first texel of each node's block. */
  readonly blocks: ReadonlyMap<number, number>;
}

export function packMorphs({ nodes, meshes }: Model, { weightsByNode }: RecordLayout): Morphs | null {
  if (weightsByNode.size === 0) return null;
  // The meshes of one node come of one geometry.
  const meshOf = (node: number) => meshes[nodes[node].meshes[0]];
  const blocks = new Map<number, number>();
  let texels = 0;
  for (const node of weightsByNode.keys()) {
    const { attributes, targets } = meshOf(node);
    blocks.set(node, texels);
    texels += 1 + (attributes.positions.length / 3) * targets.length * 2;
  }

  const texture = createTexture(texels, widthFor(texels));
  const data = texture.image.data as Float32Array;
  for (const [node, block] of blocks) {
    const { targets } = meshOf(node);
    data.set([weightsByNode.get(node)?.to as number, targets.length], block * 4);
    targets.forEach(({ positions, normals }, target) => {
      for (const [kind, offsets] of [positions, normals].entries()) {
        offsets?.forEach((offset, at) => {
          data[(block + 1 + (Math.floor(at / 3) * targets.length + target) * 2 + kind) * 4 + (at % 3)] = offset;
        });
      }
    });
  }
  return { texture, blocks };
}

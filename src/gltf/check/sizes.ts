import { Accessor, type GLTF } from '#gltf-core';
import { type Gltf, meshoptOf } from '../json.js';
import { checkDecodedBytes, checkLimit } from '../limits.js';
import type { Scene } from './scene.js';
import { instanceCount } from './uses.js';

/** Adds up what decoding and drawing the file would take, from its counts alone, and refuses it past the limits. */
export function checkSizes(json: Gltf, scene: Scene, uses: readonly number[], storedBytes: number): void {
  const meshes = json.meshes.map((mesh) => measure(json, mesh));
  const drawn = (field: keyof MeshSize): number =>
    sum(json.nodes, (node, index) =>
      node.mesh === undefined || !scene.drawn[index] ? 0 : (instanceCount(json, node) ?? 1) * meshes[node.mesh][field],
    );
  checkLimit(drawn('primitives'), 'meshes to draw');
  checkLimit(drawn('vertices'), 'vertices to draw');
  checkLimit(drawn('indices'), 'indices to draw');
  checkLimit(drawn('targets'), 'morph weights to hold');
  checkLimit(drawn('offsets'), 'morph offsets to add');

  const numbers = sum(
    uses,
    (index) => json.accessors[index].count * Accessor.getElementSize(json.accessors[index].type),
  );
  // A view is copied out if it is compressed or an image, and a node's instances become matrices.
  const views = sum(json.bufferViews, (view) => (meshoptOf(view) ? view.byteLength : 0));
  const images = sum(json.images, ({ bufferView }) =>
    bufferView === undefined ? 0 : json.bufferViews[bufferView].byteLength,
  );
  checkDecodedBytes(4 * numbers + views + images, storedBytes);
}

type MeshSize = Record<'primitives' | 'vertices' | 'indices' | 'targets' | 'offsets', number>;

function measure({ accessors }: Gltf, { primitives }: GLTF.IMesh): MeshSize {
  const vertices = ({ attributes }: GLTF.IMeshPrimitive) => accessors[attributes.POSITION]?.count ?? 0;
  const listed = (primitive: GLTF.IMeshPrimitive) => accessors[primitive.indices ?? -1]?.count ?? vertices(primitive);
  return {
    primitives: Math.max(primitives.length, 1),
    vertices: sum(primitives, vertices),
    // Strips and fans make a triangle of each index.
    indices: sum(primitives, (primitive) => listed(primitive) * ((primitive.mode ?? 4) > 4 ? 3 : 1)),
    targets: sum(primitives, ({ targets = [] }) => targets.length),
    offsets: sum(primitives, (primitive) => vertices(primitive) * (primitive.targets?.length ?? 0)),
  };
}

export function sum<Item>(items: readonly Item[], amount: (item: Item, index: number) => number): number {
  return items.reduce((total, item, index) => total + amount(item, index), 0);
}

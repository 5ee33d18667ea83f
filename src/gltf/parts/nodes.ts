import type { GLTF } from '#gltf-core';
import type { NodeParts } from '../../animation/model/model-types.js';
import * as mat4 from '../../math/mat4/index.js';
import * as quat from '../../math/quat/index.js';
import * as vec3 from '../../math/vec3/index.js';
import { isHidden, type Scene } from '../check/scene.js';
import { instanceCount } from '../check/uses.js';
import type { ReadAccessor } from '../data/accessors.js';
import { extensionsOf, type Gltf } from '../json.js';
import type { Warn } from '../messages.js';

/** Every node, at its index in the file. One outside the scene draws nothing, but may still be a joint. */
export function readNodes(json: Gltf, scene: Scene, groups: number[][], read: ReadAccessor, warn: Warn): NodeParts[] {
  return json.nodes.map((node, index) => {
    const { name, matrix, translation, rotation, scale, mesh, skin } = node;
    // An exporter may write an identity matrix beside the parts, and means the parts.
    const hasMatrix = matrix && !((translation || rotation || scale) && mat4.equals(matrix, mat4.identity(), 0));
    const placed = {
      name,
      parent: scene.parents[index],
      hidden: isHidden(node),
      ...(hasMatrix ? { matrix } : { translation, rotation, scale }),
    };
    if (mesh === undefined || !scene.drawn[index] || groups[mesh].length === 0) return placed;
    const { primitives, weights } = json.meshes[mesh];
    const targets = primitives.reduce(
      (most, part) => Math.max(most, 'POSITION' in part.attributes ? (part.targets?.length ?? 0) : 0),
      0,
    );
    const instances = readInstances(json, node, read);
    // A skin alone places what it deforms, so glTF gives the two together no meaning. This is how three.js draws them.
    if (instances && skin !== undefined)
      warn(`nodes[${index}] has both a skin and instances; its copies are not skinned`);
    return {
      ...placed,
      meshes: groups[mesh],
      skin: instances ? null : skin,
      weights: Array.from({ length: targets }, (_, target) => (node.weights ?? weights)?.[target] ?? 0),
      instances,
    };
  });
}

function readInstances(json: Gltf, node: GLTF.INode, read: ReadAccessor): Float32Array | null {
  const count = instanceCount(json, node);
  if (count === null) return null;
  const { TRANSLATION, ROTATION, SCALE } = extensionsOf(node).EXT_mesh_gpu_instancing?.attributes ?? {};
  const matrices = new Float32Array(16 * count);
  for (let copy = 0; copy < count; copy++) {
    const matrix = mat4.compose({
      translation: TRANSLATION === undefined ? undefined : vec3.load(read(TRANSLATION), 3 * copy),
      // A quantized rotation is not quite of unit length.
      rotation: ROTATION === undefined ? undefined : quat.normalize(quat.load(read(ROTATION), 4 * copy)),
      scale: SCALE === undefined ? undefined : vec3.load(read(SCALE), 3 * copy),
    });
    mat4.store(matrix, matrices, 16 * copy);
  }
  return matrices;
}

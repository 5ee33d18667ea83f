import type { ClipParts, MeshParts, NodeParts } from '../../animation/model/model-types.js';
import type { ReadAccessor } from '../data/accessors.js';
import { extensionsOf, type Gltf } from '../json.js';
import { quote } from '../messages.js';

const INTERPOLATIONS = { STEP: 'step', LINEAR: 'linear', CUBICSPLINE: 'cubic' } as const;

/** Every animation, at its index in the file. A channel that moves no node, as under `KHR_animation_pointer`, is skipped. */
export function readClips(json: Gltf, nodes: NodeParts[], meshes: MeshParts[], read: ReadAccessor): ClipParts[] {
  const moves = (node: number, path: string): boolean =>
    path === 'weights'
      ? (nodes[node].meshes ?? []).some((mesh) => meshes[mesh].targets?.length)
      : ['translation', 'rotation', 'scale'].includes(path);
  return json.animations.map(({ name, channels = [], samplers = [] }) => ({
    name,
    channels: channels.flatMap(({ sampler, target: { node, path } }) => {
      if (node === undefined || !moves(node, path)) return [];
      const { input, output, interpolation = 'LINEAR' } = samplers[sampler];
      return { node, path, interpolation: INTERPOLATIONS[interpolation], times: read(input), values: read(output) };
    }),
  }));
}

/** A warning for each clip that would have moved a node by a pointer, and so poses otherwise than in some viewers. */
export function listSkippedMotion({ animations }: Gltf): string[] {
  return animations.flatMap(({ name, channels = [] }, index) =>
    channels.some(({ target }) => /^\/nodes\//.test(extensionsOf(target).KHR_animation_pointer?.pointer ?? ''))
      ? `clip ${name ? quote(name) : index}: its channels that change nodes by KHR_animation_pointer are skipped`
      : [],
  );
}

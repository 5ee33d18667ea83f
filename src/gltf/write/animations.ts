import type { GLTF } from '#gltf-core';
import type { ClipChannel, Model, ModelClip } from '../../animation/model/model-types.js';
import { unitRotation } from '../../animation/model/rig.js';
import { rangeError } from '../../errors/index.js';
import { mat4 } from '../../math/index.js';
import { quote } from '../messages.js';
import type { GlbPackage } from './package.js';

const INTERPOLATIONS = { step: 'STEP', linear: 'LINEAR', cubic: 'CUBICSPLINE' } as const;
const TYPES = { translation: 'VEC3', rotation: 'VEC4', scale: 'VEC3', weights: 'SCALAR' } as const;
/** The shear that rounding leaves in a matrix of floats. */
const ROUNDING = 1e-4;

/** Adds a clip, whose channels conform to glTF, to the file that `model` was read from. */
export function addAnimation(file: GlbPackage, model: Model, clip: ModelClip): void {
  const { json } = file;
  const nodes = json.nodes as GLTF.INode[];
  const animation: GLTF.IAnimation = { ...(clip.name && { name: clip.name }), channels: [], samplers: [] };
  const timelines = new Map<string, number>();
  const add = (
    target: object,
    times: Float32Array,
    output: number,
    interpolation: GLTF.AnimationSamplerInterpolation,
  ): void => {
    const key = times.join();
    const input =
      timelines.get(key) ?? file.addAccessor(times, 'SCALAR', { min: [times[0]], max: [times[times.length - 1]] });
    timelines.set(key, input);
    animation.channels.push({
      sampler: animation.samplers.push({ input, output, interpolation }) - 1,
      target: target as GLTF.IAnimationChannelTarget,
    });
  };

  for (const { node, path, interpolation, times, values } of withDuration(model, clip)) {
    splitMatrix(nodes[node], model, node);
    add({ node, path }, times, file.addAccessor(values, TYPES[path]), INTERPOLATIONS[interpolation]);
  }
  for (const { node, times, values } of clip.visibility ?? []) {
    json.extensionsUsed = [
      ...new Set([...(json.extensionsUsed ?? []), 'KHR_animation_pointer', 'KHR_node_visibility']),
    ];
    nodes[node].extensions = { KHR_node_visibility: {}, ...nodes[node].extensions };
    const pointer = `/nodes/${node}/extensions/KHR_node_visibility/visible`;
    add(
      { path: 'pointer', extensions: { KHR_animation_pointer: { pointer } } },
      times,
      file.addAccessor(Uint8Array.from(values), 'SCALAR'),
      'STEP',
    );
  }
  json.animations = [...(json.animations ?? []), animation];
}

/** In glTF a clip lasts until its last key, and must have one. So a channel may have to hold still until the end. */
function withDuration({ nodes }: Model, { channels, visibility = [], duration }: ModelClip): readonly ClipChannel[] {
  if ([...channels, ...visibility].some(({ times }) => times[times.length - 1] >= duration)) return channels;
  const [first, ...others] = channels;
  if (!first) {
    if (nodes.length === 0) throw rangeError('invalid-model', 'writeClips', 'the file has no node for a clip to move.');
    const node = Math.max(
      0,
      nodes.findIndex(({ matrix }) => !matrix),
    );
    return [
      {
        node,
        path: 'translation',
        interpolation: 'step',
        times: Float32Array.of(duration),
        values: Float32Array.from(nodes[node].translation),
      },
    ];
  }
  const size = first.values.length / first.times.length;
  const values = new Float32Array(first.values.length + size);
  values.set(first.values);
  values.copyWithin(-size, -2 * size);
  if (first.interpolation === 'cubic') values.fill(0, (-4 * size) / 3, (-2 * size) / 3);
  return [{ ...first, times: Float32Array.from([...first.times, duration]), values }, ...others];
}

/** glTF forbids animating a node that has a matrix, so that becomes the same transform in its three parts. */
function splitMatrix(node: GLTF.INode, model: Model, index: number): void {
  if (!node.matrix) return;
  delete node.matrix;
  const { name, matrix, translation, rotation, scale } = model.nodes[index];
  if (matrix && mat4.decompose(matrix).shear.some((shear) => Math.abs(shear) > ROUNDING)) {
    const reason = `node ${name ? quote(name) : index} has a matrix with a shear, and glTF cannot animate that.`;
    throw rangeError('unsupported', 'writeClips', reason, { node: index });
  }
  Object.assign(node, { translation: [...translation], rotation: unitRotation(rotation), scale: [...scale] });
}

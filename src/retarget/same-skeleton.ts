import type { Figure } from '../animation/humanoid/find.js';
import { rootMotionJoint } from '../animation/humanoid/index.js';
import { ModelInstance } from '../animation/instance/instance.js';
import { bindNodes } from '../animation/model/bind-nodes.js';
import { createModel, recordOf } from '../animation/model/create.js';
import type { ClipChannel, Model } from '../animation/model/model-types.js';
import { unitRotation } from '../animation/model/rig.js';
import { withClips } from '../animation/model/with-clips.js';
import { mat4, quat, vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import { UP } from './rotations.js';

/** The share of the source's joints that must be found by name. A rig may have gained a socket or two. */
const LEAST_BOUND = 0.8;
/** What two exports of one skeleton may differ by. */
const ROUNDING = 1e-4;

/** Whether the target has the source's skeleton, rest pose and all; or only its names; or neither. */
export function compareSkeletons(target: Model, source: Model): 'same' | 'named' | 'other' {
  const places = bindNodes(target, source, recordOf('retarget', source).order);
  const keyed = source.clips.flatMap(({ channels }) => channels.map(({ node }) => node));
  const unskinned = source.nodes.flatMap(({ meshes }, node) => (meshes.length === 0 ? node : []));
  const joints = [
    ...new Set([...keyed, ...(source.skins.length > 0 ? source.skins.flatMap((skin) => skin.joints) : unskinned)]),
  ];
  const bound = joints.filter((node) => places[node] >= 0);
  if (bound.length === 0 || bound.length < LEAST_BOUND * joints.length) return 'other';

  const [own, given] = [new ModelInstance(target), new ModelInstance(source)];
  const size = bound.reduce((most, node) => Math.max(most, vec3.length(vec3.load(given.worldMatrix(node), 12))), 0);
  const restsAlike = (node: number): boolean => {
    const [a, b] = [target.nodes[places[node]], source.nodes[node]];
    return (
      vec3.distance(vec3.load(own.worldMatrix(places[node]), 12), vec3.load(given.worldMatrix(node), 12)) <=
        ROUNDING * size &&
      vec3.equals(a.scale, b.scale, ROUNDING) &&
      quat.equals(unitRotation(a.rotation), unitRotation(b.rotation), ROUNDING) &&
      (b.parent < 0 || places[b.parent] < 0 || places[b.parent] === a.parent)
    );
  };
  if (keyed.every((node) => places[node] >= 0) && bound.every(restsAlike)) return 'same';
  return bound.filter((node) => source.nodes[node].name !== '').length >= LEAST_BOUND * joints.length
    ? 'named'
    : 'other';
}

/** The target with some of the source's clips, bound by name. `figure` is the source's, if it is a humanoid. */
export function bindClips(
  target: Model,
  source: Model,
  clips: readonly number[],
  figure: Figure | null,
  { inPlace, onWarning }: { inPlace?: boolean; onWarning?: (message: string) => void },
): Model {
  let chosen = clips.map((clip) => source.clips[clip]);
  if (inPlace) {
    const travellers = [rootMotionJoint('retarget', source, figure?.bones), figure?.bones.hips];
    const rest = new ModelInstance(source);
    const hold = (channel: ClipChannel): ClipChannel => {
      return channel.path === 'translation' && travellers.includes(channel.node)
        ? holdInPlace(channel, rest, figure?.up ?? UP)
        : channel;
    };
    chosen = chosen.map((clip) => ({ ...clip, channels: clip.channels.map(hold) }));
  }
  return withClips(target, createModel({ ...source, clips: chosen }), { onWarning });
}

/** A channel that only rises and falls from the node's place at rest. */
function holdInPlace(channel: ClipChannel, rest: ModelInstance, up: Vec3): ClipChannel {
  const { parent, translation } = rest.model.nodes[channel.node];
  const toWorld = parent < 0 ? mat4.identity() : rest.worldMatrix(parent);
  const localUp = mat4.transformDirection(mat4.tryInvert(toWorld) ?? toWorld, up);
  const values = channel.values.slice();
  for (let at = 0; at < values.length; at += 3) {
    const isTangent = channel.interpolation === 'cubic' && at % 9 !== 3;
    const base = isTangent ? [0, 0, 0] : translation;
    const rise = vec3.dot(mat4.transformDirection(toWorld, vec3.subtract(vec3.load(values, at), base)), up);
    vec3.store(vec3.addScaled(base, localUp, rise), values, at);
  }
  return { ...channel, values };
}

// Changes to an instance's pose that come after its clips.
import { mat4 } from '../../math/index.js';
import type { ModelMesh } from '../model/model-types.js';
import { Names, show } from '../model/names.js';
import type { DrawnMesh } from '../model/rig.js';
import {
  checkMatrices,
  checkNumbers,
  checkTransform,
  type NodeTransform,
  type SpaceOptions,
  writeParts,
  writeWorldParts,
} from '../pose/local-transforms.js';
import { pinSkin, unpin } from '../pose/pins.js';
import type { InstanceState } from './state.js';

export type MorphWeights = ArrayLike<number> | Readonly<Record<string, number>>;

const parentWorld = /* @__PURE__ */ mat4.identity();
const world = /* @__PURE__ */ mat4.identity();
const targetNames = /* @__PURE__ */ new WeakMap<ModelMesh, Names>();

export function setJoint(
  state: InstanceState,
  joint: string | number,
  parts: NodeTransform,
  options?: SpaceOptions,
): void {
  const caller = 'ModelInstance.setJoint';
  const { rig } = state.runtime;
  const node = rig.nodeNames.find(caller, joint);
  const inWorld = checkTransform(caller, parts, options);
  const { pose } = state;
  if (inWorld) {
    state.worldMatrix(node, world);
    state.worldMatrix(rig.tree.parents[node], parentWorld);
  }
  if (pose.pins) unpin(caller, rig, pose, node);
  if (inWorld) writeWorldParts(caller, pose.values, node, parentWorld, world, parts);
  else writeParts(pose.values, node, parts);
  state.touchNode(node);
}

export function setJointMatrices(state: InstanceState, index: string | number, matrices: ArrayLike<number>): void {
  const caller = 'ModelInstance.setJointMatrices';
  const { rig } = state.runtime;
  const skin = rig.model.skins[rig.skinNames.find(caller, index)];
  checkMatrices(caller, 'matrices', matrices, skin.joints.length);
  pinSkin(caller, rig, state.pose, skin, state.transform, matrices);
  state.touch();
}

export function setMorphWeights(state: InstanceState, name: string | number, weights: MorphWeights): void {
  const named = state.runtime.rig.findMeshes('ModelInstance.setMorphWeights', name);
  const anyMorphed = named.some(isMorphed);
  // All are checked before any is written.
  for (let pass = 0; pass < 2; pass++) {
    for (let index = 0; index < named.length; index++) {
      if (!anyMorphed || isMorphed(named[index]))
        writeWeights(named[index], weights, pass === 0 ? null : state.pose.values);
    }
  }
  state.touch();
}

const isMorphed = ({ source }: DrawnMesh) => source.targets.length > 0;

function writeWeights({ source, weightsAt }: DrawnMesh, weights: MorphWeights, values: Float64Array | null): void {
  const caller = 'ModelInstance.setMorphWeights';
  if (Array.isArray(weights) || ArrayBuffer.isView(weights) || typeof weights !== 'object' || weights === null) {
    checkNumbers(caller, 'weights', weights as ArrayLike<number>, source.targets.length);
    values?.set(weights as ArrayLike<number>, weightsAt);
    return;
  }
  if (!targetNames.has(source)) targetNames.set(source, new Names('morph target', source.targets));
  for (const name in weights) {
    if (!Object.hasOwn(weights, name)) continue;
    const weight = (weights as Record<string, number>)[name];
    if (!Number.isFinite(weight)) checkNumbers(caller, `the weight of ${show(name)}`, [weight], 1);
    const target = (targetNames.get(source) as Names).findKey(caller, name);
    if (values) values[weightsAt + target] = weight;
  }
}

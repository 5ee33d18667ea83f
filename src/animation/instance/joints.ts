// Changes to an instance's joints that come after its clips.
import { mat4 } from '../../math/index.js';
import type { Mat4 } from '../../types/index.js';
import type { ModelSkin } from '../model/model-types.js';
import {
  checkMatrices,
  checkTransform,
  loadAffine,
  type NodeTransform,
  relativeTo,
  type SpaceOptions,
  writeMatrix,
  writeParts,
  writeWorldParts,
} from '../pose/local-transforms.js';
import type { InstanceState } from './state.js';

const bindMatrices = /* @__PURE__ */ new WeakMap<ModelSkin, Mat4[]>();

export function setJoint(
  state: InstanceState,
  joint: string | number,
  parts: NodeTransform,
  options?: SpaceOptions,
): void {
  const caller = 'ModelInstance.setJoint';
  const { pose, runtime } = state;
  const node = runtime.rig.nodeNames.find(caller, joint);
  const inWorld = checkTransform(caller, parts, options);
  if (pose.pins) unpin(caller, state, pose.pins, node);
  if (inWorld) {
    const parentWorld = state.worldMatrix(runtime.rig.model.nodes[node].parent);
    writeWorldParts(caller, pose.values, node, parentWorld, state.worldMatrix(node), parts);
  } else {
    writeParts(pose.values, node, parts);
  }
  pose.touch();
}

/** Hands a node and all below it back to their local transforms, without moving them, so that they follow it. */
function unpin(caller: string, state: InstanceState, pins: Float64Array, top: number): void {
  const { steps, model } = state.runtime.rig;
  const below = new Uint8Array(model.nodes.length);
  const locals = new Map<number, Mat4>();
  for (let step = 0; step < steps.length; step += 2) {
    const [node, parent] = [steps[step], steps[step + 1]];
    below[node] = node === top || below[parent] ? 1 : 0;
    if (!below[node] || pins[node * 16 + 15] === 0) continue;
    locals.set(
      node,
      relativeTo(caller, `the parent of node ${node}`, state.worldMatrix(parent), state.worldMatrix(node)),
    );
  }
  for (const [node, local] of locals) {
    writeMatrix(state.pose.values, node, local);
    pins[node * 16 + 15] = 0;
  }
}

/** Pins each joint where its matrix says, and not by a local transform: under a parent of no size, there is none. */
export function setJointMatrices(state: InstanceState, index: string | number, matrices: ArrayLike<number>): void {
  const caller = 'ModelInstance.setJointMatrices';
  const { pose, runtime } = state;
  const { skins, nodes } = runtime.rig.model;
  const skin = skins[runtime.rig.skinNames.find(caller, index)];
  checkMatrices(caller, 'matrices', matrices, skin.joints.length);
  const m = mat4.identity();
  const worldToModel = relativeTo(caller, 'the transform', state.worldMatrix(-1), m);
  let binds = bindMatrices.get(skin);
  if (!binds) {
    binds = skin.joints.map((_, joint) => {
      return relativeTo(caller, `inverse bind matrix ${joint}`, loadAffine(skin.inverseBindMatrices, joint * 16), m);
    });
    bindMatrices.set(skin, binds);
  }

  pose.pins ??= new Float64Array(nodes.length * 16);
  for (let joint = 0; joint < binds.length; joint++) {
    mat4.multiply(worldToModel, loadAffine(matrices, joint * 16, m), m);
    mat4.store(mat4.multiply(m, binds[joint], m), pose.pins, skin.joints[joint] * 16);
  }
  pose.touch();
}

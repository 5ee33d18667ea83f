// A pin places a node in the model's space by a matrix, since under a parent of no size no local transform would.
import { mat4 } from '../../math/index.js';
import type { Mat4, Mat4Like } from '../../types/index.js';
import type { ModelSkin } from '../model/model-types.js';
import type { Rig } from '../model/rig.js';
import { blankParts, loadAffine, readParts, relativeTo, writeMatrix } from './local-transforms.js';

/** A pose's values, and sixteen numbers a node, of which the last is 0 unless the node is pinned. */
interface Pinned {
  readonly values: Float64Array;
  pins: Float64Array | null;
}

const IDENTITY = /* @__PURE__ */ mat4.identity();
const parts = /* @__PURE__ */ blankParts();
const step = /* @__PURE__ */ mat4.identity();
const worldToModel = /* @__PURE__ */ mat4.identity();
const bindMatrices = /* @__PURE__ */ new WeakMap<ModelSkin, Mat4[]>();

export function isPinned({ pins }: Pinned, node: number): boolean {
  return pins !== null && pins[node * 16 + 15] !== 0;
}

/** From a node's space to the model's. The node −1 is the model. */
export function modelMatrix({ tree }: Rig, pose: Pinned, start: number): Mat4 {
  const matrix = mat4.identity();
  for (let node = start; node >= 0; node = tree.parents[node]) {
    if (isPinned(pose, node))
      return mat4.multiply(mat4.load(pose.pins as Float64Array, node * 16, step), matrix, matrix);
    mat4.multiply(mat4.compose(readParts(pose.values, node, parts), step), matrix, matrix);
  }
  return matrix;
}

/** The local matrix that would put a pinned node where it is. It throws under a flat parent. */
export function pinnedLocal(caller: string, rig: Rig, pose: Pinned, node: number): Mat4 {
  const parent = modelMatrix(rig, pose, rig.tree.parents[node]);
  return relativeTo(caller, `the parent of node ${node}`, parent, modelMatrix(rig, pose, node));
}

/** Hands `top` and all below it back to their local transforms, without moving them. The node −1 is above them all. */
export function unpin(caller: string, rig: Rig, pose: Pinned, top: number): void {
  const tops = rig.tree.findNearest((node) => node === top);
  const pinned = [...tops.keys()].filter((node) => tops[node] === top && isPinned(pose, node));
  const locals = pinned.map((node) => pinnedLocal(caller, rig, pose, node));
  pinned.forEach((node, index) => {
    writeMatrix(pose.values, node, locals[index]);
    (pose.pins as Float64Array)[node * 16 + 15] = 0;
  });
}

/** Pins each joint of a skin where its joint matrix says, which is in the world that `transform` places the model in. */
export function pinSkin(
  caller: string,
  rig: Rig,
  pose: Pinned,
  skin: ModelSkin,
  transform: Mat4Like,
  matrices: ArrayLike<number>,
): void {
  relativeTo(caller, 'the transform', transform, IDENTITY, worldToModel);
  const binds = bindMatrices.get(skin) ?? invertBinds(caller, skin);
  pose.pins ??= new Float64Array(rig.model.nodes.length * 16);
  for (let joint = 0; joint < binds.length; joint++) {
    mat4.multiply(worldToModel, loadAffine(matrices, joint * 16, step), step);
    mat4.store(mat4.multiply(step, binds[joint], step), pose.pins, skin.joints[joint] * 16);
  }
}

function invertBinds(caller: string, skin: ModelSkin): Mat4[] {
  const binds = skin.joints.map((_, joint) => {
    return relativeTo(
      caller,
      `inverse bind matrix ${joint}`,
      loadAffine(skin.inverseBindMatrices, joint * 16),
      IDENTITY,
    );
  });
  bindMatrices.set(skin, binds);
  return binds;
}

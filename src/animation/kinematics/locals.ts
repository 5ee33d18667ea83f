import { mat4, quat, vec3 } from '../../math/index.js';
import type { Mat4, Quat, Vec3 } from '../../types/index.js';
import type { TransformParts } from '../../types/parts.js';
import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../wasm/layouts/animation.js';
import type { InstanceState } from '../instance/state.js';

const parts: TransformParts = {
  translation: [0.5, 0, 0],
  rotation: [0.5, 0, 0, 1],
  scale: [0.5, 1, 1],
  shear: [0.5, 0, 0],
};
const local = /* @__PURE__ */ mat4.identity();

export function readLocal(state: InstanceState, node: number, out: TransformParts): TransformParts {
  const { values } = state.pose;
  vec3.load(values, node * LOCAL_SIZE + TRANSLATION, out.translation);
  quat.load(values, node * LOCAL_SIZE + ROTATION, out.rotation);
  vec3.load(values, node * LOCAL_SIZE + SCALE, out.scale);
  vec3.load(values, node * LOCAL_SIZE + SHEAR, out.shear);
  return out;
}

export function writeRotation(state: InstanceState, node: number, rotation: Quat): void {
  quat.store(rotation, state.pose.values, node * LOCAL_SIZE + ROTATION);
  state.pose.touch();
}

export function writeTranslation(state: InstanceState, node: number, translation: Vec3): void {
  vec3.store(translation, state.pose.values, node * LOCAL_SIZE + TRANSLATION);
  state.pose.touch();
}

export function worldOf(state: InstanceState, node: number, out: Mat4): Mat4 {
  if (node < 0) return state.worldMatrix(-1, out);
  worldOf(state, state.runtime.rig.model.nodes[node].parent, out);
  return mat4.multiply(out, mat4.compose(readLocal(state, node, parts), local), out);
}

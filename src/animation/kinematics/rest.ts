// What the solvers learn from a model's rest pose.
import { mat4 } from '../../math/index.js';
import type { Mat4 } from '../../types/index.js';
import { ModelInstance } from '../instance/instance.js';
import type { Model } from '../model/model-types.js';

export interface RestFrame {
  readonly toModel: Mat4;
  /** The identity for a node that is flat. */
  readonly fromModel: Mat4;
}

const known = /* @__PURE__ */ new WeakMap<Model, RestFrame[]>();

/** Each node's matrix at rest. */
export function restFrames(model: Model): readonly RestFrame[] {
  return known.get(model) ?? measure(model);
}

function measure(model: Model): RestFrame[] {
  const instance = new ModelInstance(model);
  const frames = model.nodes.map((_, node) => {
    const toModel = instance.worldMatrix(node);
    return { toModel, fromModel: mat4.tryInvert(toModel) ?? mat4.identity() };
  });
  known.set(model, frames);
  return frames;
}

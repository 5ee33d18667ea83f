import type { Model, ModelNode } from './model-types.js';

/** By a model's nodes, which the models that add clips to it share. */
const aliases = /* @__PURE__ */ new WeakMap<readonly ModelNode[], ReadonlyMap<string, number>>();

/** Lets a model's nodes answer to other names too, such as an engine's. Call it before the model is used. */
export function setAliases(model: Model, nodes: ReadonlyMap<string, number>): void {
  aliases.set(model.nodes, nodes);
}

export function aliasesOf(model: Model): ReadonlyMap<string, number> | undefined {
  return aliases.get(model.nodes);
}

import { Checker } from './checker.js';
import { readClip } from './clips.js';
import { readImage, readMaterial } from './materials.js';
import { readMesh } from './meshes.js';
import type { Model, ModelParts } from './model-types.js';
import { orderNodes, readNodes, readSkin } from './nodes.js';

/** What is known of a model beyond its data. */
interface ModelRecord {
  /** Its nodes, parents first. */
  readonly order: Int32Array;
  /** What its instances share, once there is one. */
  shared?: { dispose(): void };
}

const records = /* @__PURE__ */ new WeakMap<object, ModelRecord>();

/**
 * A model from arrays, which are copied. It throws a `RangeError` that names the part for an index out of range, a
 * number that is not finite, an array of the wrong length or a cycle of nodes. Joint weights are scaled to sum to one.
 * A model's structured clone is valid `parts`, and gives the same model, bit for bit.
 */
export function createModel(parts: ModelParts): Model {
  if (!Array.isArray(parts?.nodes)) throw new RangeError('createModel: the parts need an array of nodes.');
  const check = new Checker();
  const images = check.each('image', parts.images, (image, name) => readImage(check, image, name));
  const materials = check.each('material', parts.materials, (part, name) => {
    return readMaterial(check, part, name, images.length);
  });
  const meshes = check.each('mesh', parts.meshes, (mesh, name) => readMesh(check, mesh, name, materials.length));
  const skins = check.each('skin', parts.skins, (skin, name) => readSkin(check, skin, name, parts.nodes.length));
  const nodes = readNodes(check, parts.nodes, meshes, skins);
  const record: ModelRecord = { order: orderNodes(check, nodes) };
  const clips = check.each('clip', parts.clips, (clip, name) => readClip(check, clip, name, nodes));

  const model: Model = { nodes, skins, meshes, materials, images, clips, dispose: () => record.shared?.dispose() };
  records.set(model, record);
  // A structured clone refuses functions, but skips what is not enumerable.
  return Object.defineProperty(model, 'dispose', { enumerable: false });
}

/** Kernels trust a model's indices, so only one that was checked will do. */
export function recordOf(caller: string, model: Model): ModelRecord {
  const record = records.get(model);
  if (record) return record;
  const hint = model instanceof Promise ? ' This is a promise: await it first.' : '';
  throw new TypeError(`${caller}: the model must be one that createModel or loadModel gave.${hint}`);
}

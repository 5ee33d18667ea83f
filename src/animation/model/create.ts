import { rangeError, typeError } from '../../errors/index.js';
import { Checker } from './checker.js';
import { readClip } from './clips.js';
import { readImage, readMaterial } from './materials.js';
import { readMesh } from './meshes.js';
import type { ClipParts, Model, ModelParts } from './model-types.js';
import { orderNodes, readHumanoidBones, readNodes, readSkin } from './nodes.js';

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
  if (!Array.isArray(parts?.nodes))
    throw rangeError('invalid-model', 'createModel', 'the parts need an array of nodes.');
  const check = new Checker('createModel');
  const images = check.each('image', parts.images, (image, name) => readImage(check, image, name));
  const materials = check.each('material', parts.materials, (part, name) => {
    return readMaterial(check, part, name, images.length);
  });
  const meshes = check.each('mesh', parts.meshes, (mesh, name) => readMesh(check, mesh, name, materials.length));
  const skins = check.each('skin', parts.skins, (skin, name) => readSkin(check, skin, name, parts.nodes.length));
  const nodes = readNodes(check, parts.nodes, meshes, skins);
  const order = orderNodes(check, nodes);
  const clips = check.each('clip', parts.clips, (clip, name) => readClip(check, clip, name, nodes));
  const humanoidBones = parts.humanoidBones && readHumanoidBones(check, parts.humanoidBones, nodes.length);
  return register({ nodes, skins, meshes, materials, images, clips, ...(humanoidBones && { humanoidBones }) }, order);
}

/**
 * A new model: that one, with these clips after its own. Only the clips are checked and copied; the rest is shared.
 * A name that is taken gets `_2`, or the next number that is free.
 */
export function addClips(caller: string, model: Model, clips: readonly ClipParts[]): Model {
  const { order } = recordOf(caller, model);
  const check = new Checker(caller);
  const taken = new Set(model.clips.map(({ name }) => name));
  const wanted = new Set(clips.map(({ name }) => name));
  const added = check.each('clip', clips, (clip, given) => {
    let name = given;
    for (let number = 2; name !== '' && (taken.has(name) || (name !== given && wanted.has(name))); number++) {
      name = `${given}_${number}`;
    }
    taken.add(name);
    return readClip(check, clip, name, model.nodes);
  });
  return register({ ...model, clips: [...model.clips, ...added] }, order);
}

function register(data: Omit<Model, 'dispose'>, order: Int32Array): Model {
  const record: ModelRecord = { order };
  const model: Model = { ...data, dispose: () => record.shared?.dispose() };
  records.set(model, record);
  // A structured clone refuses functions, but skips what is not enumerable.
  return Object.defineProperty(model, 'dispose', { enumerable: false });
}

/** Kernels trust a model's indices, so only one that was checked will do. */
export function recordOf(caller: string, model: Model): ModelRecord {
  const record = records.get(model);
  if (record) return record;
  const hint = model instanceof Promise ? ' This is a promise: await it first.' : '';
  throw typeError('wrong-type', caller, `the model must be one that createModel or loadModel gave.${hint}`);
}

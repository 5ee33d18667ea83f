import { createModel } from '../animation/index.js';
import type { Model } from '../animation/model/model-types.js';
import { checkRanges } from './check/ranges.js';
import { readScene } from './check/scene.js';
import { checkSchema } from './check/schema.js';
import { checkSizes, sum } from './check/sizes.js';
import { listAccessorUses } from './check/uses.js';
import { readContainer } from './container.js';
import { decodeAccessors } from './data/accessors.js';
import { listDracoPrimitives } from './data/draco.js';
import { Resources } from './data/resources.js';
import { decompressViews, sliceViews } from './data/views.js';
import { escapeControls, messageOf, quote } from './messages.js';
import { origins, readOrigin } from './origins.js';
import { listSkippedMotion, readClips } from './parts/clips.js';
import { readHumanoidBones } from './parts/humanoid.js';
import { readMaterials } from './parts/materials.js';
import { readMeshes } from './parts/meshes.js';
import { readNodes, readSkins } from './parts/nodes.js';
import { isPlace, openSource } from './sources/open.js';
import type { FileBytes, LoadOptions } from './sources/source-types.js';

/**
 * Reads the default scene of a `.glb` or `.gltf`, from a path, a URL or bytes. In a browser every string is a URL.
 * Nodes, skins, materials, images and clips keep their indices; each primitive becomes a mesh.
 *
 * The file cannot cause a read outside its own folder unless `root` names a wider one, nor use the network unless the
 * caller gave a URL. An image that cannot be had has `null` for its bytes. Any other fault rejects with one line that
 * names the cause, and a file past the limits on size is refused before its data is decoded.
 */
export async function loadModel(source: string | URL | FileBytes, options: LoadOptions = {}): Promise<Model> {
  try {
    return await load(source, options);
  } catch (cause) {
    options.signal?.throwIfAborted();
    const name = isPlace(source) ? String(source) : (source as File | undefined)?.name;
    const reason = escapeControls(messageOf(cause).replace(/^createModel: /, ''));
    throw new Error(`loadModel: cannot load ${name === undefined ? 'the model' : quote(name)}: ${reason}`, { cause });
  }
}

async function load(source: string | URL | FileBytes, options: LoadOptions): Promise<Model> {
  options.signal?.throwIfAborted();
  const { bytes, readSideFile } = await openSource(source, options);
  const container = readContainer(bytes);
  const json = checkSchema(container.json);
  checkRanges(json);
  const scene = readScene(json);

  const resources = new Resources(json, readSideFile);
  const buffers = await resources.buffers(container.binary);
  const storedViews = sliceViews(json, buffers);
  const dracoPrimitives = listDracoPrimitives(json, storedViews);
  const uses = listAccessorUses(json);
  checkSizes(
    json,
    scene,
    uses,
    sum(buffers, (buffer) => buffer.length),
  );

  const views = await decompressViews(json, storedViews);
  const read = await decodeAccessors(json, views, uses, dracoPrimitives);
  const { images, faults } = await resources.images((view) => views[view]);
  options.signal?.throwIfAborted();

  const { meshes, groups } = readMeshes(json, read);
  const nodes = readNodes(json, scene, groups, read);
  const warnings: string[] = [];
  const model = createModel({
    humanoidBones: readHumanoidBones(json, (message) => warnings.push(message)),
    nodes,
    meshes,
    skins: readSkins(json, read),
    clips: readClips(json, nodes, meshes, read),
    materials: readMaterials(json, images),
    images,
  });
  origins.set(model.materials, readOrigin(json, faults));
  for (const fault of [...faults.filter(Boolean), ...listSkippedMotion(json), ...warnings]) options.onWarning?.(fault);
  return model;
}

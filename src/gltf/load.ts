import { createModel } from '../animation/index.js';
import type { MeshParts, Model } from '../animation/model/model-types.js';
import { codedError, isTrihedronError } from '../errors/index.js';
import { listClips } from './check/channels.js';
import { warnOfUnreadExtensions } from './check/extensions.js';
import { raiseNeededFaults } from './check/needs.js';
import { checkRanges } from './check/ranges.js';
import { explainEmptiness, readScene } from './check/scene.js';
import { checkSchema } from './check/schema.js';
import { checkSizes, sum } from './check/sizes.js';
import { listAccessorUses } from './check/uses.js';
import { readContainer } from './container.js';
import { decodeAccessors } from './data/accessors.js';
import { Resources } from './data/resources.js';
import { decompressViews, sliceViews } from './data/views.js';
import { Faults } from './faults.js';
import { escapeControls, messageOf, quote } from './messages.js';
import { origins, readOrigin } from './origins.js';
import { readClips } from './parts/clips.js';
import { readHumanoidBones } from './parts/humanoid.js';
import { readMaterials } from './parts/materials.js';
import { readMeshes } from './parts/meshes.js';
import { readNodes } from './parts/nodes.js';
import { readSkins } from './parts/skins.js';
import { isPlace, openSource } from './sources/open.js';
import type { FileBytes, LoadOptions } from './sources/source-types.js';

/**
 * Reads the default scene of a `.glb`, `.gltf`, `.vrm` or `.vrma`, from a path, a URL or bytes. In a browser every string
 * is a URL. Nodes, skins, materials, images and clips keep their indices; each primitive becomes a mesh.
 *
 * The file cannot cause a read outside its own folder unless `root` names a wider one, nor use the network unless the
 * caller gave a URL. A broken part that the shape does not need, such as one channel or an image, is lost alone, and
 * `onWarning` hears of it. Any other fault rejects with a `code` and one line that names the cause, and a file past
 * the limits on size is refused before its data is decoded.
 */
export async function loadModel(source: string | URL | FileBytes, options: LoadOptions = {}): Promise<Model> {
  return (await loadFile('loadModel', source, options)).model;
}

/** A model, with the bytes of its own file and of each of its buffers. */
export interface LoadedFile {
  readonly model: Model;
  readonly bytes: Uint8Array;
  readonly buffers: readonly Uint8Array[];
}

/** `loadModel`, for a caller that needs the file too. */
export async function loadFile(
  caller: string,
  source: string | URL | FileBytes,
  options: LoadOptions,
): Promise<LoadedFile> {
  try {
    return await load(source, options);
  } catch (cause) {
    options.signal?.throwIfAborted();
    const file = isPlace(source) ? String(source) : (source as File | undefined)?.name;
    const parts = isTrihedronError(cause) ? cause : { code: 'unreadable-file', reason: messageOf(cause), details: {} };
    const problem = escapeControls(parts.reason);
    const reason = `cannot load ${file === undefined ? 'the model' : quote(file)}: ${problem}`;
    const code = parts.code === 'invalid-model' ? 'invalid-file' : parts.code;
    throw codedError(Error, code, caller, reason, { ...parts.details, file, problem, cause });
  }
}

async function load(source: string | URL | FileBytes, options: LoadOptions): Promise<LoadedFile> {
  options.signal?.throwIfAborted();
  const { bytes, readSideFile } = await openSource(source, options);
  const container = readContainer(bytes);
  const faults = new Faults();
  const json = checkSchema(container.json, faults);

  const resources = new Resources(json, readSideFile);
  const buffers = await resources.buffers(container.binary, faults);
  checkRanges(json, buffers, faults);
  const storedViews = sliceViews(json, buffers);
  const fileClips = listClips(json, faults);
  const scene = readScene(json, fileClips, faults);
  const uses = listAccessorUses(json, scene, fileClips, storedViews, faults);
  const storedBytes = sum(buffers, (buffer) => buffer.length);
  checkSizes(json, scene, uses, storedBytes);

  const views = await decompressViews(json, storedViews);
  const read = await decodeAccessors(json, views, uses);
  const { images, faults: imageFaults } = await resources.images((view) => {
    faults.raise(`view ${view}`);
    return views[view];
  });
  options.signal?.throwIfAborted();

  const { meshes, groups } = readMeshes(json, scene, read, faults);
  const nodes = readNodes(json, scene, groups, read, faults.warn);
  const skins = readSkins(json, nodes, meshes, read, faults);
  const parts = { nodes, meshes, skins, clips: readClips(fileClips, scene, nodes, read, faults) };
  raiseNeededFaults(json, scene, parts, faults);
  const humanoidBones = readHumanoidBones(json, faults.warn);
  const model = createModel({ ...parts, materials: readMaterials(json, images), images, humanoidBones });

  const sizes = groups.map((group) => sum(group, (mesh) => countCorners(meshes[mesh])));
  const emptiness = explainEmptiness(json, scene, sizes);
  // A file of clips alone is meant to draw nothing.
  if (emptiness && (json.meshes.length > 0 || fileClips.length === 0)) faults.warn(`nothing is drawn: ${emptiness}`);
  warnOfUnreadExtensions(json, faults.warn);
  origins.set(model.materials, readOrigin(json, imageFaults, emptiness));
  for (const warning of imageFaults.filter(Boolean)) options.onWarning?.(warning);
  for (const warning of faults.listWarnings()) options.onWarning?.(escapeControls(warning));
  return { model, bytes, buffers };
}

function countCorners({ indices, elements, attributes }: MeshParts): number {
  return (indices ?? elements ?? attributes.positions).length;
}

import type { Model, ModelInstance } from '../../animation/index.js';
import type { Uint8Result } from '../../types/buffers.js';
import { createIo } from '../io.js';
import { quote } from '../messages.js';
import { origins } from '../origins.js';
import { addMeshes, takeStill } from './geometry.js';
import { readLook } from './look.js';

/** What `bakeGlb` takes. */
export interface BakeOptions {
  /** Hears of each thing that the model's file held and the baked one lacks, such as a missing image or a camera. */
  readonly onWarning?: (message: string) => void;
}

/** The extensions whose work is done once a pose is baked, or which are written again where they are still needed. */
const SPENT =
  /_compression$|^(KHR_(mesh_quantization|node_visibility|animation_pointer|texture_(basisu|transform))|EXT_(mesh_gpu_instancing|texture_(webp|avif)))$/;

/**
 * The pose that an instance has at the call, as a `.glb` that needs no other file: the meshes that it draws, in world space,
 * with their names, UVs, colours, materials and images, and with no skin, morph target, clip or compression.
 * The instance and its arrays are not changed. It rejects with a `RangeError` if a posed position is not finite.
 */
export async function bakeGlb<World>(instance: ModelInstance<World>, options: BakeOptions = {}): Promise<Uint8Result> {
  const { model } = instance;
  const still = takeStill(instance as ModelInstance);
  const { ALL_EXTENSIONS } = await import('#gltf-extensions');
  const io = createIo().registerExtensions(ALL_EXTENSIONS);
  const used = still.nodes.flatMap(({ meshes }) => meshes.flatMap(({ source }) => source.material ?? []));
  const look = await readLook(io, model, [...new Set(used)], ALL_EXTENSIONS);
  addMeshes(look.document, still, look.materials);

  Object.assign(look.document.getRoot().getAsset(), {
    generator: 'Trihedron',
    copyright: origins.get(model.materials)?.copyright,
  });
  const bytes = await io.writeBinary(look.document);
  for (const loss of [...look.lostImages, ...listLosses(model, look.knownExtensions)])
    options.onWarning?.(`left out ${loss}`);
  return bytes as Uint8Result;
}

function listLosses(model: Model, known: readonly string[]): string[] {
  const { extensions = [], unread = [] } = origins.get(model.materials) ?? {};
  const lost = extensions.filter((name) => !known.includes(name) && !SPENT.test(name));
  return [...lost.map((name) => `the extension ${quote(name)}`), ...unread];
}

import type { Model, ModelParts } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { parseMocap } from 'trihedron/retarget';
import { kindOf, type Upload } from '../uploads.js';

/** What is drawn of a model. */
export interface Look extends Pick<Model, 'nodes' | 'skins' | 'meshes' | 'materials'> {
  readonly images: readonly (ImageBitmap | null)[];
}

/** What is posed of a model. Each mesh is one point, so that the page can give it other clips without copying vertices. */
export function rigOf({ nodes, skins, meshes, clips }: Model): ModelParts {
  return {
    nodes: nodes.map((node) => ({ ...node, skin: null, instances: null })),
    meshes: meshes.map(({ targets }) => ({
      mode: 'points',
      attributes: { positions: [0, 0, 0] },
      targets: targets.map(() => ({})),
    })),
    skins,
    clips,
  };
}

export async function readModel({ file, sideFiles }: Upload, onWarning: (message: string) => void): Promise<Model> {
  const kind = kindOf(file);
  if (kind === 'bvh') return parseMocap(await file.text(), { onWarning });
  if (kind === 'fbx') return (await import('./fbx.js')).readFbx(await file.arrayBuffer(), onWarning);
  return loadModel(file, { files: sideFiles, onWarning });
}

/** The images that the model's materials use. One that is missing or cannot be decoded is `null`. */
export function decodeImages(model: Model, onWarning: (message: string) => void): Promise<(ImageBitmap | null)[]> {
  const used = new Set(model.materials.flatMap((material) => Object.values(material).map((value) => value?.image)));
  return Promise.all(
    model.images.map(async ({ name, mimeType, bytes }, index) => {
      if (!bytes || !used.has(index)) return null;
      try {
        return await createImageBitmap(new Blob([bytes]), { premultiplyAlpha: 'none', colorSpaceConversion: 'none' });
      } catch {
        onWarning(`the browser cannot show the image ${name || index} (${mimeType}); a download keeps it`);
        return null;
      }
    }),
  );
}

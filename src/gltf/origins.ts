import type { Model } from '../animation/model/model-types.js';
import { typesOf } from './check/uses.js';
import type { Gltf } from './json.js';
import { quote } from './messages.js';

/** What a file held that its `Model` does not, so that baking can keep it or report its loss. */
export interface Origin {
  /** The materials whole, with their extensions. */
  readonly look: Pick<Gltf, 'materials' | 'textures' | 'samplers'>;
  readonly copyright: string | undefined;
  readonly extensions: readonly string[];
  /** Why an image is missing, at its index. */
  readonly imageFaults: readonly string[];
  /** Why it draws nothing, if it does not. */
  readonly emptiness: string | undefined;
  /** The other things that were not read. */
  readonly unread: readonly string[];
}

/** By a model's materials, which the models that are made from it by adding clips share. */
export const origins: WeakMap<Model['materials'], Origin> = /* @__PURE__ */ new WeakMap();

export function readOrigin(json: Gltf, imageFaults: readonly string[], emptiness: string | undefined): Origin {
  const { materials, textures, samplers, asset, cameras, scenes } = json;
  const attributes = json.meshes.flatMap((mesh) => mesh.primitives.flatMap((part) => Object.keys(part.attributes)));
  return {
    look: { materials, textures, samplers },
    copyright: typeof asset.copyright === 'string' ? asset.copyright : undefined,
    extensions: json.extensionsUsed ?? [],
    imageFaults,
    emptiness,
    unread: [
      ...(cameras.length > 0 ? ['the cameras'] : []),
      ...(scenes.length > 1 ? ['every scene but the default one'] : []),
      ...[...new Set(attributes)].filter((name) => !typesOf(name)).map((name) => `the attribute ${quote(name)}`),
    ],
  };
}

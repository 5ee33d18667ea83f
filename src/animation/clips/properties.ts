import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../wasm/layouts/animation.js';
import * as layout from '../../wasm/layouts/poses.js';
import type { Rig } from '../model/rig.js';

/** A run of a pose's values that is blended as one: a vector, a rotation, or a single number. */
export interface Property {
  readonly node: number;
  readonly at: number;
  readonly size: 1 | 3 | 4;
}

const TRANSFORM = { translation: TRANSLATION, rotation: ROTATION, scale: SCALE, shear: SHEAR };

export type Path = keyof typeof TRANSFORM | 'weights' | 'shown';

/** The properties of a node that a path stands for. They lie side by side in a pose. */
export function propertiesOf({ model, weightsAt, shownAt }: Rig, node: number, path: Path): Property[] {
  if (path === 'weights')
    return model.nodes[node].weights.map((_, at) => ({ node, at: weightsAt[node] + at, size: 1 }));
  if (path === 'shown') return shownAt[node] < 0 ? [] : [{ node, at: shownAt[node], size: 1 }];
  return [{ node, at: node * LOCAL_SIZE + TRANSFORM[path], size: path === 'rotation' ? 4 : 3 }];
}

/** The list that the kernels read. Those of one size stand together, so that a branch on the size is foreseen. */
export function listProperties(properties: readonly Property[]): Uint32Array {
  const words = new Uint32Array((layout.LIST_PROPERTIES + properties.length * layout.PROPERTY_BYTES) / 4);
  words[0] = properties.length;
  let record = layout.LIST_PROPERTIES;
  for (const { node, at, size } of properties.toSorted((a, b) => a.size - b.size)) {
    words[(record + layout.PROPERTY_PLACE) / 4] = at * 8;
    words[(record + layout.PROPERTY_SIZE) / 4] = size;
    words[(record + layout.PROPERTY_NODE) / 4] = node;
    record += layout.PROPERTY_BYTES;
  }
  return words;
}

/** The list of all that a pose holds. */
export function listEveryProperty(rig: Rig): Uint32Array {
  const paths = [...Object.keys(TRANSFORM), 'weights', 'shown'] as Path[];
  return listProperties(rig.model.nodes.flatMap((_, node) => paths.flatMap((path) => propertiesOf(rig, node, path))));
}

/** The size of that list. */
export function mostListBytes({ model, rest, localsLength }: Rig): number {
  return layout.LIST_PROPERTIES + (model.nodes.length * 4 + rest.length - localsLength) * layout.PROPERTY_BYTES;
}

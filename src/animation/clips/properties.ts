// A property is a run of a pose's values that is blended as one: a rotation, a vector or a single number. The kernels
// take 32 at a time, so they are counted kind by kind, and each kind begins at a multiple of that.
import { LOCAL_SIZE, ROTATION, SCALE, SHEAR, TRANSLATION } from '../../wasm/layouts/animation.js';
import * as layout from '../../wasm/layouts/poses.js';
import type { Rig } from '../model/rig.js';

export interface Property {
  readonly index: number;
  readonly node: number;
  /** Where it begins in a pose's values. */
  readonly at: number;
  readonly size: 1 | 3 | 4;
}

const PATHS = ['rotation', 'translation', 'scale', 'shear', 'weights', 'shown'] as const;
const PLACES = [ROTATION, TRANSLATION, SCALE, SHEAR];

export type Path = (typeof PATHS)[number];

/** The room that one kind takes in the count. */
export const kindLength = (nodeCount: number): number => Math.ceil(nodeCount / 32) * 32;

export function countProperties({ model, rest, localsLength }: Rig): number {
  return kindLength(model.nodes.length) * PLACES.length + rest.length - localsLength;
}

/** The properties of a node that a path stands for. They lie side by side in a pose. */
export function propertiesOf({ model, weightsAt, shownAt, localsLength }: Rig, node: number, path: Path): Property[] {
  const { nodes } = model;
  const single = (at: number): Property => ({
    index: kindLength(nodes.length) * PLACES.length + at - localsLength,
    node,
    at,
    size: 1,
  });
  if (path === 'weights') return nodes[node].weights.map((_, target) => single(weightsAt[node] + target));
  if (path === 'shown') return shownAt[node] < 0 ? [] : [single(shownAt[node])];
  const kind = PATHS.indexOf(path);
  return [
    {
      index: kind * kindLength(nodes.length) + node,
      node,
      at: node * LOCAL_SIZE + PLACES[kind],
      size: kind === 0 ? 4 : 3,
    },
  ];
}

export function everyProperty(rig: Rig): Property[] {
  return rig.model.nodes.flatMap((_, node) => PATHS.flatMap((path) => propertiesOf(rig, node, path)));
}

/** The records that the kernels read. */
export function tabulate(rig: Rig, properties: readonly Property[]): Uint32Array {
  const words = new Uint32Array((countProperties(rig) * layout.PROPERTY_BYTES) / 4);
  for (const { index, node, at, size } of properties) {
    const record = index * layout.PROPERTY_BYTES;
    words[(record + layout.PROPERTY_PLACE) / 4] = at * 8;
    words[(record + layout.PROPERTY_SIZE) / 4] = size;
    words[(record + layout.PROPERTY_NODE) / 4] = node;
  }
  return words;
}

/** The coverage of a layer that sets these properties. */
export function coverageOf(rig: Rig, properties: readonly Property[]): Uint32Array {
  const words = new Uint32Array((Math.ceil(countProperties(rig) / 32) * layout.COVERAGE_BYTES) / 4);
  for (const { index } of properties)
    words[((index >> 5) * layout.COVERAGE_BYTES + layout.COVERAGE_SETS) / 4] |= 1 << index;
  return words;
}

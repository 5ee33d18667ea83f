// A crowd's poses as plain numbers: cloning a thousand objects for each worker would take longer than posing them.
// A script is a record for each instance, then one for each layer.

import type { Runtime } from '../../animation/instance/runtime.js';
import { checkMatrices, loadAffine } from '../../animation/pose/local-transforms.js';
import type { PoseLayer } from '../../animation/pose/mixer.js';
import { mat4 } from '../../math/index.js';
import type { Crowd, CrowdPose } from './crowd-types.js';

/** The transform, where its layers begin, and how many there are. */
const INSTANCE = 18;
/** The clip or −1, the time, whether it loops, the weight, whether it adds, and the mask or −1. */
const LAYER = 6;

export interface PackedPoses {
  readonly numbers: Float64Array;
  readonly masks: readonly PoseLayer['mask'][];
}

const CALLER = 'Crowd.pose';

function writeTransforms(numbers: Float64Array, count: number, transforms: Parameters<Crowd['pose']>[1]): void {
  const packed = ArrayBuffer.isView(transforms);
  if (transforms !== undefined && transforms?.length !== (packed ? 16 * count : count)) {
    const needed = `a list of ${count} matrices, or a typed array of ${16 * count} numbers`;
    throw new RangeError(`${CALLER}: there are ${count} poses, so transforms must be ${needed}.`);
  }
  if (packed) checkMatrices(CALLER, 'transforms', transforms, count);
  const m = mat4.identity();
  for (let instance = 0; instance < count; instance++) {
    if (packed) {
      loadAffine(transforms, 16 * instance, m);
    } else if (transforms) {
      checkMatrices(CALLER, `transforms[${instance}]`, transforms[instance], 1);
      loadAffine(transforms[instance], 0, m);
    }
    mat4.store(m, numbers, instance * INSTANCE);
  }
}

/** Checks the arguments of `Crowd.pose`, all but the masks, and writes them down. */
export function packPoses({ mixer }: Runtime, ...[poses, transforms]: Parameters<Crowd['pose']>): PackedPoses {
  const layersOf = (pose: CrowdPose): readonly PoseLayer[] => (Array.isArray(pose) ? pose : [pose as PoseLayer]);
  const lists = Array.from(poses, layersOf);
  let at = lists.length * INSTANCE;
  const numbers = new Float64Array(lists.reduce((length, layers) => length + layers.length * LAYER, at));
  const masks = new Map<PoseLayer['mask'], number>();
  writeTransforms(numbers, lists.length, transforms);
  lists.forEach((layers, instance) => {
    numbers[instance * INSTANCE + 16] = at;
    numbers[instance * INSTANCE + 17] = layers.length;
    for (const layer of layers) {
      numbers[at++] = mixer.clipOf(CALLER, layer);
      if (layer.mask && !masks.has(layer.mask)) masks.set(layer.mask, masks.size);
      numbers[at++] = layer.time ?? 0;
      numbers[at++] = layer.loop ? 1 : 0;
      numbers[at++] = layer.weight ?? 1;
      numbers[at++] = layer.additive ? 1 : 0;
      numbers[at++] = masks.get(layer.mask) ?? -1;
    }
  });
  return { numbers, masks: masks.size > 0 ? structuredClone([...masks.keys()]) : [] };
}

/** Copies an instance's transform to `out` at `offset`. */
export function readTransform({ numbers }: PackedPoses, instance: number, out: Float64Array, offset: number): void {
  for (let cell = 0; cell < 16; cell++) out[offset + cell] = numbers[instance * INSTANCE + cell];
}

export function readLayers({ numbers, masks }: PackedPoses, instance: number): PoseLayer[] {
  const layers: PoseLayer[] = [];
  for (let at = numbers[instance * INSTANCE + 16]; layers.length < numbers[instance * INSTANCE + 17]; at += LAYER) {
    layers.push({
      clip: numbers[at] < 0 ? null : numbers[at],
      time: numbers[at + 1],
      loop: numbers[at + 2] === 1,
      weight: numbers[at + 3],
      additive: numbers[at + 4] === 1,
      mask: numbers[at + 5] < 0 ? undefined : masks[numbers[at + 5]],
    });
  }
  return layers;
}

import { quat } from '../../math/index.js';
import type { Quat } from '../../types/index.js';
import { show } from '../model/names.js';
import type { Rig } from '../model/rig.js';
import type { Pose } from './pose.js';
import { type Property, Sampler } from './sampler.js';
import { slerpAt } from './slerp.js';

/** One clip at one moment, and its share in a blend. */
export interface PoseLayer {
  /** A name or an index: the first clip unless given. `null` is no clip. */
  readonly clip?: string | number | null;
  /** In seconds, 0 unless given. It is clamped to the clip, unless `loop` is set. */
  readonly time?: number;
  /** Wraps the time, negative too, to the clip's duration. */
  readonly loop?: boolean;
  /** 0 or more, and 1 unless given. */
  readonly weight?: number;
  /**
   * Lays the clip over the others, on these joints and all below them alone. A record gives each a share from 0 to 1,
   * and the nearest name above a node decides: `{ spine: 1, head: 0 }`.
   */
  readonly mask?: readonly (string | number)[] | Readonly<Record<string, number>>;
  /** Adds how far the clip has moved since its start to what the other layers give. */
  readonly additive?: boolean;
}

const CALLER = 'ModelInstance.pose';
const first: Quat = [0, 0, 0, 1];
const second: Quat = [0, 0, 0, 1];

/** Samples and blends one model's clips. */
export class Mixer {
  readonly #rig: Rig;
  readonly #samplers: (Sampler | undefined)[];
  #buffers: Record<'blend' | 'layer' | 'start' | 'totals' | 'shares', Float64Array> | undefined;

  constructor(rig: Rig) {
    this.#rig = rig;
    this.#samplers = rig.model.clips.map(() => undefined);
  }

  /** Gives a pose the values of the layers. A throw leaves it as it was. */
  mix(layers: PoseLayer | readonly PoseLayer[], pose: Pose): void {
    const list = Array.isArray(layers) ? (layers as readonly PoseLayer[]) : null;
    const layer = list ? list[0] : (layers as PoseLayer);
    const sampler = list && list.length !== 1 ? null : this.#check(layer);
    if (sampler && (layer.weight ?? 1) >= 1 && !layer.mask && !layer.additive) {
      pose.deferred = sampler;
      pose.time = timeIn(sampler, layer);
    } else {
      pose.stored.set(this.#blend(list ?? [layer]));
      pose.deferred = null;
    }
  }

  /** Checks a layer, all but its mask, and gives the index of its clip, or −1 for none. */
  clipOf(caller: string, layer: PoseLayer): number {
    if (typeof layer !== 'object' || layer === null) {
      throw new TypeError(`${caller}: a layer is ${show(layer)}, but must be an object such as { clip, time }.`);
    }
    const { clip, time = 0, weight = 1 } = layer;
    if (!Number.isFinite(time)) throw new RangeError(`${caller}: time is ${show(time)}, but must be a finite number.`);
    if (!(Number.isFinite(weight) && weight >= 0)) {
      throw new RangeError(`${caller}: weight is ${show(weight)}, but must be a finite number, 0 or more.`);
    }
    if (clip === null || (clip === undefined && this.#samplers.length === 0)) return -1;
    return this.#rig.clipNames.find(caller, clip ?? 0);
  }

  #check(layer: PoseLayer): Sampler | null {
    const index = this.clipOf(CALLER, layer);
    if (index < 0) return null;
    this.#samplers[index] ??= new Sampler(this.#rig, this.#rig.model.clips[index]);
    return this.#samplers[index];
  }

  #blend(layers: readonly PoseLayer[]): Float64Array {
    const { rest, model } = this.#rig;
    const make = () => new Float64Array(rest.length);
    this.#buffers ??= { blend: make(), layer: make(), start: make(), totals: make(), shares: make() };
    const { blend, layer: sampled, start, totals } = this.#buffers;
    const shares = this.#buffers.shares.subarray(0, model.nodes.length);
    const samplers = Array.from(layers, (layer) => this.#check(layer));
    blend.set(rest);
    totals.fill(0);

    // A running mean of the clips that set each property. The rest pose makes up a total below one.
    const plain = layers.map((layer) => !layer.mask && !layer.additive && layer.weight !== 0);
    samplers.forEach((sampler, index) => {
      if (!sampler || !plain[index]) return;
      const weight = layers[index].weight ?? 1;
      sampler.sample(timeIn(sampler, layers[index]), sampled);
      for (const property of sampler.properties) {
        totals[property.at] += weight;
        moveToward(blend, sampled, property, weight / totals[property.at]);
      }
    });
    samplers.forEach((sampler, index) => {
      if (!sampler || !plain[index]) return;
      for (const property of sampler.properties) {
        if (totals[property.at] < 1) moveToward(blend, rest, property, 1 - totals[property.at]);
        totals[property.at] = 1;
      }
    });

    for (const additive of [false, true]) {
      layers.forEach((layer, index) => {
        const sampler = samplers[index];
        if (!sampler || Boolean(layer.additive) !== additive || !(additive || layer.mask)) return;
        const weight = layer.weight ?? 1;
        this.#fillShares(layer.mask, shares);
        sampler.sample(timeIn(sampler, layer), sampled);
        if (additive) sampler.sample(0, start);
        for (const property of sampler.properties) {
          const share = weight * shares[property.node];
          if (share === 0) continue;
          if (additive) addChange(blend, start, sampled, property, share);
          else moveToward(blend, sampled, property, share);
        }
      });
    }
    return blend;
  }

  #fillShares(mask: PoseLayer['mask'], shares: Float64Array): void {
    shares.fill(mask ? -1 : 1);
    if (!mask) return;
    if (typeof mask !== 'object') {
      throw new TypeError(`${CALLER}: mask is ${show(mask)}, but must be a list of joints or a record of shares.`);
    }
    const { nodeNames, steps } = this.#rig;
    for (const [joint, share] of Array.isArray(mask) ? mask.map((joint) => [joint, 1]) : Object.entries(mask)) {
      if (!(typeof share === 'number' && share >= 0 && share <= 1)) {
        throw new RangeError(`${CALLER}: the mask's share for ${show(joint)} is ${show(share)}, but must be 0 to 1.`);
      }
      shares[nodeNames.find(CALLER, joint)] = share;
    }
    for (let step = 0; step < steps.length; step += 2) {
      if (shares[steps[step]] < 0) shares[steps[step]] = steps[step + 1] < 0 ? 0 : shares[steps[step + 1]];
    }
  }
}

function timeIn({ duration }: Sampler, { time = 0, loop }: PoseLayer): number {
  if (!loop || duration === 0) return Math.min(Math.max(time, 0), duration);
  const wrapped = time % duration;
  return wrapped < 0 ? wrapped + duration : wrapped;
}

/** Moves a property of `values` the share `t` of the way to its value in `target`, and no further. */
function moveToward(values: Float64Array, target: Float64Array, { at, size, isRotation }: Property, t: number): void {
  if (t >= 1) for (let index = at; index < at + size; index++) values[index] = target[index];
  else if (isRotation) slerpAt(values, at, target, at, t, values, at);
  else for (let index = at; index < at + size; index++) values[index] += (target[index] - values[index]) * t;
}

/** Adds `weight` times a property's change from `start` to `end`. A turn is added in the node's own frame. */
function addChange(values: Float64Array, start: Float64Array, end: Float64Array, property: Property, weight: number) {
  const { at, size } = property;
  if (!property.isRotation) {
    for (let index = at; index < at + size; index++) values[index] += (end[index] - start[index]) * weight;
    return;
  }
  quat.multiply(quat.conjugate(quat.load(start, at, first), first), quat.load(end, at, second), second);
  if (weight !== 1) quat.slerp(quat.identity(first), second, weight, second);
  quat.store(quat.multiply(quat.load(values, at, first), second, first), values, at);
}

import { momentsOf } from '../../animation/humanoid/moments.js';
import { readStance, Tree } from '../../animation/humanoid/skeleton.js';
import { ModelInstance } from '../../animation/instance/instance.js';
import { createModel } from '../../animation/model/create.js';
import type { ClipChannel, Model, ModelClip, NodeParts } from '../../animation/model/model-types.js';
import { box3 } from '../../geometry/index.js';
import { mat4, vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import { KeptKeys, pickKeys } from './keys.js';

/** How far flesh is taken to stand from its joint, as a share of the model's size: a head has no joint beyond it. */
const FLESH = 0.1;
/** What is left of the tolerance for the moments between those that are measured. */
const MARGIN = 0.97;
const MOMENTS_A_REPORT = 1000;

interface Candidate {
  readonly keys: KeptKeys;
  /** How far a joint can move for each unit of the channel's error. */
  readonly lever: number;
}

/**
 * Drops the keys that interpolation gives back. Each channel is first thinned alone, as if it had the whole tolerance.
 * Errors add up along a limb, so the clip is then played beside the original, and keys are put back wherever a joint has
 * strayed, until none does.
 */
export class Reducer {
  readonly #model: Model;
  readonly #skeleton: NodeParts[];
  readonly #tree: Tree;
  readonly #tolerance: number;
  readonly #distance: number;
  /** For each node, the longest way to what it carries, and its parent's scale in the world. */
  readonly #reaches: number[];
  readonly #scales: number[];

  constructor(model: Model, tolerance: number) {
    const instance = new ModelInstance(model);
    const { points, matrices } = readStance(instance);
    const drawn = instance.bounds();
    const box = box3.isEmpty(drawn) ? box3.fromPoints(points) : drawn;
    const size = Math.max(0, ...box3.size(box));
    this.#model = model;
    this.#skeleton = model.nodes.map(({ parent, translation, rotation, scale, matrix }) => ({
      parent,
      translation,
      rotation,
      scale,
      matrix,
    }));
    this.#tree = new Tree(model.nodes.map(({ parent }) => parent));
    this.#tolerance = tolerance;
    this.#distance = MARGIN * tolerance * size;
    this.#reaches = model.nodes.map(({ meshes }) => size * (meshes.length > 0 ? 1 : FLESH));
    const ways = model.nodes.map(() => 0);
    for (const node of this.#tree.order.toReversed()) {
      const { parent } = model.nodes[node];
      this.#reaches[node] = Math.max(this.#reaches[node], ways[node]);
      if (parent >= 0) ways[parent] = Math.max(ways[parent], ways[node] + vec3.distance(points[node], points[parent]));
    }
    this.#scales = model.nodes.map(({ parent }) =>
      parent < 0 ? 1 : Math.max(...[0, 4, 8].map((at) => vec3.length(vec3.load(matrices[parent], at)))),
    );
  }

  /** `onShare` hears, in a long clip, about what share of it is done. */
  reduce(clip: ModelClip, onShare: (share: number) => void): ClipChannel[] {
    const candidates = new Map<ClipChannel, Candidate>();
    for (const channel of clip.channels) {
      if (channel.interpolation !== 'linear') continue;
      const lever = this.#leverOf(channel);
      const most = channel.path === 'weights' ? this.#tolerance : this.#distance / lever || 0;
      candidates.set(channel, { keys: new KeptKeys(channel, most), lever });
    }
    const current = (): ClipChannel[] =>
      clip.channels.map((channel) => candidates.get(channel)?.keys.toChannel() ?? withoutRepeats(channel));

    const byNode = this.#model.nodes.map((): Candidate[] => []);
    for (const [{ node, path }, candidate] of candidates) if (path !== 'weights') byNode[node].push(candidate);
    const moments = momentsOf(clip);
    const exact = this.#play(clip.channels);
    let channels = current();
    let left = 1;
    for (let unsure = new Uint8Array(moments.length).fill(1); unsure.includes(1); channels = current()) {
      const thinned = this.#play(channels);
      const spans = new Map<KeptKeys, Map<number, number>>();
      for (const [moment, time] of moments.entries()) {
        if (moment > 0 && moment % MOMENTS_A_REPORT === 0) onShare(1 - left * (1 - moment / moments.length / 3));
        if (unsure[moment])
          for (const node of this.#findStrays(exact, thinned, time)) this.#blame(byNode, node, time, spans);
      }
      thinned.model.dispose();
      // The number of rounds is not known, so each counts for a third of what is left.
      left *= 2 / 3;
      unsure = new Uint8Array(moments.length);
      for (const [keys, ends] of spans) {
        for (const [first, last] of ends) {
          keys.split(first, last);
          unsure.fill(1, lastUpTo(moments, keys.channel.times[first]), lastUpTo(moments, keys.channel.times[last]) + 1);
        }
      }
    }
    exact.model.dispose();
    return channels;
  }

  #leverOf({ node, path }: ClipChannel): number {
    if (path === 'translation') return this.#scales[node];
    const scale = path === 'scale' ? Math.max(...this.#model.nodes[node].scale.map(Math.abs)) : 1;
    return this.#reaches[node] / (scale || 1);
  }

  #play(channels: readonly ClipChannel[]): ModelInstance {
    return new ModelInstance(
      createModel({ nodes: this.#skeleton, clips: [{ channels: channels.filter(({ path }) => path !== 'weights') }] }),
    );
  }

  /** The joints that are too far from their places, but for those whose parents are too. */
  #findStrays(exact: ModelInstance, thinned: ModelInstance, time: number): number[] {
    exact.pose({ clip: 0, time });
    thinned.pose({ clip: 0, time });
    const strays: number[] = [];
    for (const node of this.#tree.order) {
      if (strays.length > 0 && this.#tree.holds(strays[strays.length - 1], node)) continue;
      vec3.load(exact.worldMatrix(node, matrix), 12, wanted);
      if (vec3.distance(wanted, vec3.load(thinned.worldMatrix(node, matrix), 12, reached)) > this.#distance)
        strays.push(node);
    }
    return strays;
  }

  /** Notes the span that is most to blame, of all the channels above a joint. */
  #blame(byNode: readonly Candidate[][], joint: number, time: number, spans: Map<KeptKeys, Map<number, number>>): void {
    let worst: { keys: KeptKeys; key: number; effect: number } | undefined;
    for (let node = joint; node >= 0; node = this.#tree.parents[node]) {
      for (const { keys, lever } of byNode[node]) {
        if (node === joint && keys.channel.path !== 'translation') continue;
        const { errors, channel } = keys;
        const before = lastUpTo(channel.times, time);
        const key = channel.times[before] < time && errors[before + 1] > errors[before] ? before + 1 : before;
        const effect = errors[key] * lever;
        if (errors[key] > 0 && (!worst || effect > worst.effect)) worst = { keys, key, effect };
      }
    }
    if (!worst) return;
    const [first, last] = worst.keys.spanOf(worst.key);
    spans.set(worst.keys, (spans.get(worst.keys) ?? new Map()).set(first, last));
  }
}

const matrix = /* @__PURE__ */ mat4.identity();
const [wanted, reached]: Vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
];

/** The last of some rising times that is not after `time`, or else the first. */
function lastUpTo(times: Float32Array, time: number): number {
  let [low, high] = [0, times.length];
  while (high - low > 1) {
    const middle = (low + high) >>> 1;
    if (times[middle] <= time) low = middle;
    else high = middle;
  }
  return low;
}

/** Steps that change nothing go. A curve keeps every key, since its tangents are tied to them. */
function withoutRepeats(channel: ClipChannel): ClipChannel {
  const { times, values, interpolation } = channel;
  if (interpolation !== 'step') return channel;
  const size = values.length / times.length;
  const differs = (key: number): boolean =>
    values.subarray(key * size, (key + 1) * size).some((value, at) => value !== values[(key - 1) * size + at]);
  return pickKeys(channel, (key) => key === 0 || key === times.length - 1 || differs(key));
}

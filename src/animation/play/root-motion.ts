// Takes the root's travel out of the tracks' clips, and gives it as their motion.
import type { Mat4, TransformParts } from '../../types/index.js';
import { changes } from '../humanoid/clues.js';
import { rootMotionJoint } from '../humanoid/index.js';
import type { Runtime } from '../instance/runtime.js';
import type { Blend } from '../pose/blend.js';
import { blankParts, readParts } from '../pose/local-transforms.js';
import { mixPlace } from './mixed-place.js';
import { mixTravel } from './mixed-travel.js';
import type { ClipPlayback, Step } from './playback.js';
import { RootFollower } from './root-follower.js';
import { RootPath } from './root-path.js';
import type { Track } from './track.js';
import { Travel } from './travel.js';

const total = /* @__PURE__ */ new Travel();
const beginning = { time: 0.5, laps: 0 };
const known = /* @__PURE__ */ new WeakMap<Runtime, Map<true | number, RootMotion | null>>();

/** One root of one model. Its animators share it. */
export class RootMotion {
  readonly #runtime: Runtime;
  /** The root, and then the head of each animated branch beside it, such as a weapon that hangs from no hand. */
  readonly #nodes: number[];
  readonly #rest: TransformParts[];
  readonly #above: number[] = [];
  readonly #paths: RootPath[] = [];

  /** For a joint, or with `true` for the one that carries the model. Gives null if none does. */
  static of(caller: string, runtime: Runtime, joint: true | string | number): RootMotion | null {
    const { model, nodeNames } = runtime.rig;
    const key = joint === true ? joint : nodeNames.find(caller, joint);
    const roots = known.get(runtime) ?? new Map<true | number, RootMotion | null>();
    if (!roots.has(key)) {
      const root = key === true ? rootMotionJoint(caller, model) : key;
      known.set(runtime, roots.set(key, root < 0 ? null : new RootMotion(runtime, root)));
    }
    return roots.get(key) ?? null;
  }

  constructor(runtime: Runtime, root: number) {
    const { model, tree } = runtime.rig;
    const { parents } = tree;
    for (let node = parents[root]; node >= 0; node = parents[node]) this.#above.push(node);
    const above = new Set(this.#above);
    const heads = tree.findNearest((node) => !above.has(node) && (parents[node] < 0 || above.has(parents[node])));
    const channels = model.clips.flatMap((clip) => clip.channels);
    const changing = channels.filter((channel) => channel.path !== 'weights' && changes(channel));
    this.#runtime = runtime;
    this.#nodes = [...new Set([root, ...changing.map(({ node }) => heads[node]).filter((head) => head >= 0)])];
    this.#rest = this.#nodes.map((node) => readParts(runtime.rig.rest, node, blankParts()));
  }

  /** Gives each clip of a new playback its follower. What is additive stays in the pose. */
  follow({ clips, program }: ClipPlayback): void {
    if (program.additive) return;
    for (const played of clips) {
      this.#paths[played.clip] ??= new RootPath(this.#runtime, played.clip, this.#nodes, this.#above);
      const follower = new RootFollower(this.#paths[played.clip], this.#nodes, this.#runtime.rig.tree, program);
      if (follower.shares.some((share) => share > 0)) played.root = follower;
    }
  }

  /** Writes the travel of a step over an identity matrix. The playbacks are at the step's end, and are left there. */
  travel(tracks: readonly Track[], step: Step, motion: Mat4): void {
    const carrier = findCarrier(tracks);
    if (carrier) {
      const played = carrier.clips[0];
      const root = played.root as RootFollower;
      if (!root.path.travels) return;
      beginning.time = carrier.start;
      root.visit(beginning);
      root.advance(played, total);
    } else {
      if (!isTravelling(tracks)) return;
      mixTravel(tracks, step, total);
    }
    total.toMatrix(motion);
  }

  /** Puts the nodes where they are with the travel taken out. */
  keepInPlace(blend: Blend, tracks: readonly Track[]): void {
    const nodes = this.#nodes;
    const played = findCarrier(tracks)?.clips[0];
    if (!(played ? played.root?.path.travels : isTravelling(tracks))) return;
    for (let index = 0; index < nodes.length; index++) {
      const local = played?.root
        ? played.root.visit(played).locals[index]
        : mixPlace(tracks, nodes[index], index, this.#rest[index]);
      blend.place(nodes[index], local.translation, local.rotation);
    }
  }
}

/** The common case, which needs no mixing: the base plays one clip in full, and no other track touches the nodes. */
function findCarrier(tracks: readonly Track[]): ClipPlayback | null {
  const { current, duration } = tracks[0];
  if (current === null || duration > 0 || current.weight < 1) return null;
  if (!current.isPlain || current.program.maskLength >= 0 || current.program.additive) return null;
  for (let at = 1; at < tracks.length; at++) {
    const { playbacks, remnant } = tracks[at];
    if (remnant) return null;
    for (let index = 0; index < playbacks.length; index++) if (playbacks[index].clips[0].root) return null;
  }
  return current;
}

/** Whether any clip that has weight travels. If none does, the pose is right as it is. */
function isTravelling(tracks: readonly Track[]): boolean {
  for (let at = 0; at < tracks.length; at++) {
    const { playbacks } = tracks[at];
    for (let index = 0; index < playbacks.length; index++) {
      const { clips } = playbacks[index];
      for (let member = 0; member < clips.length; member++) {
        if (clips[member].root?.path.travels && clips[member].weight > 0) return true;
      }
    }
  }
  return false;
}

// Takes the root's travel out of the tracks' clips, and mixes it by their weights.
import { quat, vec3 } from '../../math/index.js';
import type { Mat4, Quat, TransformParts, Vec3 } from '../../types/index.js';
import { changes } from '../humanoid/clues.js';
import { rootMotionJoint } from '../humanoid/index.js';
import type { Runtime } from '../instance/runtime.js';
import { takeShare } from '../kinematics/turns.js';
import type { Blend } from '../pose/blend.js';
import { blankParts, readParts } from '../pose/local-transforms.js';
import type { ClipPlayback, Step } from './playback.js';
import { RootFollower } from './root-follower.js';
import { RootPath } from './root-path.js';
import type { Track } from './track.js';
import { Travel } from './travel.js';

/** A mix of motions depends on the way as well as on the ends, so a long step is mixed in pieces. */
const PIECES_A_SECOND = 30;
const MOST_PIECES = 4096;

const total = /* @__PURE__ */ new Travel();
const piece = /* @__PURE__ */ new Travel();
const beginning = { time: 0.5, laps: 0 };
const pace: Vec3 = [0.5, 0.5, 0.5];
const mixedPace: Vec3 = [0.5, 0.5, 0.5];
const mean = /* @__PURE__ */ blankParts();
const laid = /* @__PURE__ */ blankParts();
const turn: Quat = [0.5, 0.5, 0.5, 0.5];
/** How far `moveToward` takes the translation, and the rotation. */
const moving = { share: 0.5 };
const turning = { share: 0.5 };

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
      mixTravel(tracks, step);
    }
    total.toMatrix(motion);
  }

  /** Blends the nodes again, as the mixer did, but from clips that each have their own travel taken out. */
  keepInPlace(blend: Blend, tracks: readonly Track[]): void {
    const nodes = this.#nodes;
    const played = findCarrier(tracks)?.clips[0];
    if (!(played ? played.root?.path.travels : isTravelling(tracks))) return;
    for (let index = 0; index < nodes.length; index++) {
      const local = played?.root ? played.root.visit(played).locals[index] : this.#mix(tracks, index);
      blend.place(nodes[index], local.translation, local.rotation);
    }
  }

  #mix(tracks: readonly Track[], index: number): TransformParts {
    let local = this.#rest[index];
    for (let at = 0; at < tracks.length; at++) {
      local = layOver(local, tracks[at], index);
      if (tracks[at].hasCoveredRemnant) local = addRemnant(local, tracks[at], this.#nodes[index]);
    }
    return local;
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

/** Writes the step's travel to `total`, a piece at a time. A piece ends where a fade does. */
function mixTravel(tracks: readonly Track[], step: Step): void {
  const seconds = Math.abs(step.seconds);
  const fades = isFading(tracks);
  step.fraction = 0;
  let isSole = !fades && weigh(tracks, step);
  const size = isSole ? 1 : 1 / Math.min(Math.ceil(seconds * PIECES_A_SECOND), MOST_PIECES);
  follow(tracks, step, true);
  total.clear();
  while (step.fraction < 1) {
    const start = step.fraction;
    let end = Math.min(start + size, 1);
    if (fades) {
      for (let at = 0; at < tracks.length; at++) {
        const fadeEnd = (tracks[at].duration - tracks[at].elapsed) / seconds;
        if (fadeEnd > start && fadeEnd < end) end = fadeEnd;
      }
      // A fade is straight, so its weight in the middle of a piece is its mean.
      step.fraction = (start + end) / 2;
      isSole = weigh(tracks, step);
    }
    step.fraction = end;
    total.append(follow(tracks, step, isSole));
  }
}

function isFading(tracks: readonly Track[]): boolean {
  for (let at = 0; at < tracks.length; at++) if (tracks[at].duration > 0) return true;
  return false;
}

/** Gives each follower what the tracks above leave of its weight, and says whether one clip has all the travel. */
function weigh(tracks: readonly Track[], step: Step): boolean {
  let moveLeft = 1;
  let turnLeft = 1;
  let count = 0;
  let isWhole = false;
  for (let at = tracks.length - 1; at >= 0; at--) {
    const { playbacks } = tracks[at];
    tracks[at].weigh(step);
    let moveCovered = 0;
    let turnCovered = 0;
    for (let index = 0; index < playbacks.length; index++) {
      const { clips, presence } = playbacks[index];
      for (let member = 0; member < clips.length; member++) {
        const { root } = clips[member];
        if (!root) continue;
        const weight = presence * clips[member].weight * root.shares[0];
        root.moveWeight = weight * moveLeft;
        root.turnWeight = weight * turnLeft;
        if (root.path.setsTranslation[0]) moveCovered += weight;
        if (root.path.setsRotation[0]) turnCovered += weight;
        if (!root.path.travels || root.moveWeight + root.turnWeight === 0) continue;
        count++;
        if (root.moveWeight === 1 && root.turnWeight === 1) isWhole = true;
      }
    }
    moveLeft *= Math.max(1 - moveCovered, 0);
    turnLeft *= Math.max(1 - turnCovered, 0);
  }
  return count === 1 && isWhole;
}

/**
 * Takes the followers to the step's fraction, and gives their mixed travel since they were last taken anywhere. Paces
 * are mixed, and not the motions' ends, so that a blend of steady clips goes the same way in steps of any length.
 */
function follow(tracks: readonly Track[], step: Step, isSole: boolean): Travel {
  mixedPace[0] = mixedPace[1] = mixedPace[2] = 0;
  for (let at = 0; at < tracks.length; at++) {
    const { playbacks } = tracks[at];
    for (let index = 0; index < playbacks.length; index++) {
      const { clips } = playbacks[index];
      playbacks[index].seek(step);
      for (let member = 0; member < clips.length; member++) {
        const played = clips[member];
        const { root } = played;
        if (!root?.path.travels || played.weight === 0) continue;
        if (step.fraction === 0 || root.moveWeight + root.turnWeight === 0) {
          root.visit(played);
          continue;
        }
        root.advance(played, piece);
        if (isSole) continue;
        piece.toPace(pace);
        mixedPace[0] += pace[0] * root.moveWeight;
        mixedPace[1] += pace[1] * root.turnWeight;
        mixedPace[2] += pace[2] * root.moveWeight;
      }
    }
  }
  return isSole ? piece : piece.fromPace(mixedPace);
}

/** Gives one track's mean of one node, laid over `beneath`. */
function layOver(beneath: TransformParts, { playbacks }: Track, node: number): TransformParts {
  let moveTotal = 0;
  let turnTotal = 0;
  for (let index = 0; index < playbacks.length; index++) {
    const { clips, presence } = playbacks[index];
    for (let member = 0; member < clips.length; member++) {
      const played = clips[member];
      const { root } = played;
      const weight = root ? presence * played.weight * root.shares[node] : 0;
      if (!root || weight === 0) continue;
      const { setsTranslation, setsRotation } = root.path;
      if (weight === 1 && setsTranslation[node] && setsRotation[node]) return root.visit(played).locals[node];
      if (setsTranslation[node]) moveTotal += weight;
      if (setsRotation[node]) turnTotal += weight;
      moving.share = setsTranslation[node] ? weight / moveTotal : 0;
      turning.share = setsRotation[node] ? weight / turnTotal : 0;
      moveToward(mean, root.visit(played).locals[node]);
    }
  }
  moving.share = moveTotal;
  turning.share = turnTotal;
  vec3.copy(beneath.translation, laid.translation);
  quat.copy(beneath.rotation, laid.rotation);
  moveToward(laid, mean);
  return laid;
}

/** Adds a track's remnant to one node, as an additive layer does. */
function addRemnant(local: TransformParts, track: Track, node: number): TransformParts {
  const { translation, rotation } = readParts(track.remnant as Float64Array, node, mean);
  turning.share = track.remnantShare * (1 - track.progress);
  for (let axis = 0; axis < 3; axis++)
    laid.translation[axis] = local.translation[axis] + translation[axis] * turning.share;
  quat.multiply(local.rotation, takeShare(rotation, turning), laid.rotation);
  return laid;
}

function moveToward({ translation, rotation }: TransformParts, target: TransformParts): void {
  if (moving.share >= 1) vec3.copy(target.translation, translation);
  else
    for (let axis = 0; axis < 3; axis++)
      translation[axis] += (target.translation[axis] - translation[axis]) * moving.share;
  if (turning.share >= 1) quat.copy(target.rotation, rotation);
  else if (turning.share > 0) {
    quat.multiply(target.rotation, quat.conjugate(rotation, turn), turn);
    quat.multiply(takeShare(turn, turning), rotation, rotation);
  }
}

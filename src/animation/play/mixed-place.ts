// Blends one node again, as the mixer does, but from clips that each have their own travel taken out.
import { quat, vec3 } from '../../math/index.js';
import type { Quat, TransformParts } from '../../types/index.js';
import { takeShare } from '../kinematics/turns.js';
import { blankParts, readParts } from '../pose/local-transforms.js';
import type { Track } from './track.js';

const mean = /* @__PURE__ */ blankParts();
const laid = /* @__PURE__ */ blankParts();
const turn: Quat = [0.5, 0.5, 0.5, 0.5];
/** How far `moveToward` takes the translation, and the rotation. */
const moving = { share: 0.5 };
const turning = { share: 0.5 };

/** The translation and rotation of `node`, which is the followers' `index`th. They last until the next call. */
export function mixPlace(tracks: readonly Track[], node: number, index: number, rest: TransformParts): TransformParts {
  let local = rest;
  for (let at = 0; at < tracks.length; at++) {
    local = layOver(local, tracks[at], index);
    if (tracks[at].hasCoveredRemnant) local = addRemnant(local, tracks[at], node);
  }
  return local;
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
  turning.share = track.remnantWeight;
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

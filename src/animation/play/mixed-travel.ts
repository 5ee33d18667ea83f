// Mixes the travel of the tracks' clips by their weights.
import type { Vec3 } from '../../types/index.js';
import type { Step } from './playback.js';
import type { Track } from './track.js';
import { Travel } from './travel.js';

/** A mix of motions depends on the way as well as on the ends, so a long step is mixed in pieces. */
const PIECES_A_SECOND = 30;
const MOST_PIECES = 4096;

const piece = /* @__PURE__ */ new Travel();
const pace: Vec3 = [0.5, 0.5, 0.5];
const mixedPace: Vec3 = [0.5, 0.5, 0.5];

/** Writes the step's travel to `total`, a piece at a time. A piece ends where a fade does. */
export function mixTravel(tracks: readonly Track[], step: Step, total: Travel): void {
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

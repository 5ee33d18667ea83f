import { momentsOf } from '../animation/humanoid/moments.js';
import type { ClipParts } from '../animation/model/model-types.js';
import { quat, vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import type { Build } from './build.js';
import { findLifts, planFootsteps } from './footsteps.js';
import { Legs } from './legs.js';
import { linkBodies } from './links.js';
import { Performer } from './performer.js';
import { Puppet } from './puppet.js';
import { UP } from './rotations.js';
import { Take } from './take.js';
import { Turns } from './turns.js';

/** How many keys pass between two reports of progress. */
const KEYS_A_REPORT = 1000;

/** One clip of `source`, made over for `target`. `onShare` hears, in a long one, what share of it is done. */
export function transferClip(
  source: Build,
  target: Build,
  clip: number,
  inPlace: boolean,
  onShare: (share: number) => void,
): ClipParts {
  const times = momentsOf(source.model.clips[clip]);
  const [performer, puppet] = [new Performer(source, clip, times), new Puppet(target)];
  const body = linkBodies(performer, puppet);
  const legs = new Legs(puppet, body);
  const report = (pass: number, key: number): void => {
    if (key > 0 && key % KEYS_A_REPORT === 0) onShare((pass + key / times.length) / 2);
  };
  const take = new Take(performer, puppet, body, legs, times, (key) => report(0, key));

  const lifts = findLifts(take.paths, target.leg);
  const plans = take.paths.map(({ wanted }) => new Float64Array(wanted.length));
  const [pelvis, point, ...goals] = Array.from({ length: 4 }, (): Vec3 => [0, 0, 0]);
  const loadLegs = (key: number): void => {
    take.legTurns.load(key);
    vec3.add(vec3.load(take.pelvises, key * 3, pelvis), target.place, pelvis)[1] += lifts[key];
    for (let side = 0; side < 2; side++)
      vec3.add(vec3.load(plans[side], key * 3, goals[side]), target.place, goals[side]);
  };
  // Most plans strain nothing, and then the trial's own answers are the keys.
  const { hips } = body;
  const [triedTurns, triedHips] = [new Turns(legs.joints, times.length), new Float64Array(times.length * 3)];
  const isMet = planFootsteps(take.paths, lifts, times, target.leg, plans, (key) => {
    loadLegs(key);
    const strain = legs.reach(pelvis, goals);
    triedTurns.store(key);
    vec3.store(hips.point, triedHips, key * 3);
    return strain;
  });

  const root = target.root === hips.node ? null : puppet.add(target.root, null);
  const turnRate = root && !inPlace ? findTurnRate(performer, times) : 0;
  const channels = puppet.record(times, (key) => {
    report(1, key);
    take.otherTurns.load(key);
    if (isMet) {
      triedTurns.load(key);
      vec3.load(triedHips, key * 3, hips.point);
    } else {
      loadLegs(key);
      legs.approach(pelvis, goals);
    }
    if (inPlace) [hips.point[0], hips.point[2]] = [hips.restPoint[0], hips.restPoint[2]];
    if (!root) return;
    vec3.subtract(hips.point, hips.restPoint, point)[1] = 0;
    vec3.add(root.restPoint, point, root.point);
    quat.fromAxisAngle(UP, turnRate * times[key], root.turn);
  });
  return { name: source.model.clips[clip].name, channels };
}

/** The source's turn over the ground from end to end, in radians a second: a loop goes on the way that it ends. */
function findTurnRate(performer: Performer, times: Float32Array): number {
  const last = times.length - 1;
  const { turn } = performer.sensor(performer.build.root);
  performer.play(0);
  const undo = quat.conjugate(turn);
  performer.play(last);
  const [, y, , w] = quat.multiply(turn, undo);
  return (2 * Math.atan(y / w)) / times[last] || 0;
}

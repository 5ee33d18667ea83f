import { SIDES } from '../animation/humanoid/bones.js';
import { momentsOf } from '../animation/humanoid/moments.js';
import type { ClipParts } from '../animation/model/model-types.js';
import { quat, vec3 } from '../math/index.js';
import type { Vec3 } from '../types/index.js';
import type { Build } from './build.js';
import { type FootPath, planFootsteps } from './footsteps.js';
import { Legs } from './legs.js';
import { linkBodies, linkStrays } from './links.js';
import { Performer } from './performer.js';
import { Puppet } from './puppet.js';
import { UP } from './rotations.js';

/** The share of a take for which a foot may be under its floor: many begin with a frame that is set by hand. */
const UNDER_FLOOR = 0.02;

/** One clip of `source`, made over for `target`. `sourceRoot` and `root` are the joints that carry their travel. */
export function transferClip(
  source: Build,
  target: Build,
  clip: number,
  [sourceRoot, root]: readonly number[],
  inPlace: boolean,
): ClipParts {
  const { name } = source.model.clips[clip];
  const times = momentsOf(source.model.clips[clip]);
  const [performer, puppet] = [new Performer(source), new Puppet(target)];
  const body = linkBodies(performer, puppet);
  const links = [...body.links, ...linkStrays(puppet)];
  const legs = new Legs(puppet, body);
  const linked = [...puppet.joints];
  const sensors = (part: 'UpperLeg' | 'Foot') =>
    SIDES.map((side) => performer.sensor(source.figure.bones[`${side}${part}`]));
  const [thighs, ankles, traveller] = [sensors('UpperLeg'), sensors('Foot'), performer.sensor(sourceRoot)];

  // First the turns, as the source has them, and where those put the feet.
  const scale = target.leg / source.leg;
  const track = (size: number): Float64Array => new Float64Array(times.length * size);
  const [turns, pelvises] = [new Float32Array(times.length * linked.length * 4), track(3)];
  const paths: FootPath[] = SIDES.map(() => ({ wanted: track(3), reached: track(3) }));
  const [pelvis, point]: Vec3[] = [
    [0, 0, 0],
    [0, 0, 0],
  ];
  const facedAtFirst = quat.identity();
  for (let key = 0; key < times.length; key++) {
    performer.play(clip, times[key]);
    if (key === 0) quat.conjugate(traveller.turn, facedAtFirst);
    for (const link of links) link();
    for (let at = 0; at < linked.length; at++) quat.store(linked[at].turn, turns, (key * linked.length + at) * 4);
    vec3.multiplyScalar(vec3.add(thighs[0].point, thighs[1].point, pelvis), scale / 2, pelvis);
    vec3.store(pelvis, pelvises, key * 3);
    legs.place(pelvis);
    for (let side = 0; side < 2; side++) {
      vec3.store(vec3.multiplyScalar(ankles[side].point, scale, point), paths[side].wanted, key * 3);
      vec3.store(body.legs[side].foot.point, paths[side].reached, key * 3);
    }
  }

  const start = findStart(source, scale, pelvises, paths);
  for (const points of [pelvises, ...paths.flatMap(({ wanted, reached }) => [wanted, reached])]) {
    for (let at = 0; at < points.length; at++) points[at] -= start[at % 3];
  }
  const lifts = planFootsteps(paths, times, target.leg);

  // Then the legs are mended, and the keys written.
  const place = placeOf(target);
  const carrier = root === body.hips.node ? null : puppet.add(root, null);
  const [, y, , w] = quat.multiply(traveller.turn, facedAtFirst);
  const wholeTurn = inPlace ? 0 : 2 * Math.atan(y / w || 0);
  const goals = SIDES.map((): Vec3 => [0, 0, 0]);
  const channels = puppet.record(times, (key) => {
    for (let at = 0; at < linked.length; at++)
      quat.normalize(quat.load(turns, (key * linked.length + at) * 4, linked[at].turn), linked[at].turn);
    vec3.add(vec3.load(pelvises, key * 3, pelvis), place, pelvis);
    pelvis[1] += lifts[key];
    for (let side = 0; side < 2; side++)
      vec3.add(vec3.load(paths[side].reached, key * 3, goals[side]), place, goals[side]);
    legs.reach(pelvis, goals);

    const { hips } = body;
    if (inPlace) [hips.point[0], hips.point[2]] = [hips.restPoint[0], hips.restPoint[2]];
    if (!carrier) return;
    vec3.subtract(hips.point, hips.restPoint, point)[1] = 0;
    vec3.add(carrier.restPoint, point, carrier.point);
    // A clip that loops goes on in the direction in which it ends.
    quat.fromAxisAngle(UP, key === 0 ? 0 : (wholeTurn * times[key]) / times[times.length - 1], carrier.turn);
  });
  return { name, channels };
}

/** Where a body stands at rest: under its pelvis, at the height of its ankles. */
function placeOf({ rest, figure }: Build): Vec3 {
  const { bones, stance } = figure;
  const [x, , z] = rest.between(bones.leftUpperLeg, bones.rightUpperLeg);
  const pose = stance === figure.rest ? rest : null;
  return [x, pose ? Math.min(pose.point(bones.leftFoot)[1], pose.point(bones.rightFoot)[1]) : 0, z];
}

/**
 * The source's place, in the target's unit. A rest pose says nothing of where motion capture stands: its floor is where
 * its feet come lowest, and it starts over the target's own place.
 */
function findStart(source: Build, scale: number, pelvises: Float64Array, [left, right]: readonly FootPath[]): Vec3 {
  const place = placeOf(source);
  const isOnGround = source.figure.stance === source.figure.rest && Math.abs(place[1]) < 0.3 * source.leg;
  const isCaptured = source.model.nodes.every(({ rotation }) => Math.abs(rotation[3]) === 1);
  if (!source.isBare || (isOnGround && !isCaptured)) return vec3.multiplyScalar(place, scale);
  const heights = new Float64Array(pelvises.length / 3).map((_, key) =>
    Math.min(left.wanted[key * 3 + 1], right.wanted[key * 3 + 1]),
  );
  return [pelvises[0], heights.sort()[Math.floor(UNDER_FLOOR * heights.length)], pelvises[2]];
}

// Solves a chain as a limb, and chooses which way a straight one bends.
import { mat4, vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import type { Model } from '../model/model-types.js';
import type { Chain } from './chain.js';
import { bendHinge } from './hinge.js';
import { Limb, LOCKED } from './limb.js';
import { restFrames } from './rest.js';
import { sideOf } from './turns.js';

/** Files hold scales such as 1.0000001, which bend a turn a little. Each further pass mends what the last one left. */
const MOST_PASSES = 4;

const limb = /* @__PURE__ */ new Limb();
const resting = /* @__PURE__ */ new Limb();
const place: Vec3 = [0.5, 0.5, 0.5];
const expected: Vec3 = [0.5, 0.5, 0.5];

/**
 * Brings the chain's end to `target`, and overwrites that with where it comes to. If `knee` is a link, it and the first
 * alone turn, and a locked knee gives way toward `front`. Points and directions are in the chain's space.
 */
export function bendChain(
  chain: Chain,
  model: Model,
  target: Vec3,
  pole: Vec3 | null,
  knee: number,
  front: Vec3 | null,
): void {
  const { links, count } = chain;
  if (
    count === 3 &&
    bendHinge(links[0].local, links[1].local, links[2].local.translation, target, pole, front !== null)
  ) {
    chain.touch(0);
    return;
  }
  for (let pass = 0; pass < MOST_PASSES; pass++) {
    limb.begin(chain.placeOf(0, place));
    for (let link = 1, above = 0; link < chain.count; link++) {
      if (knee >= 0 && link !== knee && link !== chain.count - 1) continue;
      limb.add(above, chain.placeOf(link, place));
      above = link;
    }
    if (limb.count === 0) break;
    const hasSide = limb.measure() || takeRestingSide(chain, model);
    if (front && pass === 0) leanToward(front, target, chain);
    // Once it has been bent or straightened, its side is no longer the pose's, and would twist it a second time.
    limb.solve(target, pole, hasSide && pass === 0);

    vec3.add(chain.placeOf(0, expected), limb.bones[limb.count - 1].tip, expected);
    for (let index = limb.count - 1; index >= 0; index--) chain.turn(limb.bones[index].link, limb.bones[index].turn);
    if (vec3.distance(chain.placeOf(chain.count - 1, place), expected) <= limb.length * 1e-13) break;
  }
  chain.placeOf(count - 1, target);
}

/**
 * Gives a straight limb the side to which it is bent at rest, and says whether there is one. If not, a limb that
 * hangs bends to the model's front, as a knee does, and any other to its back, as an elbow does.
 */
function takeRestingSide(chain: Chain, model: Model): boolean {
  const frames = restFrames(model);
  const first = frames[chain.links[0].node];
  resting.begin(vec3.load(first.toModel, 12, place));
  for (let link = 1; link < chain.count; link++) {
    resting.add(link, vec3.load(frames[chain.links[link].node].toModel, 12, place));
  }
  const isBent = resting.count > 0 && resting.measure();
  if (isBent) vec3.copy(resting.side, place);
  else {
    place[0] = place[1] = 0;
    place[2] = resting.count > 0 && resting.axis[1] < -0.9 ? 1 : -1;
  }
  mat4.transformDirection(chain.frameOf(0), mat4.transformDirection(first.fromModel, place, place), place);
  if (!sideOf(place, limb.axis, limb.side)) vec3.perpendicular(limb.axis, limb.side);
  return isBent;
}

/** Leans a locked knee's side toward `front`, by as much as the knee is about to stand out further. */
function leanToward(front: Vec3, target: Vec3, chain: Chain): void {
  const { length, bulge, side, axis } = limb;
  const distance = vec3.distance(target, chain.placeOf(0, place));
  const further = Math.sqrt(Math.max(length * length - distance * distance, 0)) / 2 - bulge;
  const lean = further * Math.min(2 - (2 * bulge) / (length * LOCKED), 1);
  if (!(further > 0 && lean > 0 && sideOf(front, axis, place))) return;
  for (let at = 0; at < 3; at++) place[at] = place[at] * lean + side[at] * bulge;
  sideOf(place, axis, side);
}

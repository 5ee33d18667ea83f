import { isIndex } from '../../animation/model/names.js';
import { allFinite, type ReadAccessor } from '../data/accessors.js';

const MOST_INFLUENCES = 8;
const MOST_JOINTS = 65536;
/** A last weight that was found as one less the others may round to just below zero. */
const ROUNDING = -1e-4;

interface Influences {
  readonly joints: Float32Array;
  readonly weights: Float32Array;
}

/** Four or eight joints and weights a vertex. `jointCount` is that of its skin, and infinite where it has none. */
export function readInfluences(
  attributes: Record<string, number>,
  jointCount: number,
  read: ReadAccessor,
  warn: (problem: string) => void,
): Partial<Influences> {
  const sets: Influences[] = [];
  for (;;) {
    const [joints, weights] = [`JOINTS_${sets.length}`, `WEIGHTS_${sets.length}`];
    if (joints in attributes !== weights in attributes) {
      warn(`has only one of ${joints} and ${weights}, which is left out${sets.length > 0 ? '' : ': no skin moves it'}`);
    }
    if (!(joints in attributes && weights in attributes)) break;
    sets.push({ joints: read(attributes[joints]), weights: read(attributes[weights]) });
  }
  if (sets.length === 0) return {};
  let { joints, weights } = sets.length === 1 ? sets[0] : joinSets(sets, warn);

  if (jointCount === Infinity && !allFinite(weights)) {
    warn('has a joint weight that is not finite; no skin moves it, so its joints are left out');
    return {};
  }
  // The boxes that cull rays hold only while no weight is negative.
  if (weights.some((weight) => weight < 0)) {
    if (weights.some((weight) => weight < ROUNDING)) warn('has a negative joint weight, which is taken as zero');
    weights = weights.map((weight) => (weight < 0 && Number.isFinite(weight) ? 0 : weight));
  }
  const count = Math.min(jointCount, MOST_JOINTS);
  const isStray = (joint: number, at: number) => !isIndex(joint, count) && weights[at] === 0;
  if (joints.some(isStray)) {
    warn('names a joint that its skin lacks, with a weight of zero, which is passed over');
    joints = joints.map((joint, at) => (isStray(joint, at) ? 0 : joint));
  }
  return { joints, weights };
}

/** Joins sets of four into eight a vertex: the strongest, where there are more. */
function joinSets(sets: readonly Influences[], warn: (problem: string) => void): Influences {
  const vertices = sets[0].joints.length / 4;
  // Floats, so that a joint out of range is still so when the model is checked.
  const joints = new Float32Array(vertices * MOST_INFLUENCES);
  const weights = new Float32Array(vertices * MOST_INFLUENCES);
  const slots = Array.from({ length: 4 * sets.length }, (_, slot) => slot);
  let losesAny = false;
  for (let vertex = 0; vertex < vertices; vertex++) {
    const from = (field: keyof Influences, slot: number) => sets[slot >> 2][field][4 * vertex + (slot & 3)];
    if (slots.length > MOST_INFLUENCES) {
      slots.sort((a, b) => from('weights', b) - from('weights', a));
      losesAny ||= from('weights', slots[MOST_INFLUENCES]) > 0;
    }
    for (let place = 0; place < MOST_INFLUENCES; place++) {
      joints[vertex * MOST_INFLUENCES + place] = from('joints', slots[place]);
      weights[vertex * MOST_INFLUENCES + place] = from('weights', slots[place]);
    }
  }
  if (losesAny) warn(`has a vertex with more than ${MOST_INFLUENCES} joints, of which the strongest are kept`);
  return { joints, weights };
}

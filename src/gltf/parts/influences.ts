type Numbers = ArrayLike<number>;

const MOST_INFLUENCES = 8;

/** Joins the sets of four joints and weights into four or eight a vertex: the strongest, where there are more. */
export function readInfluences(jointSets: Numbers[], weightSets: Numbers[]): { joints?: Numbers; weights?: Numbers } {
  if (jointSets.length !== weightSets.length) {
    throw new Error(`a mesh has ${jointSets.length} sets of JOINTS, but ${weightSets.length} of WEIGHTS`);
  }
  if (jointSets.length <= 1) return { joints: jointSets[0], weights: weightSets[0] };

  const vertices = jointSets[0].length / 4;
  // Floats, so that a joint out of range is still so when the model is checked.
  const joints = new Float32Array(vertices * MOST_INFLUENCES);
  const weights = new Float32Array(vertices * MOST_INFLUENCES);
  const slots = Array.from({ length: 4 * jointSets.length }, (_, slot) => slot);
  for (let vertex = 0; vertex < vertices; vertex++) {
    const from = (sets: Numbers[], slot: number) => sets[slot >> 2][4 * vertex + (slot & 3)];
    if (slots.length > MOST_INFLUENCES) slots.sort((a, b) => from(weightSets, b) - from(weightSets, a));
    for (let place = 0; place < MOST_INFLUENCES; place++) {
      joints[vertex * MOST_INFLUENCES + place] = from(jointSets, slots[place]);
      weights[vertex * MOST_INFLUENCES + place] = from(weightSets, slots[place]);
    }
  }
  return { joints, weights };
}

import { mat4, quat, vec3 } from 'trihedron';
import { createModel, ModelInstance, reach } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { expectClose } from '../../support/close.js';
import { boneLengths, chainThrough, matricesOf, placeOf, samples, sideOf } from './support.js';

const BENT = [
  [0, 0, 0],
  [0, -4, 3],
  [0, -8, 0],
];
const STRAIGHT = [
  [0, 0, 0],
  [0, -5, 0],
  [0, -10, 0],
];

/** A chain of any shape and axes, turned, scaled, mirrored and moved. */
function anyChain(sample, bones, distance = 5) {
  const points = [sample.vector()];
  while (points.length <= bones) points.push(vec3.addScaled(points.at(-1), sample.direction(), 0.3 + sample.random()));
  const limb = chainThrough(points, sample);
  limb.transform = mat4.compose({
    translation: sample.vector(distance),
    rotation: sample.turn(),
    scale: sample.scale(),
  });
  const lengths = boneLengths(limb).slice(2);
  const farthest = lengths.reduce((a, b) => a + b);
  const nearest = Math.max(2 * Math.max(...lengths) - farthest, 0);
  const at = (share) => vec3.addScaled(placeOf(limb, 1), sample.direction(), nearest + (farthest - nearest) * share);
  return { limb, end: bones + 1, farthest, nearest, at };
}

test('two bones of 5 meet a target 6 away with the knee 4 out, on the side of the pole', () => {
  const limb = chainThrough(BENT);
  expect(reach(limb, 'joint3', [6, 0, 0], { pole: [1, 0, -9] })).toBeLessThan(1e-14);
  expectClose(placeOf(limb, 2), [3, 0, -4]);
  expectClose(placeOf(limb, 3), [6, 0, 0]);
});

test('a chain of any length, axes, scale and mirror meets every target in its span, and no bone changes its length', () => {
  const sample = samples(1);
  for (let round = 0; round < 126; round++) {
    const { limb, end, at } = anyChain(sample, 2 + (round % 6));
    const lengths = boneLengths(limb);
    const target = at([0, 1, 1e-6, 1 - 1e-6][round % 7] ?? sample.random());
    const pole = round % 4 ? undefined : sample.vector(9);
    expect(reach(limb, end, target, { from: 1, pole })).toBeLessThan(1e-11);
    expectClose(placeOf(limb, end), target, 1e-11);
    expectClose(boneLengths(limb), lengths, 1e-11);
  }
});

test('far from the origin, only the rounding of a place is lost', () => {
  const sample = samples(2);
  for (let round = 0; round < 30; round++) {
    const { limb, end, at } = anyChain(sample, 2 + (round % 2), 1e8);
    const target = at(sample.random());
    expect(reach(limb, end, target, { from: 1 })).toBeLessThan(1e-7);
    expectClose(placeOf(limb, end), target, 1e-7);
  }
});

test("an uneven transform, and a file's scale of nearly one, leave it exact", () => {
  const limb = chainThrough(BENT);
  limb.transform = mat4.compose({ rotation: quat.fromRotationVector([1, 2, 3]), scale: [1, 2, 3] });
  limb.setJoint(1, { scale: [1.00001, 1, 0.99999] });
  reach(limb, 3, [3, 4, 5]);
  expectClose(placeOf(limb, 3), [3, 4, 5], 1e-11);
});

test.each([2, 4])("with a pole, a file's scale of nearly one turns %i bones as a scale of one does", (bones) => {
  const sample = samples(11);
  for (let round = 0; round < 40; round++) {
    const points = Array.from({ length: bones + 1 }, (_, joint) => vec3.add([0, -joint, 0], sample.vector(0.4)));
    const [target, pole, rotation] = [sample.vector(1.5 * bones), sample.vector(9), sample.turn()];
    const [even, uneven] = [1, 1.0002].map((stretch) => {
      const limb = chainThrough(points);
      limb.setJoint(1, { scale: [1, stretch, 1] });
      limb.setJoint(2, { rotation });
      reach(limb, bones + 1, target, { from: 1, pole });
      return matricesOf(limb);
    });
    expectClose(uneven, even, 0.05);
  }
});

test('the knee faces the pole, and with or without one it stays the hinge that it was', () => {
  const sample = samples(3);
  const hingeOf = (limb) => {
    const [a, b, c] = [1, 2, 3].map((joint) => placeOf(limb, joint));
    const normal = vec3.cross(vec3.subtract(b, a), vec3.subtract(c, b));
    return [1, 2].map((joint) => vec3.normalize(mat4.transformDirection(mat4.invert(limb.worldMatrix(joint)), normal)));
  };
  for (let round = 0; round < 60; round++) {
    const { limb, at } = anyChain(sample, 2);
    const [hinge, root] = [hingeOf(limb), placeOf(limb, 1)];
    const [target, pole] = [at(0.05 + 0.9 * sample.random()), round % 2 ? sample.vector(9) : undefined];
    reach(limb, 3, target, { pole });
    expectClose(hingeOf(limb), hinge, 1e-10);
    if (pole) expectClose(sideOf(placeOf(limb, 2), root, target), sideOf(pole, root, target), 1e-10);
  }
});

test('a target where the end already is changes nothing', () => {
  const sample = samples(4);
  for (let bones = 1; bones < 7; bones++) {
    const { limb, end } = anyChain(sample, bones);
    const before = matricesOf(limb);
    reach(limb, end, placeOf(limb, end), { from: 1 });
    expectClose(matricesOf(limb), before, 1e-10);
  }
});

test('out of reach it straightens toward the target, too near it folds, and both give the distance left', () => {
  const sample = samples(5);
  for (let round = 0; round < 40; round++) {
    const { limb, end, farthest, nearest } = anyChain(sample, 1 + (round % 5));
    const [root, direction] = [placeOf(limb, 1), sample.direction()];
    expectClose(reach(limb, end, vec3.addScaled(root, direction, farthest + 3), { from: 1 }), 3, 1e-11);
    expectClose(placeOf(limb, end), vec3.addScaled(root, direction, farthest), 1e-11);
    expectClose(reach(limb, end, vec3.addScaled(root, direction, nearest / 2), { from: 1 }), nearest / 2, 1e-11);
  }
});

test('a target at the root, along the pole or straight behind keeps the knee on its side', () => {
  const kneeFor = (target, pole) => {
    const limb = chainThrough(BENT, samples(6));
    expect(reach(limb, 3, target, { pole })).toBeLessThan(1e-9);
    return placeOf(limb, 2);
  };
  expectClose(kneeFor([0, 0, 0]), [0, 0, 5], 1e-3);
  expectClose(kneeFor([0, -6, 0], [0, -20, 0]), [0, -3, 4]);
  expectClose(kneeFor([0, -6, 0], [0, 0, 0]), [0, -3, 4]);
  expectClose(kneeFor([0, 6, 0]), [0, 3, 4]);
});

test('a straight limb bends as it does at rest, or else toward the pole, or else as a knee', () => {
  const backward = chainThrough(
    BENT.map(([x, y, z]) => [x, y, -z]),
    samples(7),
  );
  reach(backward, 3, [0, -20, 0]);
  reach(backward, 3, [0, -6, 0]);
  expectClose(placeOf(backward, 2), [0, -3, -4], 1e-7);

  for (const [pole, knee] of [
    [undefined, [0, -3, 4]],
    [
      [-1, 0, 0],
      [-4, -3, 0],
    ],
    [
      [0, -1, 0],
      [0, -3, 4],
    ],
  ]) {
    const limb = chainThrough(STRAIGHT, samples(8));
    reach(limb, 3, [0, -6, 0], { pole });
    expectClose(placeOf(limb, 2), knee);
  }
});

test('a straight chain that is pushed along itself bows evenly, and moves as smoothly as its target', () => {
  const limb = chainThrough([0, 1, 2, 3, 4, 5, 6].map((y) => [0, -y, 0]));
  let last = null;
  for (let distance = 5.5; distance > 0; distance -= 0.05) {
    limb.pose();
    expect(reach(limb, 7, [0, -distance, 0], { from: 1 })).toBeLessThan(1e-12);
    const places = [2, 3, 4, 5, 6].map((joint) => placeOf(limb, joint));
    for (const [, , z] of places) expect(z).toBeGreaterThan(0.3);
    if (last) expectClose(places, last, 0.1);
    last = places;
  }
});

test('a bone of no length is passed over', () => {
  const limb = chainThrough([BENT[0], BENT[0], BENT[1], BENT[1], BENT[2], BENT[2]]);
  expect(reach(limb, 6, [6, 0, 0], { from: 1 })).toBeLessThan(1e-14);
  expect(reach(limb, 2, [6, 0, 0], { from: 1 })).toBe(6);
});

test("rotation is the end's in the world, under mirrors too", () => {
  const sample = samples(9);
  for (let round = 0; round < 30; round++) {
    const { limb, at } = anyChain(sample, 2);
    const [target, rotation] = [at(0.5), sample.turn()];
    reach(limb, 3, target, { rotation });
    expect(quat.equals(mat4.decompose(limb.worldMatrix(3)).rotation, rotation, 1e-11)).toBe(true);
    expectClose(placeOf(limb, 3), target, 1e-11);
  }
});

test('a weight takes that share of each turn, and 0 changes no bit', () => {
  const limb = chainThrough(BENT);
  const before = matricesOf(limb);
  expect(reach(limb, 3, [6, 0, 0], { weight: 0 })).toBe(10);
  expect(matricesOf(limb)).toEqual(before);
  const left = reach(limb, 3, [8, 0, 0], { weight: 1 / 3 });
  const expected = [8 * Math.sin(Math.PI / 6), -8 * Math.cos(Math.PI / 6), 0];
  expectClose(placeOf(limb, 3), expected);
  expectClose(left, vec3.distance(expected, [8, 0, 0]));
});

test('an instance of no size stays as it is', () => {
  const limb = chainThrough(BENT);
  limb.transform = mat4.compose({ scale: [0, 0, 0] });
  expect(reach(limb, 3, [3, 4, 0])).toBe(5);
});

test('bad input throws, names the cause and changes nothing', () => {
  const limb = chainThrough(BENT);
  const before = matricesOf(limb);
  expect(() => reach(limb, 'hand', [1, 0, 0])).toThrow('no joint or node "hand"');
  expect(() => reach(limb, 1, [1, 0, 0])).toThrow('"joint1" ends no limb');
  expect(() => reach(limb, 2, [1, 0, 0], { from: 3 })).toThrow('must be a joint above "joint2"');
  expect(() => reach(limb, 3, [1, NaN, 0])).toThrow('target[1] is NaN');
  expect(() => reach(limb, 3, [1, 0, 0], { pole: [1, 0] })).toThrow('pole has 2 numbers');
  expect(() => reach(limb, 3, [1, 0, 0], { weight: 2 })).toThrow('weight is 2, but must be 0 to 1');
  expect(() => reach(limb.model, 3, [1, 0, 0])).toThrow('must be a ModelInstance');
  expect(matricesOf(limb)).toEqual(before);
});

test('it bends a pose that setJointMatrices pinned', () => {
  const { nodes } = chainThrough(BENT).model;
  const limb = new ModelInstance(createModel({ nodes, skins: [{ joints: [1, 2, 3] }] }));
  limb.setJointMatrices(
    0,
    BENT.flatMap(([x, y, z]) => mat4.translation([x + 1, y, -z])),
  );
  expect(reach(limb, 3, [1, -6, 0])).toBeLessThan(1e-14);
  expectClose(
    [2, 3].map((joint) => placeOf(limb, joint)),
    [
      [1, -3, -4],
      [1, -6, 0],
    ],
  );
});

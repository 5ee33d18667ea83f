import { mat4, quat, vec3 } from 'trihedron';
import { aimJoint } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { expectClose } from '../../support/close.js';
import { boneLengths, chainThrough, matricesOf, placeOf, samples } from './support.js';

const SPINE = [1, 2, 3].map((y) => [0, y, 0]);

/** Gives a function from a direction of the model at rest to where the joint has since carried it, in the world. */
function carrier(figure, joint) {
  const fromRest = mat4.invert(figure.worldMatrix(joint));
  return (direction) =>
    vec3.normalize(mat4.transformDirection(mat4.multiply(figure.worldMatrix(joint), fromRest), direction));
}

test('what faces +Z at rest faces the target, on any axes, scale and mirror, and far from the origin', () => {
  const sample = samples(1);
  for (let round = 0; round < 100; round++) {
    const figure = chainThrough(SPINE, sample);
    const carry = carrier(figure, 3);
    const [distance, tolerance] = round % 5 ? [5, 1e-11] : [1e7, 1e-7];
    const translation = sample.vector(distance);
    figure.transform = mat4.compose({ translation, rotation: sample.turn(), scale: sample.scale() });
    figure.setJoint(2, { rotation: sample.turn() });
    const lengths = boneLengths(figure);
    const target = vec3.addScaled(translation, sample.direction(), 12);
    const up = round % 2 ? sample.direction() : undefined;
    expect(aimJoint(figure, 3, target, { from: 1 + (round % 3), up })).toBeLessThan(tolerance);
    const direction = vec3.normalize(vec3.subtract(target, placeOf(figure, 3)));
    expectClose(carry([0, 0, 1]), direction, tolerance);
    if (up)
      expectClose(carry([0, 1, 0]), vec3.normalize(vec3.subtract(up, vec3.projectOnto(up, direction))), tolerance);
    expectClose(boneLengths(figure), lengths, tolerance);
  }
});

test("a given front is in the joint's own space", () => {
  const sample = samples(2);
  for (const front of [
    [0, 2, 0],
    [0, 0, -1],
    [1, 2, 3],
  ]) {
    for (const figure of [chainThrough(SPINE), chainThrough(SPINE, sample)]) {
      aimJoint(figure, 3, [3, 3, -4], { front });
      expectClose(vec3.normalize(mat4.transformDirection(figure.worldMatrix(3), front)), [0.6, 0, -0.8]);
    }
  }
});

test('a head that looks aside, behind or straight up keeps its ears level', () => {
  for (const target of [
    [4, 6, 1],
    [0, 4, -5],
    [0, 3, -5],
    [0, 9, 0],
  ]) {
    const figure = chainThrough(SPINE, samples(3));
    const carry = carrier(figure, 3);
    aimJoint(figure, 3, target);
    expectClose(carry([1, 0, 0])[1], 0);
    expect(carry([0, 1, 0])[1]).toBeGreaterThan(-1e-12);
  }
});

test('the chain shares the turn equally, a weight takes a part, and maxAngle stops it', () => {
  const headingsAfter = (target, options) => {
    const figure = chainThrough(SPINE, samples(4));
    const carriers = [1, 2, 3].map((joint) => carrier(figure, joint));
    const left = aimJoint(figure, 3, target, options);
    return [...carriers.map((carry) => Math.atan2(carry([0, 0, 1])[0], carry([0, 0, 1])[2])), left];
  };
  const turn = Math.PI / 2;
  expectClose(headingsAfter([9, 3, 0], { from: 1 }), [turn / 3, (turn * 2) / 3, turn, 0]);
  expectClose(headingsAfter([9, 3, 0], { from: 2, weight: 0.5 }), [0, turn / 4, turn / 2, turn / 2]);
  expectClose(headingsAfter([-9, 3, 0], { from: 1, maxAngle: 0.6 }), [-0.2, -0.4, -0.6, turn - 0.6]);
  expectClose(headingsAfter([0, 3, -9], { maxAngle: 1 }), [0, 0, 1, Math.PI - 1]);
  expectClose(headingsAfter([9, 3, 0], { maxAngle: 2 }), [0, 0, turn, 0]);
});

test('a chain that maxAngle stops turns to one side of a target behind it, though that carries the joint past', () => {
  // The head stands forward of the spine, so a turn to the target's side soon leaves the target on the other.
  const figure = chainThrough([1, 2, 3].map((y) => [0, y, y - 1]));
  const carriers = [1, 2, 3].map((joint) => carrier(figure, joint));
  aimJoint(figure, 3, [0.1, 3, -9], { from: 1, maxAngle: 0.6 });
  expectClose(
    carriers.map((carry) => Math.atan2(carry([0, 0, 1])[0], carry([0, 0, 1])[2])),
    [0.2, 0.4, 0.6],
  );
});

test('up may have any length, and none is remembered from the last call', () => {
  const topAfter = (up) => {
    const figure = chainThrough(SPINE);
    aimJoint(figure, 3, [0, 3, 9], { up });
    return figure.worldMatrix(3).slice(4, 7);
  };
  for (const length of [1e-200, 1e200, 1]) expectClose(topAfter([length, 0, 0]), [1, 0, 0]);
  expectClose(topAfter(null), [0, 1, 0]);
});

test('a target ahead keeps the tilt of the pose, and one at the joint or a weight of 0 changes no bit', () => {
  const figure = chainThrough(SPINE);
  figure.setJoint(3, { rotation: quat.fromAxisAngle([0, 0, 1], 0.4) });
  const before = matricesOf(figure);
  aimJoint(figure, 3, [0, 3, 0], { from: 1 });
  aimJoint(figure, 3, [5, 5, 5], { weight: 0 });
  expect(matricesOf(figure)).toEqual(before);
  aimJoint(figure, 3, [0, 3, 7]);
  expectClose(matricesOf(figure), before);
});

test('bad input throws, and names the cause', () => {
  const figure = chainThrough(SPINE);
  expect(() => aimJoint(figure, 3, [1, 0, Infinity])).toThrow('target[2] is Infinity');
  expect(() => aimJoint(figure, 3, [1, 0, 0], { front: [0, 0, 0] })).toThrow('front is zero');
  expect(() => aimJoint(figure, 3, [1, 0, 0], { maxAngle: -1 })).toThrow('maxAngle is -1');
  expect(() => aimJoint(figure, 2, [1, 0, 0], { from: 3 })).toThrow('must be a joint above');
});

// Laws that follow from a function's name, run in every namespace that has that name.
import fc from 'fast-check';
import * as trihedron from 'trihedron';
import { describe, expect, test } from 'vitest';
import { affine, holds, rotation, vector } from '../geometry/samples.js';
import { orders } from '../math/samples.js';
import { expectClose } from '../support/close.js';
import { kindsOf, ordinary } from './kinds.js';
import { signatures } from './signatures.js';

const { affine2, affine3, cameras, dualQuat, mat3, mat4, matN, quat, vec4 } = trihedron;
const kinds = kindsOf(ordinary);
const having = (name) => Object.keys(signatures).filter((space) => signatures[space][name] !== undefined);
const numbersOf = (value) => (typeof value === 'number' ? [value] : Object.values(value).flatMap(numbersOf));

const motion = fc.tuple(rotation, vector()).map((parts) => dualQuat.fromRotationTranslation(...parts));
/** Diagonally dominant, and so far from singular. */
const dominant = (size) => ordinary(size * size).map((m) => m.map((x, i) => (i % (size + 1) === 0 ? x + 14 : x) / 8));

/** For each kind of transform: values that have an inverse, and the way that they act. */
const groups = {
  mat2: [dominant(2), 'transform', kinds.vec2],
  mat3: [dominant(3), 'transform', kinds.vec3],
  mat4: [fc.oneof(dominant(4), affine), 'transform', kinds.vec4],
  matN: [dominant(4).map((elements) => ({ rows: 4, columns: 4, elements }))],
  affine2: [fc.tuple(dominant(2), kinds.vec2).map((parts) => parts.flat()), 'transformPoint', kinds.vec2],
  affine3: [affine.map((m) => affine3.fromMat4(m)), 'transformPoint', kinds.vec3],
  quat: [rotation, 'rotate', kinds.vec3],
  dualQuat: [motion, 'transformPoint', kinds.vec3],
};

describe.each(having('invert'))('%s', (name) => {
  const space = trihedron[name];
  const [values, action, operands] = groups[name];
  const identity = name === 'matN' ? matN.identity(4) : space.identity();
  const { multiply, invert } = space;

  test('multiply is associative, and the identity changes nothing', () => {
    holds(values, values, values, (a, b, c) => {
      expectClose(multiply(multiply(a, b), c), multiply(a, multiply(b, c)), 1e-11);
      expectClose([multiply(a, identity), multiply(identity, a)], [a, a], 0);
    });
  });

  test('invert undoes a value from either side, and reverses a product', () => {
    holds(values, values, (a, b) => {
      expectClose([multiply(a, invert(a)), multiply(invert(a), a)], [identity, identity], 1e-11);
      expect(space.equals(invert(multiply(a, b)), multiply(invert(b), invert(a)), 1e-10)).toBe(true);
      if (space.tryInvert) expect(space.tryInvert(a)).toEqual(invert(a));
    });
  });

  if (!space.chain) return;

  test('the right of a product acts first, and the first of a chain', () => {
    const act = space[action];
    holds(values, values, values, operands, (a, b, c, v) => {
      expectClose(act(multiply(a, b), v), act(a, act(b, v)), 1e-11);
      expectClose(act(space.chain(a, b, c), v), act(c, act(b, act(a, v))), 1e-10);
      expectClose([space.chain(), space.chain(a)], [identity, a], 0);
    });
  });
});

test.each(having('transformDirection'))('%s.transformDirection gives the offset between two moved points', (name) => {
  const { transformDirection, transformPoint } = trihedron[name];
  const { add, subtract } = name === 'affine2' ? trihedron.vec2 : trihedron.vec3;
  const vectors = name === 'affine2' ? kinds.vec2 : kinds.vec3;
  holds(name === 'mat4' ? affine : groups[name][0], vectors, vectors, (m, point, offset) => {
    expectClose(
      transformDirection(m, offset),
      subtract(transformPoint(m, add(point, offset)), transformPoint(m, point)),
    );
  });
});

test.each(having('determinant'))('%s: determinants multiply, and a transpose reverses a product', (name) => {
  const { determinant, multiply, transpose, add, subtract, multiplyScalar } = trihedron[name];
  holds(groups[name][0], groups[name][0], (a, b) => {
    expectClose(determinant(multiply(a, b)) / determinant(a) / determinant(b), 1, 1e-10);
    expectClose(transpose(multiply(a, b)), multiply(transpose(b), transpose(a)));
    expectClose(subtract(add(a, b), multiplyScalar(b, 2)), subtract(a, b));
  });
});

test.each(having('load'))('%s.load undoes store at any offset, and neither passes the end of an array', (name) => {
  const { load, store } = trihedron[name];
  holds(kinds[name], kinds.offset, (value, offset) => {
    const numbers = numbersOf(value);
    const buffer = store(value, new Float64Array(offset + numbers.length + 1).fill(7), offset);
    expect([...buffer]).toEqual([...Array(offset).fill(7), ...numbers, 7]);
    expect(load(buffer, offset)).toEqual(value);
    expect(store(value, [])).toEqual(numbers);
    for (const bad of [offset + 2, -1, 0.5]) {
      expect(() => load(buffer, bad)).toThrow(RangeError);
      expect(() => store(value, buffer, bad)).toThrow(RangeError);
    }
    expect(load(buffer, offset)).toEqual(value);
  });
});

test.each(having('equals'))('%s.equals sees every element, in any unit, and clone keeps them all', (name) => {
  const { clone, equals, load = (elements) => ({ rows: 2, columns: 12, elements }) } = trihedron[name];
  // Rising, so that a box is not empty.
  const rising = Array.from({ length: 24 }, (_, index) => 10 + index);
  for (const unit of [1e-30, 1, 1e30]) {
    const nudged = (at, by) => load(rising.map((x, index) => x * unit * (index === at ? 1 + by : 1)));
    const value = nudged(0, 0);
    expect(clone(value)).toEqual(value);
    for (let at = 0; at < numbersOf(value.elements ?? value).length; at++) {
      expect([1e-14, 1e-9, NaN].map((by) => equals(value, nudged(at, by)))).toEqual([true, false, false]);
      expect(equals(value, nudged(at, 1e-9), 1e-8)).toBe(true);
    }
  }
});

const same = (space) => (a, b) => expect(space.equals(a, b), `${a} and ${b}`).toBe(true);
const byRows = (name) => [groups[name][0], (m) => trihedron[name].fromRows(trihedron[name].toRows(m))];
const image = { width: 640, height: 480 };

/** For each conversion: values, the way there and back, and what counts as the same. */
const roundTrips = {
  'vec4.toPoint': [kinds.vec3, (p) => vec4.toPoint(vec4.multiplyScalar(vec4.fromPoint(p), -3))],
  ...Object.fromEntries(having('toRows').map((name) => [`${name}.toRows`, byRows(name)])),
  'mat4.decompose': [affine, (m) => mat4.compose(mat4.decompose(m))],
  'affine2.decompose': [kinds.affine2, (m) => affine2.compose(affine2.decompose(m))],
  'affine2.toMat3': [kinds.affine2, (m) => affine2.toMat3(m).filter((_, index) => index % 3 < 2)],
  'affine3.toMat4': [kinds.affine3, (m) => affine3.fromMat4(affine3.toMat4(m))],
  'quat.toAxisAngle': [rotation, (q) => quat.fromAxisAngle(...Object.values(quat.toAxisAngle(q))), same(quat)],
  'quat.toRotationVector': [rotation, (q) => quat.fromRotationVector(quat.toRotationVector(q)), same(quat)],
  'quat.toEuler': [rotation, (q) => orders.reduce((r, o) => quat.fromEuler(quat.toEuler(r, o), o), q), same(quat)],
  'quat.toWxyz': [rotation, (q) => quat.fromWxyz(quat.toWxyz(q))],
  'quat.fromMat3': [rotation, (q) => quat.fromMat3(mat3.fromQuat(q)), same(quat)],
  'mat4.fromMat3': [kinds.mat3, (m) => mat3.fromMat4(mat4.fromMat3(m))],
  'dualQuat.toMat4': [motion, (q) => dualQuat.fromMat4(dualQuat.toMat4(q)), same(dualQuat)],
  'dualQuat.toRotation': [rotation, (q) => dualQuat.toRotation(dualQuat.fromRotationTranslation(q, [1, 2, 3]))],
  'dualQuat.toTranslation': [
    vector(),
    (v) => dualQuat.toTranslation(dualQuat.fromRotationTranslation([0.5, -0.5, 0.5, 0.5], v)),
  ],
  'cameras.toIntrinsics': [
    vector(100).map(([cx, cy, f]) =>
      cameras.fromIntrinsics({ ...image, fx: 400 + f, fy: 500, cx, cy, near: 1, far: 9 }),
    ),
    (lens) => cameras.fromIntrinsics(cameras.toIntrinsics(lens, image)),
  ],
};

test('every conversion has a round trip', () => {
  const conversions = Object.entries(signatures).flatMap(([space, names]) =>
    Object.keys(names)
      .filter((name) => /^(to[A-Z]|decompose)/.test(name))
      .map((name) => `${space}.${name}`),
  );
  expect(Object.keys(roundTrips)).toEqual(expect.arrayContaining(conversions));
});

test.each(Object.keys(roundTrips))('%s comes back', (name) => {
  const [values, thereAndBack, expectSame = expectClose] = roundTrips[name];
  holds(values, (value) => void expectSame(thereAndBack(value), value));
});

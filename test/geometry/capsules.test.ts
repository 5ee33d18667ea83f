import { box3, cameras, capsule3, mat4, ray3, sphere3, vec3 } from 'trihedron';
import { expect, test } from 'vitest';
import { randomVector, seededRandom } from '../mesh/shapes.js';

const upright = { start: [0, 0, 0], end: [0, 4, 0], radius: 1 };
const randomCapsule = (random) => ({ start: randomVector(random, 2), end: randomVector(random, 2), radius: random() });

/** The least of a convex function of the points of a capsule's axis, by ternary search. */
function leastAlong({ start, end }, measure) {
  let [low, high] = [0, 1];
  const at = (t) => measure(vec3.lerp(start, end, t));
  for (let step = 0; step < 60; step++) {
    if (at((2 * low + high) / 3) < at((low + 2 * high) / 3)) high = (low + 2 * high) / 3;
    else low = (2 * low + high) / 3;
  }
  return at(low);
}

test('a point is measured to the side or to an end', () => {
  expect(capsule3.distanceToPoint(upright, [3, 2, 0])).toBe(2);
  expect(capsule3.distanceToPoint(upright, [3, 8, 0])).toBe(4);
  expect(capsule3.closestPoint([4, 2, 0], upright)).toEqual([1, 2, 0]);
  expect(capsule3.closestPoint([0, -2, 0], upright)).toEqual([0, -1, 0]);
  expect(capsule3.closestPoint([0.5, 1, 0], upright)).toEqual([0.5, 1, 0]);
  expect(capsule3.containsPoint(upright, [0, 5, 0])).toBe(true);
  expect(capsule3.containsPoint(upright, [0.8, 4.8, 0])).toBe(false);
  expect(box3.fromCapsule(upright)).toEqual({ min: [-1, -1, -1], max: [1, 5, 1] });
});

test('touching counts, and a radius or a length of zero has its plain meaning', () => {
  expect(capsule3.intersectsSphere(upright, { center: [3, 1, 0], radius: 2 })).toBe(true);
  expect(capsule3.intersectsCapsule(upright, { start: [2, 3, 0], end: [2, 9, 0], radius: 1 })).toBe(true);
  expect(capsule3.intersectsBox(upright, { min: [1, 1, -1], max: [Infinity, 2, 1] })).toBe(true);
  const needle = { start: [-1, 0.1, 0.3], end: [2, 0.7, 0.1], radius: 0 };
  expect(capsule3.intersectsBox(needle, { min: [0.1, 0, 0], max: [0.1, 1, 1] })).toBe(true);
  const ball = capsule3.fromSphere({ center: [1, 2, 3], radius: 2 });
  expect(capsule3.distanceToPoint(ball, [1, 2, 8])).toBe(3);
  expect(ray3.intersectCapsule({ origin: [1, 2, 8], direction: [0, 0, -2] }, ball)).toBe(1.5);
  expect(capsule3.intersectsCapsule(ball, ball)).toBe(true);
});

test('an empty capsule stays empty, meets nothing and is infinitely far', () => {
  const empty = capsule3.empty();
  expect(capsule3.isEmpty(capsule3.transform(mat4.scaling([0, 0, 0]), empty))).toBe(true);
  expect(capsule3.intersectsCapsule(upright, empty) || capsule3.intersectsCapsule(empty, upright)).toBe(false);
  expect(capsule3.intersectsSphere(upright, sphere3.empty()) || capsule3.intersectsBox(upright, box3.empty())).toBe(
    false,
  );
  expect(capsule3.intersectsBox(empty, box3.fromCapsule(upright))).toBe(false);
  expect(capsule3.distanceToPoint(empty, [0, 0, 0])).toBe(Infinity);
  expect(capsule3.closestPoint([0, 0, 0], empty)).toBeNull();
  expect(ray3.intersectCapsule({ origin: [0, 0, 0], direction: [1, 0, 0] }, empty)).toBeNull();
  expect(box3.isEmpty(box3.fromCapsule(empty))).toBe(true);
});

test('a capsule equals itself with its ends swapped, and passes through an array', () => {
  expect(capsule3.equals(upright, { start: upright.end, end: upright.start, radius: 1 })).toBe(true);
  expect(capsule3.equals(upright, { ...upright, radius: 1.001 })).toBe(false);
  expect(capsule3.store(upright, [9], 1)).toEqual([9, 0, 0, 0, 0, 4, 0, 1]);
  expect(capsule3.load([9, 0, 0, 0, 0, 4, 0, 1], 1)).toEqual(upright);
});

test('a capsule meets a box or a capsule just when its radius spans the gap that a search finds', () => {
  const random = seededRandom(3);
  for (let trial = 0; trial < 200; trial++) {
    const capsule = randomCapsule(random);
    const box = box3.fromPoints([randomVector(random, 2), randomVector(random, 2)]);
    const other = randomCapsule(random);
    if (trial % 4 === 0) other.end = vec3.add(other.start, vec3.subtract(capsule.end, capsule.start));
    for (const [meets, shape, space] of [
      [capsule3.intersectsBox, box, box3],
      [capsule3.intersectsCapsule, other, capsule3],
    ]) {
      const gap = leastAlong(capsule, (point) => space.distanceToPoint(shape, point));
      expect(meets({ ...capsule, radius: gap + 1e-9 }, shape)).toBe(true);
      if (gap > 1e-8) expect(meets({ ...capsule, radius: gap - 1e-9 }, shape)).toBe(false);
    }
  }
});

test('a ray stops where it first comes within the radius', () => {
  const random = seededRandom(4);
  for (let trial = 0; trial < 300; trial++) {
    const capsule = randomCapsule(random);
    const origin = randomVector(random, 3);
    const ray = { origin, direction: vec3.subtract(randomVector(random), origin) };
    const t = ray3.intersectCapsule(ray, capsule);
    expect(t === 0).toBe(capsule3.containsPoint(capsule, origin));
    const reaches = (length) =>
      capsule3.intersectsCapsule(capsule, { start: origin, end: ray3.at(ray, length), radius: 0 });
    if (t !== 0) expect(reaches((t ?? 100) - 1e-7)).toBe(false);
    if (t !== null) expect(reaches(t + 1e-7)).toBe(true);
  }
  expect(ray3.intersectCapsule({ origin: [0, 9, 0], direction: [0, -1, 0] }, upright)).toBe(4);
});

test('a transformed capsule holds the image of every point, under shear and perspective too', () => {
  const random = seededRandom(5);
  const lens = cameras.perspective({ fovY: 1, aspect: 1, near: 0.1, far: 100, clipSpace: 'webgl' });
  for (let trial = 0; trial < 100; trial++) {
    const capsule = randomCapsule(random);
    const parts = { translation: [0, 0, -9 * random()], scale: randomVector(random, 2), shear: randomVector(random) };
    const m = trial % 2 ? mat4.compose(parts) : mat4.multiply(lens, mat4.compose(parts));
    const image = capsule3.transform(m, capsule);
    for (let sample = 0; sample < 10; sample++) {
      const point = mat4.transformPoint(m, capsule3.closestPoint(randomVector(random, 4), capsule));
      expect(capsule3.distanceToPoint(image, point)).toBeLessThan(1e-12);
    }
  }
  expect(capsule3.transform(mat4.scaling([2, 1, -3]), upright)).toMatchObject({ end: [0, 4, 0], radius: 3 });
});

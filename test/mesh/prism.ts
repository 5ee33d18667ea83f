// Sweeps and overlaps by another way than the kernels': a capsule against a triangle is a point against a rounded
// prism, the triangle drawn back along the capsule's axis. Its faces, edges and corners are each solved in closed form.
import { box3, ray3, triangle3, vec3 } from 'trihedron';
import { expect } from 'vitest';
import { cornersOf, triangleCount } from './shapes.js';

export const asCapsule = ({ center, start = center, end = center, radius }) => ({ start, end, radius });

export function moved(shape, offset, times = 1) {
  const move = (value) => (typeof value === 'number' ? value : vec3.addScaled(value, offset, times));
  return Object.fromEntries(Object.entries(shape).map(([name, value]) => [name, move(value)]));
}

/** Its triangles, measured from the shape's start. */
function prismOf(shape, corners) {
  const { start, end } = asCapsule(shape);
  const [a, b, c] = corners.map((corner) => vec3.subtract(corner, start));
  if (vec3.distance(start, end) === 0) return [[a, b, c]];
  const [d, e, f] = corners.map((corner) => vec3.subtract(corner, end));
  return [
    [a, b, c],
    [d, e, f],
    [a, b, e],
    [a, e, d],
    [b, c, f],
    [b, f, e],
    [c, a, d],
    [c, d, f],
  ];
}

/** How deep the shape is in a triangle, negative if it is clear. */
export function depthIn(shape, corners) {
  const { start, end, radius } = asCapsule(shape);
  const gaps = prismOf(shape, corners).map((face) => vec3.length(triangle3.closestPoint([0, 0, 0], ...face)));
  const crosses =
    (ray3.intersectTriangle({ origin: start, direction: vec3.subtract(end, start) }, ...corners) ?? 2) <= 1;
  return radius + (crosses ? 1 : -1) * Math.min(...gaps);
}

/** How far a shape that is clear of a triangle goes along a unit vector before it touches, or infinity. */
function travelTo(shape, direction, corners) {
  const ray = { origin: [0, 0, 0], direction };
  const distances = prismOf(shape, corners).flatMap((face) => [
    ...face.map((start, index) =>
      ray3.intersectCapsule(ray, { start, end: face[(index + 1) % 3], radius: shape.radius }),
    ),
    ...[-shape.radius, shape.radius].map((lift) =>
      ray3.intersectTriangle(ray, ...face.map((corner) => vec3.addScaled(corner, triangle3.normal(...face), lift))),
    ),
  ]);
  return Math.min(...distances.map((distance) => distance ?? Infinity));
}

/** The triangles whose boxes meet a box, as `[number, corners]`. */
export function trianglesNear(mesh, { min, max }) {
  const { positions, indices } = mesh;
  const near = [];
  const coordinate = (corner, axis) => positions[(indices ? indices[corner] : corner) * 3 + axis];
  for (let triangle = 0, count = triangleCount(mesh); triangle < count; triangle++) {
    let meets = true;
    for (let axis = 0; axis < 3 && meets; axis++) {
      const a = coordinate(triangle * 3, axis);
      const b = coordinate(triangle * 3 + 1, axis);
      const c = coordinate(triangle * 3 + 2, axis);
      meets = Math.min(a, b, c) <= max[axis] && Math.max(a, b, c) >= min[axis];
    }
    if (meets) near.push([triangle, cornersOf(mesh, triangle)]);
  }
  return near;
}

const boxOf = (shape, margin) => box3.expand(box3.fromCapsule(asCapsule(shape)), margin);

/** The hit's point is where its weights say, and the shape's surface is `depth` beyond it along the normal. */
function expectContact(hit, shape, corners, tolerance) {
  const point = corners.reduce((sum, corner, index) => vec3.addScaled(sum, corner, hit.barycentric[index]), [0, 0, 0]);
  expect(Math.min(...hit.barycentric)).toBeGreaterThanOrEqual(0);
  expect(vec3.distance(hit.point, point)).toBeLessThan(tolerance);
  expect(Math.abs(vec3.length(hit.normal) - 1)).toBeLessThan(1e-14);
  const away = hit.depth + shape.radius + 1e3 * tolerance;
  if (hit.depth > shape.radius - tolerance) {
    expect(depthIn(moved(shape, hit.normal, away), corners)).toBeLessThan(hit.depth - away + tolerance);
  } else {
    const onAxis = vec3.addScaled(hit.point, hit.normal, shape.radius - hit.depth);
    const { start, end } = asCapsule(shape);
    expect(vec3.distance(triangle3.closestPoint(onAxis, start, end, end), onAxis)).toBeLessThan(10 * tolerance);
  }
}

/** Holds an overlap's hits to a test of every triangle. `numberOf` gives a hit's triangle in the mesh. */
export function expectOverlap(hits, mesh, shape, tolerance, numberOf = (hit) => hit.triangle) {
  const found = new Map(hits.map((hit) => [numberOf(hit), hit]));
  expect(found.size).toBe(hits.length);
  expect(hits.map(({ depth }) => depth)).toEqual(hits.map(({ depth }) => depth).sort((a, b) => b - a));
  for (const [triangle, corners] of trianglesNear(mesh, boxOf(shape, tolerance))) {
    const depth = depthIn(shape, corners);
    const hit = found.get(triangle);
    found.delete(triangle);
    if (!(hit ? Math.abs(hit.depth - depth) < tolerance : depth < tolerance)) {
      expect.fail(`Triangle ${triangle} is ${depth} deep in ${JSON.stringify(shape)}, not ${hit?.depth}`);
    }
    if (hit) expectContact(hit, shape, corners, tolerance);
  }
  expect([...found.keys()]).toEqual([]);
}

/** The same for a sweep's hit. */
export function expectSweep(hit, mesh, shape, displacement, tolerance, numberOf = (hit) => hit.triangle) {
  const direction = vec3.normalize(displacement);
  const length = Math.min(vec3.length(displacement), (hit?.distance ?? Infinity) + 100 * tolerance);
  const path = box3.union(boxOf(shape, tolerance), boxOf(moved(shape, direction, length), tolerance));
  let first = Infinity;
  for (const [, corners] of trianglesNear(mesh, path)) {
    const depth = depthIn(shape, corners);
    if (depth < 0) first = Math.min(first, travelTo(shape, direction, corners));
    else if (depthIn(moved(shape, direction, 100 * tolerance), corners) > depth + tolerance / 100) first = 0;
  }
  const label = JSON.stringify({ shape, displacement, first, hit });
  if (!hit) return expect(first, label).toBeGreaterThan(length - tolerance);
  // A glancing touch moves far for a small error across it.
  const rate = -vec3.dot(hit.normal, direction);
  expect(rate, label).toBeGreaterThan(0);
  expect(Math.abs(hit.distance - Math.min(first, length)) * rate, label).toBeLessThan(tolerance);
  expect(first, label).toBeLessThan(Infinity);
  const corners = cornersOf(mesh, numberOf(hit));
  const there = moved(shape, direction, hit.distance);
  expect(Math.abs(depthIn(there, corners) - hit.depth), label).toBeLessThan(tolerance);
  expectContact(hit, there, corners, tolerance);
}

/** A sphere or a capsule round a point, with radii and lengths of zero and upright axes among them. */
export function randomShape(random, center, size) {
  const radius = random() < 0.15 ? 0 : size * random() * random();
  const kind = random();
  if (kind < 0.3) return { center, radius };
  const half = [0, 1, 2].map((axis) => (kind < 0.35 || (kind < 0.5 && axis !== 1) ? 0 : (random() * 2 - 1) * size));
  return { start: vec3.subtract(center, half), end: vec3.add(center, half), radius };
}

import fc from 'fast-check';
import { box3, cameras, mat4, quat, ray3, vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { affine, between, heading, holds, rotation, scaled, unit, vector } from './samples.js';

const ray = (origin, direction) => ({ origin, direction });
const aimed = (from, to) => ray(from, vec3.subtract(to, from));
const cube = { min: [0, 0, 0], max: [1, 1, 1] };
const corners = [
  [0, 0, 0],
  [4, 0, 0],
  [0, 4, 0],
];

describe('a ray', () => {
  test('keeps its t through transform', () => {
    holds(affine, vector(), vector(), between(0, 9), (m, origin, direction, t) => {
      const original = ray(origin, direction);
      expectClose(ray3.at(ray3.transform(m, original), t), mat4.transformPoint(m, ray3.at(original, t)), 1e-10);
    });
  });

  test('keeps its line through a lens', () => {
    const lens = cameras.perspective({ fovY: 1, aspect: 2, near: 0.5 });
    const original = ray([1, 2, -3], [2, -1, -1]);
    expectClose(
      ray3.distanceToPoint(ray3.transform(lens, original), mat4.transformPoint(lens, ray3.at(original, 5))),
      0,
    );
  });

  test('bounces by d − 2(d·n)n, and no more, off a normal of any length or side', () => {
    for (const normal of [
      [0, 1, 0],
      [0, -7, 0],
    ]) {
      const falling = ray([0, 4, 0], [1, -2, 0]);
      expectClose(ray3.bounce(falling, 2, normal, falling), ray([2, 0, 0], [1, 2, 0]));
    }
  });

  test('is nearest at its origin to what lies behind it', () => {
    const along = ray([1, 0, 0], [5, 0, 0]);
    expectClose(ray3.closestPoint([3, 4, 0], along), [3, 0, 0]);
    expect(ray3.closestPoint([-2, 4, 0], along)).toEqual([1, 0, 0]);
    expect([ray3.distanceToPoint(along, [3, 4, 0]), ray3.distanceToPoint(along, [-2, 4, 0])]).toEqual([4, 5]);
  });

  test('hits planes and triangles from both sides, and never behind it', () => {
    for (const side of [1, -1]) {
      expect(ray3.intersectPlane(ray([1, 1, 6 * side], [0, 0, -2 * side]), [0, 0, 5, 0])).toBe(3);
      expect(ray3.intersectTriangle(ray([1, 1, 6 * side], [0, 0, -2 * side]), ...corners)).toBe(3);
      expect(ray3.intersectPlane(ray([1, 1, 6 * side], [0, 0, side]), [0, 0, 5, 0])).toBeNull();
      expect(ray3.intersectTriangle(ray([1, 1, 6 * side], [0, 0, side]), ...corners)).toBeNull();
      expect(ray3.intersectPlane(ray([1, 1, side], [1, 0, 0]), [0, 0, 5, 0])).toBeNull();
    }
  });

  test('gives 0 from inside a box or a sphere, and from on a plane or a triangle', () => {
    holds(heading, (direction) => {
      expect(ray3.intersectBox(ray([0.3, 1, 0.6], direction), cube)).toBe(0);
      expect(ray3.intersectSphere(ray([0.3, 0.2, 0.6], direction), { center: [0, 0, 0], radius: 1 })).toBe(0);
      expect(ray3.intersectPlane(ray([0.3, 0.7, 0], direction), [0, 0, 1, 0])).toBe(0);
      expect(ray3.intersectTriangle(ray([0.3, 0.7, 0], direction), ...corners)).toBe(0);
    });
  });

  test('of zero direction is a point', () => {
    const still = ray([2, 1, 3], [0, 0, 0]);
    expect(ray3.intersectBox(still, cube)).toBeNull();
    expect(ray3.intersectSphere(still, { center: [0, 0, 0], radius: 1 })).toBeNull();
    expect(ray3.intersectPlane(still, [0, 0, 1, 0])).toBeNull();
    expect(ray3.intersectTriangle(still, ...corners)).toBeNull();
    expect(ray3.intersectBox(ray([1, 1, 1], [0, 0, 0]), cube)).toBe(0);
  });

  test('hits at the same place in any unit, with a direction of any length', () => {
    holds(unit, unit, (size, speed) => {
      const down = ray(scaled([3.5, 0.5, 4], size), scaled([-3, 0, -4], speed));
      const hits = [
        ray3.intersectPlane(down, [0, 0, 1, 0]),
        ray3.intersectTriangle(down, ...corners.map((p) => scaled(p, size))),
        ray3.intersectBox(down, { min: scaled([0, 0, -1], size), max: scaled([1, 1, 0], size) }),
        ray3.intersectSphere(down, { center: scaled([-2.5, 0.5, -4], size), radius: 5 * size }),
      ];
      expectClose(scaled(hits, speed / size), [1, 1, 1, 1]);
    });
  });
});

describe('intersectBox', () => {
  test('hits along a face or an edge, with a zero of either sign, and misses just beside them', () => {
    for (const zero of [0, -0]) {
      expect(ray3.intersectBox(ray([-2, 0, 0.5], [1, zero, zero]), cube)).toBe(2);
      expect(ray3.intersectBox(ray([3, 1, 1], [-1, zero, zero]), cube)).toBe(2);
      expect(ray3.intersectBox(ray([-2, -1e-20, 0.5], [1, zero, zero]), cube)).toBeNull();
    }
    expect(ray3.intersectBox(ray([2, 0.5, 0.5], [1, 0, 0]), cube)).toBeNull();
  });

  test('hits when aimed at any corner, of a flat box too', () => {
    holds(vector(), vector(), vector(50), fc.boolean(), (p, q, origin, flat) => {
      const box = box3.fromPoints([p, flat ? [q[0], p[1], q[2]] : q]);
      for (const corner of box3.corners(box))
        expect(ray3.intersectBox(aimed(origin, corner), box)).toBeLessThan(1 + 1e-12);
    });
  });
});

describe('intersectSphere', () => {
  test('finds a small sphere far away, and misses beside it', () => {
    holds(rotation, (q) => {
      const from = (y) => ray(quat.rotate(q, [0, y, -1e7]), quat.rotate(q, [0, 0, 1]));
      expectClose(ray3.intersectSphere(from(0.006), { center: [0, 0, 0], radius: 0.01 }), 1e7 - 0.008, 1e-7);
      expect(ray3.intersectSphere(from(0.0101), { center: [0, 0, 0], radius: 0.01 })).toBeNull();
    });
  });

  test('hits at a tangent, and misses what is behind', () => {
    expect(ray3.intersectSphere(ray([-4, 3, 0], [2, 0, 0]), { center: [0, 0, 0], radius: 3 })).toBe(2);
    expect(ray3.intersectSphere(ray([-4, 0, 0], [-2, 0, 0]), { center: [0, 0, 0], radius: 3 })).toBeNull();
  });
});

describe('intersectTriangle', () => {
  const hitsOf = (cast, triangles) =>
    triangles.map((t) => ray3.intersectTriangle(cast, ...t)).filter((t) => t !== null);

  test('leaks through no edge or corner of a closed solid, at any scale and place', () => {
    const tips = [
      [1, 0, 0],
      [-1, 0, 0],
      [0, 1, 0],
      [0, -1, 0],
      [0, 0, 1],
      [0, 0, -1],
    ];
    holds(affine, unit, vector(0.2), between(0, 1), fc.constantFrom(0, 1e6), (m, size, inside, share, away) => {
      const place = (p) => scaled(vec3.addScalar(mat4.transformPoint(m, p), away), size);
      const faces = [0, 1, 2, 3, 4, 5, 6, 7].map((n) =>
        [n & 1, 2 + ((n >> 1) & 1), 4 + (n >> 2)].map((i) => place(tips[i])),
      );
      for (const [a, b, c] of faces) {
        for (const target of [a, b, c, vec3.lerp(a, b, share), vec3.lerp(b, c, share), vec3.lerp(c, a, share)]) {
          const hits = hitsOf(aimed(place(inside), target), faces);
          expect(hits.length).toBeGreaterThan(0);
          for (const t of hits) expectClose(t, 1, 1e-6);
        }
      }
    });
  });

  test('leaks through no sliver that fills a T-junction, and gives the right t there', () => {
    holds(affine, between(0.05, 0.95), vector(1), (m, share, [x, y]) => {
      const [a, b, left, right, origin] = [
        [0, -1, 0],
        [0, 1, 0],
        [-1, 0, 0],
        [1, 0, 0],
        [x, y, 2],
      ].map((p) => mat4.transformPoint(m, p));
      const joint = vec3.lerp(a, b, 0.37);
      const triangles = [
        [a, b, left],
        [a, joint, b],
        [a, right, joint],
        [joint, right, b],
      ];
      const hits = hitsOf(aimed(origin, vec3.lerp(a, b, share)), triangles);
      expect(hits.length).toBeGreaterThan(0);
      for (const t of hits) expectClose(t, 1, 1e-9);
    });
  });

  test('hits inside and misses outside, by the weights of the target', () => {
    holds(affine, vector(1), vector(), (m, [v, w], [x, y, z]) => {
      const place = (p) => mat4.transformPoint(m, p);
      const cast = aimed(place([x, y, Math.abs(z) + 0.1]), place([4 * v, 4 * w, 0]));
      expectClose(ray3.intersectTriangle(cast, ...corners.map(place)), v > 0 && w > 0 && v + w < 1 ? 1 : null, 1e-9);
    });
  });

  test('misses in the plane of the triangle, and reports no point off it when nearly so', () => {
    expect(ray3.intersectTriangle(ray([-2, -1, -3], [3, 2, 5]), [0, 0, 0], [4, 0, 4], [0, 4, 4])).toBeNull();
    holds(rotation, vector(), (q, [x, y]) => {
      const turn = (p) => quat.rotate(q, p);
      const cast = aimed(turn([-20, y, 0]), turn([0, x, 0]));
      const t = ray3.intersectTriangle(cast, ...corners.map(turn));
      if (t === null) return;
      const [u, v] = quat.rotate(quat.conjugate(q), ray3.at(cast, t));
      expect(Math.min(u, v, 4 - u - v)).toBeGreaterThan(-1e-9);
    });
  });
});

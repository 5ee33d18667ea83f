import fc from 'fast-check';
import { box3, cameras, frustum3, mat4, quat, vec3 } from 'trihedron';
import * as simd from 'trihedron/batch';
import { describe, expect, test } from 'vitest';
import { affine, between, heading, holds, rotation, vector } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';
import { twinLibrary } from './libraries.js';

const floats = (...rows) => new Float32Array(rows.flat());
/** Five copies: a whole block of four, and a tail. */
const five = (row) => floats(...Array(5).fill(row));

describe.each([
  ['the kernels', simd],
  ['the twins', await twinLibrary()],
])('%s', (_, batch) => {
  test('without out, a result is new and of its input’s type', () => {
    const m = mat4.translation([1, 2, 3]);
    expect(batch.transformPoints(m, floats([1, 1, 1]))).toEqual(floats([2, 3, 4]));
    expect(batch.transformPoints(m, { array: new Float64Array([9, 1, 1, 1]), offset: 1, stride: 4 })).toEqual(
      new Float64Array([2, 3, 4]),
    );
    expect(batch.multiplyMatrices(m, new Float64Array(m))).toEqual(new Float64Array(mat4.translation([2, 4, 6])));
    expect(batch.gather(new Uint16Array([5, 6, 7, 8]), new Uint32Array([1, 1]), 2)).toEqual(
      new Uint16Array([7, 8, 7, 8]),
    );
  });

  test.each([5, 100, 200_000])('an out that overlaps %i rows of its input gives what a separate one does', (count) => {
    const m = mat4.compose({ translation: [1, 2, 3], scale: [2, 3, 4] });
    for (const array of [new Float32Array(3 * count + 7), new batch.Arena(12 * count + 28).float32(3 * count + 7)]) {
      for (const [from, to] of [
        [0, 7],
        [7, 0],
        [0, 3],
      ]) {
        for (let at = 0; at < array.length; at++) array[at] = at % 1000;
        const [points, out] = [from, to].map((start) => array.subarray(start, start + 3 * count));
        const expected = batch.transformPoints(m, points.slice());
        expect(batch.transformPoints(m, points, out).every((x, at) => x === expected[at])).toBe(true);
      }
    }
  });

  test('gather packs an array into itself, in any order', () => {
    for (const array of [new Float32Array(8), new batch.Arena(32).float32(8)]) {
      array.set([0, 1, 2, 3, 4, 5, 6, 7]);
      expect([...batch.gather(array, new Uint32Array([1, 3]), 2, array)]).toEqual([2, 3, 6, 7, 4, 5, 6, 7]);
      expect([...batch.gather(array, new Uint32Array([2, 0, 1]), 2, array)]).toEqual([4, 5, 2, 3, 6, 7, 6, 7]);
    }
  });

  test.each([0, 1, 2])('gather keeps every bit of many matrices that begin at word %i, NaN too', (start) => {
    const words = new Uint32Array(start + 1600).subarray(start);
    for (let at = 0; at < words.length; at++) words[at] = 0x3f800000 + at;
    // As one double, these two floats are a signalling NaN with a payload.
    words.set([0x12345678, 0x7ff00001], 16 * 60 + 6);
    const indices = Uint32Array.from({ length: 50 }, (_, place) => 2 * place);
    const expected = Array.from(indices).flatMap((index) => [...words.subarray(16 * index, 16 * index + 16)]);
    const matrices = new Float32Array(words.buffer, 4 * start);
    expect([...new Uint32Array(batch.gather(matrices, indices, 16).buffer)]).toEqual(expected);
    batch.gather(matrices, indices, 16, matrices);
    expect([...words.subarray(0, 800)]).toEqual(expected);
  });

  test('normals keep unit length at any size of matrix or normal, and zero stays zero', () => {
    for (const unit of [1e-30, 1e-12, 1, 1e12, 1e30]) {
      for (const size of [1e-30, 1, 1e30]) {
        const m = mat4.scaling([3 * unit, -4 * unit, unit]);
        expectClose(batch.transformNormals(m, five([size, size, 0])), five([0.8, -0.6, 0]), 2e-7);
        expectClose(batch.transformNormals(m, five([0, 0, 0])), five([0, 0, 0]), 0);
      }
    }
  });

  test('doubles draw a planet: only the small product is rounded', () => {
    const view = mat4.translation([-6_371_000.125, 0, 0]);
    const models = new Float64Array([0.001, 0.002].flatMap((x) => mat4.translation([6_371_000.125 + x, 0, 0])));
    const out = batch.multiplyMatrices(view, models, new Float32Array(32));
    expectClose([out[12], out[28]], [0.001, 0.002], 1e-9);
  });

  test('a matrix inverts at any scale', () => {
    holds(affine, fc.integer({ min: -25, max: 25 }), (m, power) => {
      const small = floats(mat4.scaleWorld(m, Array(3).fill(10 ** power)));
      expect(mat4.equals(batch.invertMatrices(small), mat4.invert(small), 1e-3)).toBe(true);
    });
  });

  test('a singular matrix is named, or gives zeros, as the single function decides', () => {
    const dependent = [1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 0, 0, 0, 1];
    const barely = dependent.with(10, 9.00001);
    for (const bad of [
      dependent,
      mat4.scaling([1, 0, 1]),
      Array(16).fill(0),
      Array(16).fill(1),
      mat4.translation([NaN, 0, 0]).with(0, NaN),
    ]) {
      const matrices = floats(...Array(70).fill(barely), bad, mat4.scaling([2, 4, 8]));
      expect(() => batch.invertMatrices(matrices)).toThrow(/matrix 70 is singular/);
      const result = batch.tryInvertMatrices(matrices);
      expectClose(
        result.subarray(69 * 16),
        floats(mat4.invert(floats(barely)), Array(16).fill(0), mat4.scaling([0.5, 0.25, 0.125])),
        0,
      );
    }
  });

  test('slerp is within 1e-6 of the turn about one axis, from no gap to a half turn', () => {
    const angles = fc.oneof(between(0, 3.14), fc.constantFrom(0, 1e-7, 1e-4, 1e-2, Math.PI - 3e-6));
    holds(rotation, heading, angles, between(-1, 2), fc.boolean(), (a, axis, angle, time, negated) => {
      const t = Math.fround(time);
      const turned = (share) => quat.multiply(a, quat.fromAxisAngle(axis, angle * share));
      const b = turned(1).map((x) => (negated ? -x : x));
      expectClose(batch.slerp(five(a), five(b), t), five(turned(t)), 1e-6);
    });
  });

  test('bounds of nothing is empty, and passes over NaN', () => {
    expect(batch.bounds(new Float32Array(0))).toEqual(box3.empty());
    expect(batch.bounds(floats([NaN, 0, 0], ...Array(8).fill([1, 2, 3]), [-1, NaN, 9]))).toEqual({
      min: [-1, 0, 0],
      max: [1, 2, 9],
    });
  });

  test('a cull never drops a shape that holds a corner of the frustum, however far from the origin', () => {
    holds(vector(1e5), heading, between(1e-3, 10), affine, (eye, direction, size, shape) => {
      const view = cameras.lookAt({ eye, target: vec3.add(eye, direction) });
      const frustum = frustum3.fromMat4(
        mat4.chain(view, cameras.perspective({ fovY: 1, aspect: 2, near: 1, far: 50 })),
      );
      const corners = frustum3
        .corners(frustum)
        .map((corner) => ({ corner, center: vec3.addScaled(corner, direction, size).map(Math.fround) }));
      const roundUp = (x) => x * (1 + 2e-7) + 1e-9;
      const spheres = corners.map(({ corner, center }) => [...center, roundUp(vec3.distance(corner, center))]);
      const boxes = corners.map(({ corner }) => [
        ...corner.map((x) => x - Math.abs(x) * 2e-7),
        ...corner.map((x) => x + Math.abs(x) * 2e-7),
      ]);
      const matrices = corners.map(({ center }) => floats(shape.toSpliced(12, 3, ...center)));
      const reaches = matrices.map((m, index) =>
        vec3.length(mat4.transformPoint(mat4.invert(m), corners[index].corner)),
      );
      const visible = new Uint32Array(8);
      expect(batch.cullSpheres(frustum, floats(...spheres), visible)).toBe(8);
      expect(batch.cullBoxes(frustum, floats(...boxes), visible)).toBe(8);
      for (const [index, m] of matrices.entries()) {
        expect(batch.cullInstances(frustum, { center: [0, 0, 0], radius: reaches[index] }, m, visible)).toBe(1);
      }
    });
  });

  test('a cull keeps what is endless, with an infinite far plane too, and drops what is empty', () => {
    const frustum = frustum3.fromMat4(cameras.perspective({ fovY: 1, aspect: 1, near: 1 }));
    const visible = new Uint32Array(4);
    const kept = (count) => [...visible.subarray(0, count)];
    const { min, max } = box3.empty();
    expect(
      kept(
        batch.cullSpheres(
          frustum,
          floats([0, 0, -5, -1], [0, 0, -1e30, 1], [0, 0, 5, Infinity], [0, 0, 5, 1]),
          visible,
        ),
      ),
    ).toEqual([1, 2]);
    expect(kept(batch.cullBoxes(frustum, floats(min, max, max, min), visible))).toEqual([1]);
    expect(batch.cullInstances(frustum, { center: [0, 0, -5], radius: -1 }, floats(mat4.identity()), visible)).toBe(0);
  });

  describe.each(['linear', 'dual-quaternion'])('%s skinning', (method) => {
    const skinOne = (matrices, weights, normal = [0, 0, 1]) =>
      batch.skin(
        {
          method,
          positions: five([1, 2, 3]),
          normals: five(normal),
          tangents: five([0, 1, 0, 1]),
          joints: new Uint16Array(five([0, 1, 0, 0])),
          weights: five(weights),
        },
        floats(...matrices),
      );
    const moves = [mat4.translation([4, 0, 0]), mat4.translation([0, 8, 0])];

    test('divides weights by their sum, and leaves a vertex that has none', () => {
      for (const unit of [1e-6, 1, 255])
        expectClose(skinOne(moves, [3 * unit, unit, 0, 0]).positions, five([4, 4, 3]), 1e-6);
      const turns = [mat4.rotationX(1), mat4.rotationY(1)];
      expect(skinOne(turns, [0, 0, 0, 0])).toEqual({
        positions: five([1, 2, 3]),
        normals: five([0, 0, 1]),
        tangents: five([0, 1, 0, 1]),
      });
    });

    test('keeps normals perpendicular and outward under uneven scale and a mirror, in any unit', () => {
      for (const unit of [1e-15, 1, 1e15]) {
        const mirror = mat4.scaling([-3 * unit, 4 * unit, unit]);
        const { normals, tangents } = skinOne([mirror, mirror], [0.5, 0.5, 0, 0], [Math.SQRT1_2, Math.SQRT1_2, 0]);
        expectClose([normals, tangents], [five([-0.8, 0.6, 0]), five([0, 1, 0, -1])], 1e-6);
      }
    });

    test('pinches a twisted limb only if it is linear', () => {
      const { positions } = skinOne([mat4.rotationZ(-1.5), mat4.rotationZ(1.5)], [0.5, 0.5, 0, 0]);
      const width = method === 'linear' ? Math.cos(1.5) : 1;
      expectClose(positions, five([width, 2 * width, 3]), 2e-6);
    });

    test('reaches the last of 65,536 joints', () => {
      const matrices = new Float32Array(16 * 65_536);
      matrices.set(moves[0], 16 * 65_535);
      const vertices = {
        method,
        positions: five([1, 2, 3]),
        joints: new Uint16Array(20).fill(65_535),
        weights: five([1, 0, 0, 0]),
      };
      expectClose(batch.skin(vertices, matrices).positions, five([5, 2, 3]), 0);
    });
  });
});

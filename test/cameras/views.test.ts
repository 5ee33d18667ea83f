import fc from 'fast-check';
import { mat4 as glMatrix } from 'gl-matrix';
import { box3, cameras, frustum3, mat4, plane3, vec3 } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { between, heading, holds, scaled, unit, vector } from '../geometry/samples.js';
import { expectClose } from '../support/close.js';
import { clip, forwardOf } from './samples.js';

function expectRigid(m) {
  const turn = [...m.slice(0, 12), 0, 0, 0, 1];
  expectClose(mat4.multiply(turn, mat4.transpose(turn)), mat4.identity(), 1e-14);
  expectClose(mat4.determinant(turn), 1, 1e-14);
}

describe('lookAt', () => {
  test('is the view that gl-matrix makes, in any unit and with an up of any length', () => {
    holds(vector(), heading, heading, unit, unit, (eye, way, up, size, upSize) => {
      const target = vec3.add(eye, way);
      const view = cameras.lookAt({ eye: scaled(eye, size), target: scaled(target, size), up: scaled(up, upSize) });
      const inUnits = view.map((cell, index) => (index >= 12 && index < 15 ? cell / size : cell));
      expectClose(inUnits, glMatrix.lookAt([], eye, target, up), 1e-9);
    });
  });

  test('along up, or nearly, picks a roll, stays rigid and sees the target, in either hand', () => {
    const up = fc.oneof(heading, fc.constantFrom([1, 0, 0], [0, 1, 0], [0, 0, 1]));
    holds(up, fc.constantFrom(3, -3), fc.constantFrom(0, 1e-16, 1e-12, 1e-8), clip, (up, along, off, options) => {
      const target = vec3.addScaled(scaled(up, along), [0.3, 0.5, 0.7], off);
      const view = cameras.lookAt({ eye: [0, 0, 0], target, up, ...options });
      expectRigid(view);
      expectClose(mat4.transformPoint(view, target), [0, 0, vec3.length(target) * forwardOf(options)]);
    });
  });

  test('straight down keeps +X to the right, as on a map', () => {
    expectClose(mat4.transformDirection(cameras.lookAt({ eye: [1, 9, 2], target: [1, 0, 2] }), [1, 0, -2]), [1, 2, 0]);
  });

  test('at its own position does not turn', () => {
    holds(vector(), heading, clip, (eye, up, options) => {
      expectClose(cameras.lookAt({ eye, target: eye, up, ...options }), mat4.translation(vec3.negate(eye)));
    });
  });
});

describe('aim', () => {
  test('stands at its position and turns any front to the target, along up too', () => {
    holds(vector(), heading, heading, fc.boolean(), (position, way, front, alongUp) => {
      const m = cameras.aim({ position, target: vec3.add(position, way), front, up: alongUp ? way : undefined });
      expectRigid(m);
      expectClose(mat4.transformPoint(m, vec3.normalize(front)), vec3.add(position, vec3.normalize(way)));
    });
  });

  test('is the inverse of lookAt, for a camera’s front', () => {
    holds(vector(), vector(), heading, clip, (eye, target, up, options) => {
      const placed = cameras.aim({ position: eye, target, up, front: [0, 0, forwardOf(options)] });
      expectClose(mat4.multiply(cameras.lookAt({ eye, target, up, ...options }), placed), mat4.identity(), 1e-9);
    });
  });

  test('at its own position does not turn', () => {
    expectClose(cameras.aim({ position: [1, 2, 3], target: [1, 2, 3], front: [1, 0, 0] }), mat4.translation([1, 2, 3]));
  });
});

describe('fit', () => {
  const side = fc.oneof(between(0.1, 10), fc.constant(0));
  const way = fc.oneof(heading, fc.constantFrom([0, 0, -1], [0, -1, 0], [1, 0, 0]));
  const picture = fc.record({ direction: way, up: way, fovY: between(0.05, 3), aspect: between(0.2, 5) });
  const place = fc.oneof(vector(), vector(1e7));

  function lensesOf(box, options, conventions) {
    const framing = cameras.fit(box, options);
    const view = cameras.lookAt({ ...framing, ...conventions });
    return [
      cameras.perspective({ ...options, ...framing, ...conventions }),
      cameras.orthographic({ ...framing.sides, ...framing, ...conventions }),
    ].map((lens) => mat4.multiply(lens, view));
  }

  test('sees every corner through either lens: of flat, thin and distant boxes, in any unit and convention', () => {
    holds(place, fc.tuple(side, side, side), picture, clip, unit, (min, size, options, conventions, scale) => {
      const box = { min: scaled(min, scale), max: scaled(vec3.add(min, size), scale) };
      for (const toClip of lensesOf(box, options, conventions)) {
        const frustum = frustum3.fromMat4(toClip, conventions);
        const heights = box3
          .corners(box)
          .flatMap((corner) => frustum.map((plane) => plane3.signedDistance(plane, corner)));
        expect(Math.min(...heights)).toBeGreaterThan(0);
      }
    });
  });

  test('is tight: a corner touches the edge of the picture', () => {
    const box = { min: [1, 2, 3], max: [4, 4, 5] };
    holds(heading, between(0.1, 1), between(0.5, 2), (direction, fovY, aspect) => {
      for (const toClip of lensesOf(box, { direction, fovY, aspect })) {
        const sideways = box3.corners(box).flatMap((corner) => mat4.transformPoint(toClip, corner).slice(0, 2));
        expectClose(Math.max(...sideways.map(Math.abs)), 1, 1e-9);
      }
    });
  });

  test('looks along the direction at the centre', () => {
    const framing = cameras.fit(
      { min: [0, 0, 0], max: [2, 2, 2] },
      { direction: [5, 0, 0], fovY: Math.PI / 2, aspect: 2 },
    );
    expectClose(framing, { eye: [-1, 1, 1], target: [1, 1, 1], up: [0, 1, 0], near: 0.99, far: 3.03 }, 1e-9);
  });

  test('refuses an empty box', () => {
    expect(() => cameras.fit(box3.empty(), { fovY: 1, aspect: 1 })).toThrow('cameras.fit: box is empty');
  });
});

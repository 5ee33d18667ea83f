import fc from 'fast-check';
import { expect, test } from 'vitest';
import { sightOf, viewOf } from '../../playground/src/workbench/framing.js';
import { readLink, writeLink } from '../../playground/src/workbench/link.js';
import { blankState } from '../../playground/src/workbench/state.js';
import { productOf, stepKinds } from '../../playground/src/workbench/steps.js';
import { expectClose } from '../support/close.js';

const bounds = { min: [-0.5, 0, -0.25], max: [0.5, 2, 0.25] };

test('a lens of 90° from 1 to 3 is shown as its frustum', () => {
  const { eye, corners } = sightOf([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -2, -1, 0, 0, -3, 0]);
  expectClose([eye, corners[0], corners[7]].flat(), [0, 0, 0, -1, -1, -1, 3, 3, -3]);
});

test('any steps, at any point of their play, have a view that a link can hold', () => {
  const number = fc.oneof(
    { weight: 4, arbitrary: fc.constantFrom(0, 0, 1, -1, 2, 90) },
    fc.constantFrom(1e-30, -1e-12, 1e12, 1e30, 1e300, 5e-324),
    fc.double({ min: -5, max: 5, noNaN: true }),
  );
  const steps = Object.entries(stepKinds).map(([kind, { initial }]) =>
    fc.tuple(...initial.map(() => number)).map((values) => ({ kind, values, on: true })),
  );
  const lens = fc.tuple(number, number, number, number, number).map(([x, y, shift, a, b]) => {
    return { kind: 'matrix', values: [x, 0, 0, 0, 0, y, 0, 0, shift, 0, a, -1, 0, 0, b, 0], on: true };
  });
  const bench = fc.array(fc.oneof(lens, ...steps), { maxLength: 3 });
  fc.assert(
    fc.property(bench, fc.constantFrom(0.25, 0.5, 0.9, 1, 1), (list, played) => {
      const product = productOf(list, played);
      fc.pre(product !== null);
      const view = viewOf(bounds, product);
      expect(readLink(writeLink({ ...blankState, view })).view.radius / view.radius).toBeCloseTo(1, 2);
    }),
    { numRuns: 2000 },
  );
});

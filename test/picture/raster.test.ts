import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Raster } from '../../src/picture/raster.js';

test('a fan that fills the raster covers each sample exactly once, wherever its middle is', () => {
  // Halves put the middle, and so the edges, right on the samples' centres.
  const place = fc.oneof(
    fc.double({ min: 0, max: 16, noNaN: true }),
    fc.nat(32).map((halves) => halves / 2),
  );
  const property = fc.property(place, place, (x, y) => {
    const points = Float64Array.of(-3, -3, 1, 20, -3, 1, 20, 20, 1, -3, 20, 1, x, y, 1);
    const counts = Array(256).fill(0);
    const raster = new Raster(16, 16);
    const countAndSkip = (column, row) => counts[16 * row + column]++ < 0;
    for (let side = 0; side < 4; side++) raster.triangle(points, side, (side + 1) % 4, 4, side, 1, countAndSkip);
    expect(counts).toEqual(Array(256).fill(1));
  });
  fc.assert(property);
});

test.each([
  [0, 1],
  [1, 0],
])('triangles that cut one another each show where they are nearer, in the order %i, %i', (...order) => {
  const points = Float64Array.of(0, -9, 1, 0, 9, 1, 8, 0, 3, 0, -9, 1.5, 0, 9, 1.5, 8, 0, 1.5);
  const raster = new Raster(4, 1);
  for (const id of order) raster.triangle(points, 3 * id, 3 * id + 1, 3 * id + 2, id);
  expect([...raster.ids]).toEqual([1, 1, 0, 0]);
});

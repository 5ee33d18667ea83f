import { expect, test } from 'vitest';
import { openPage } from './open.js';

const call = await openPage('draw');

test('a crowd is drawn in compatibility mode, and its mirrored members face out', async () => {
  // The third is turned half way round, so its back is culled. The last is mirrored through its own plane: so is its.
  const scales = [
    [1, 1, 1],
    [-1, 1, 1],
    [-1, 1, -1],
    [1, 1, -1],
  ];
  expect(await call('drawFour', scales)).toEqual({
    storageInVertexStage: 0,
    pixels: [
      [1, 255],
      [2, 255],
      [0, 0],
      [0, 0],
    ],
    mirrors: [0, 1, 0, 1],
    indices: [
      [0, 1, 2],
      [0, 2, 1],
      [0, 1, 2],
      [0, 2, 1],
    ],
  });
});

test.each([
  ['crowd', 'GpuCrowd.encode'],
  ['batch', 'GpuBatch.transformPoints'],
])('a %s that records while a pass is open rejects the check after the submit, once', async (kind, caller) => {
  expect(await call('recordInOpenPass', kind)).toEqual([{ code: 'invalid-state', caller }, 'clear']);
});

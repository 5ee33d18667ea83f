import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { hasReference, referencePath } from '../../../scripts/reference.js';
import { keepPicture, openPage } from './open.js';

const models = hasReference ? readdirSync(referencePath('models')).filter((file) => file.endsWith('.glb')) : [];
const call = await openPage('crowd', models);

/** Both sides round to floats. A direction also loses what its blended matrix is badly conditioned by. */
function expectAgreement({ worst, compared }) {
  expect(compared).toBeGreaterThan(500);
  expect(worst.positions).toBeLessThan(2e-6);
  expect(worst.normals).toBeLessThan(1e-4);
  expect(worst.tangents).toBeLessThan(1e-4);
}

test.each([
  ['linear', {}],
  ['dual-quaternion', { dualEvery: 1 }],
  ['mixed', { dualEvery: 4 }],
  ['tiny', { dualEvery: 4, scale: 1e-15 }],
  ['huge', { dualEvery: 4, scale: 1e15 }],
])('a %s crowd has the vertices of its instances, as it shrinks, empties and grows', async (_, options) => {
  const result = await call('compare', 'everything', [37, 3, 0, 20], options);
  expectAgreement(result);
  expect(result).toMatchObject({ count: 20, pieces: [[0, 20]] });
});

test('a crowd that takes several uploads has the vertices of its instances', async () => {
  expectAgreement(await call('compare', 'blockCharacter', [1000], { dualEvery: 7 }));
});

test.each(models)('a crowd of %s has the vertices of its instances', async (file) => {
  expectAgreement(await call('compare', file, [10], { dualEvery: 4 }));
});

test.each([
  [{ maxBufferSize: 10_000, maxStorageBufferBindingSize: 1e6 }, 2],
  [{ maxBufferSize: 1e6, maxStorageBufferBindingSize: 15_000 }, 3],
])('instances and vertices are split at %o', async (sizes, perPiece) => {
  const limits = { ...sizes, maxComputeWorkgroupsPerDimension: 65535 };
  const result = await call('compare', 'everything', [3 * perPiece, perPiece + 1], { limits, dualEvery: 2 });
  expectAgreement(result);
  expect(result.pieces).toEqual([
    [0, perPiece],
    [perPiece, 1],
    [2 * perPiece, 0],
  ]);
});

test('instances and vertices are split at the limit on workgroups', async () => {
  const limits = { maxBufferSize: 1e7, maxStorageBufferBindingSize: 1e7, maxComputeWorkgroupsPerDimension: 2 };
  expectAgreement(await call('compare', 'everything', [150], { limits }));
});

test.each(['blockCharacter', ...models.filter((file) => file === 'Knight.glb')])(
  'each pixel of a culled crowd of %s shows the instance that a ray finds there',
  async (name) => {
    const { hits, wrong, drawn, dataUrl } = await call('draw', name, 320);
    keepPicture(`gpu-crowd-${name}`, dataUrl);
    expect(hits).toBeGreaterThan(5000);
    // The rasterizer snaps corners to a sixteenth of a pixel, which decides a few at the outlines.
    expect(wrong).toBeLessThan(hits / 100);
    expect(drawn).toBeLessThan(16);
  },
);

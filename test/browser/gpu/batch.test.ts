import { cameras, mat4, quat } from 'trihedron';
import { describe, expect, test } from 'vitest';
import { openPage } from './open.js';

const call = await openPage('batch');

const turned = (scale) => mat4.compose({ translation: [1, 2, 3], rotation: quat.fromEuler([1, 2, 3], 'XYZ'), scale });
const matrices = [
  turned([1, 2, 3]),
  turned([-1, 2, 1]),
  turned([1e-15, 2e-15, 1e-15]),
  turned([1e15, 2e15, 1e15]),
  mat4.scaling([1, 0, 2]),
];
const projection = mat4.chain(mat4.translation([0, 0, -5]), cameras.perspective({ fovY: 1, aspect: 2, near: 1 }));
const lowLimits = [
  { maxBufferSize: 1e7, maxStorageBufferBindingSize: 4096, maxComputeWorkgroupsPerDimension: 65535 },
  { maxBufferSize: 1e7, maxStorageBufferBindingSize: 1e7, maxComputeWorkgroupsPerDimension: 2 },
];
const interleaved = { offset: 67, stride: 8 };

describe.each([
  ['transformPoints', [...matrices, projection]],
  ['transformNormals', matrices],
])('%s', (name, all) => {
  test.each([
    ['no vertices', 0, {}],
    ['packed vertices', 1001, {}],
    ['packed vertices in place', 129, { to: 'in place' }],
    ['interleaved vertices in place', 300, { from: interleaved, to: 'in place' }],
    ['one layout to another', 300, { from: interleaved, to: { offset: 1, stride: 4 } }],
    ['vertices past the binding size', 1001, { from: interleaved, limits: lowLimits[0] }],
    ['vertices past the binding size in place', 1001, { to: 'in place', limits: lowLimits[0] }],
    ['vertices past the workgroups', 1001, { to: interleaved, limits: lowLimits[1] }],
  ])('gives the results of the CPU for %s, and writes nothing else', async (_, count, options) => {
    expect(Math.max(...(await call('transform', name, all, count, options)))).toBeLessThan(2e-6);
  });
});

test.each([1e-30, 1e30])('normals of size %s come out at unit length', async (size) => {
  expect(Math.max(...(await call('transform', 'transformNormals', matrices, 100, { size })))).toBeLessThan(2e-6);
});

test("points past the device's true limits on bindings and workgroups are all transformed", async () => {
  const [difference] = await call('transform', 'transformPoints', [matrices[0]], 11_300_000, { to: 'in place' });
  expect(difference).toBeLessThan(2e-6);
});

test.each([
  ['crowds of any size', [1, 0, 128, 129, 40_000, 500], {}],
  ['interleaved matrices', [1000], { offset: 3, stride: 21 }],
  ['crowds past the binding size', [5000], { limits: lowLimits[0], radius: 8 }],
  ['crowds past the workgroups', [2000, 700], { limits: lowLimits[1] }],
])("cullInstances gives the CPU's indices in order, and their count, for %s", async (_, counts, options) => {
  const { actual, expected } = await call('cull', counts, options);
  expect(actual).toEqual(expected);
  const seen = expected.reduce((sum, { draws }) => sum + draws[1], 0) / counts.reduce((a, b) => a + b);
  expect(seen).toBeGreaterThan(0.05);
  expect(seen).toBeLessThan(0.95);
});

test('cullInstances sees nothing of an empty sphere', async () => {
  const { actual } = await call('cull', [3], { radius: -1 });
  expect(actual).toEqual([{ visible: Array(5).fill(7e6), draws: [9, 0, 9, 9, 9, 9, 0, 9, 9, 9] }]);
});

test('cullInstances keeps a sphere that only touches the frustum, and drops one just clear of it', async () => {
  expect(await call('cullTouching', 500, 0)).toBe(500);
  expect(await call('cullTouching', 500, 0.02)).toBe(0);
});

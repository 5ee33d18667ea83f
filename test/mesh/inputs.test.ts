import { InterleavedBuffer, InterleavedBufferAttribute } from 'three';
import { area, Bvh, centroid, isClosed, vertexNormals, vertexTangents, volume } from 'trihedron/mesh';
import { describe, expect, test } from 'vitest';
import { cube, unindexed, vertexOf } from './shapes.js';

const uvs = [0, 0, 1, 0, 0, 1, 1, 1, 2, 0, 3, 0, 2, 1, 3, 1];
const callers = Object.entries({
  area,
  volume,
  centroid,
  isClosed,
  vertexNormals,
  vertexTangents: (mesh) => vertexTangents({ uvs, ...mesh }),
  'new Bvh': (mesh) => new Bvh(mesh).raycast({ origin: [0.1, 0.2, 3], direction: [0.1, 0.1, -1] }),
});
const interleaved = Float32Array.from([0, 1, 2, 3, 4, 5, 6, 7].flatMap((at) => [Number.NaN, ...vertexOf(cube, at), 9]));
const shared = new Float32Array(new SharedArrayBuffer(128), 8, 24);
shared.set(cube.positions);

describe.each(callers)('%s', (name, call) => {
  test.each([
    ['Float32Array and Uint16Array', Float32Array.from(cube.positions), Uint16Array.from(cube.indices)],
    ['Float64Array and Uint32Array', Float64Array.from(cube.positions), Uint32Array.from(cube.indices)],
    ['Int16Array and Uint8Array', Int16Array.from(cube.positions), Uint8Array.from(cube.indices)],
    ['views into larger buffers', shared, Uint32Array.from([99, ...cube.indices, 99]).subarray(1, -1)],
    ['interleaved positions', { array: interleaved, offset: 1, stride: 5 }, Int32Array.from(cube.indices)],
    ['a count of vertices', { array: [...cube.positions, NaN, 7, 7], stride: 3, count: 8 }, cube.indices],
    ['a last vertex with no padding', { array: interleaved.subarray(1, -1), stride: 5 }, cube.indices],
  ])('takes %s, and leaves them unchanged', (_, positions, indices) => {
    const numbers = () => [...(positions.array ?? positions), ...indices];
    const before = numbers();
    expect(call({ positions, indices })).toEqual(call(cube));
    expect(numbers()).toEqual(before);
  });

  test('takes vertices in order when there are no indices', () => {
    const mesh = { ...unindexed(cube), uvs: new Float32Array(72) };
    expect(call({ ...mesh, indices: null })).toEqual(call({ ...mesh, indices: cube.indices.map((_, at) => at) }));
  });

  test.each([
    [{ indices: [0, 1, 8] }, 'indices[2] is 8'],
    [{ indices: Int16Array.of(0, -1, 2) }, 'indices[1] is -1'],
    [{ indices: [0, 1.5, 2] }, 'indices[1] is 1.5'],
    [{ indices: [0, 1, 2 ** 32] }, 'indices[2] is 4294967296'],
    [{ indices: [0, 1] }, 'indices has 2 numbers'],
    [{ indices: [[0, 1, 2]] }, 'indices must be a flat array'],
    [{ indices: undefined }, 'there are 8 vertices, but without indices'],
    [{ positions: cube.positions.slice(1) }, 'positions has 23 numbers'],
    [{ positions: cube.positions.with(7, Number.NaN) }, 'positions holds NaN at vertex 2'],
    [{ positions: Float32Array.from(cube.positions.with(23, -Infinity)) }, 'positions holds -Infinity at vertex 7'],
    [{ positions: undefined }, 'positions must be a flat array'],
    [{ positions: [[0, 0, 0]] }, 'positions must be a flat array'],
    [{ positions: new InterleavedBufferAttribute(new InterleavedBuffer(interleaved, 5), 3, 1) }, 'positions must be'],
    [{ positions: { array: interleaved, stride: 2 } }, 'the stride of positions is 2'],
    [{ positions: { array: interleaved, offset: -1, stride: 5 } }, 'the offset of positions is -1'],
  ])('names itself and the fault: %#', (change, message) => {
    expect(() => call({ ...cube, ...change })).toThrow(`${name}: ${message}`);
  });
});

test('a count ends a strided attribute, as it does for a batch, and must fit', () => {
  const array = new Float32Array([0, 0, 0, 2, 0, 0, 0, 1, 0, 0, 0, 5, 9, 0, 5, 0, 9, 5]);
  expect(area({ positions: { array, stride: 3, count: 3 } })).toBe(1);
  expect(area({ positions: { array, stride: 3, count: 0 } })).toBe(0);
  for (const count of [7, -1, 1.5]) {
    expect(() => area({ positions: { array, stride: 3, count } })).toThrow(
      expect.objectContaining({ code: 'out-of-range', details: { argument: 'positions.count', value: count } }),
    );
  }
});

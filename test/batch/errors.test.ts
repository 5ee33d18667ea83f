import { cameras, frustum3, mat4 } from 'trihedron';
import * as simd from 'trihedron/batch';
import { describe, expect, test } from 'vitest';
import { twinLibrary } from './libraries.js';

const m = mat4.translation([1, 2, 3]);
const frustum = frustum3.fromMat4(cameras.perspective({ fovY: 1, aspect: 1, near: 1 }));
const floats = (length) => new Float32Array(length);
const vertices = { positions: floats(6), joints: new Uint16Array(8), weights: floats(8) };

function detached(length) {
  const array = floats(length);
  structuredClone(array.buffer, { transfer: [array.buffer] });
  return array;
}

/** Each is a function, its arguments but `out`, the message, and the length of an `out` that must stay untouched. */
// biome-ignore format: a case a line
const refusals = [
  ['transformPoints', [m, floats(7)], /points has length 7, which is not a multiple of 3/, 6],
  ['transformPoints', [m, floats(9)], /out holds 2 .* but points holds 3/, 6],
  ['transformPoints', [m, [1, 2, 3]], /points is a plain array, but must be a Float32Array or a Float64Array/, 3],
  ['transformPoints', [m, new Int32Array(3)], /points is an Int32Array/, 3],
  ['transformPoints', [m, undefined], /points is undefined/, 3],
  ['transformPoints', [m.slice(0, 9), floats(3)], /m has length 9, but must be a matrix of 16/, 3],
  ['transformPoints', [floats(3), m], /m has length 3/, 3],
  ['transformPoints', [m, detached(3)], /the buffer of points is detached/, 3],
  ['transformPoints', [detached(16), floats(3)], /the buffer of m is detached/, 3],
  ['transformPoints', [m, floats(3), detached(3)], /the buffer of out is detached/],
  ['transformNormals', [m, { array: detached(8), stride: 4 }], /the buffer of normals is detached/, 6],
  ['transformNormals', [m, { array: floats(8), stride: 2 }], /normals.stride is 2, but must be a whole number of at least 3/, 6],
  ['transformNormals', [m, { array: floats(8), stride: 4, offset: -1 }], /normals.offset is -1/, 6],
  ['transformNormals', [m, { array: floats(8), stride: 4, count: 3 }], /normals.count is 3, .* from 0 to 2/, 9],
  ['transformDirections', [m, { array: floats(6), stride: 4 }], /ends in the middle of a vertex/, 3],
  ['multiplyMatrices', [floats(32), floats(48)], /b holds 3 .* but a holds 2/, 32],
  ['multiplyMatrices', [m, m], /out has length 32, but must be one matrix/, 32],
  ['invertMatrices', [new Float64Array(16)], /matrices is a Float64Array, but must be a Float32Array/, 16],
  ['composeMatrices', [{ translation: floats(3) }], /none of translations, rotations and scales/, 16],
  ['composeMatrices', [{ translations: floats(6), rotations: floats(4) }], /rotations holds 1 .* but translations holds 2/, 32],
  ['worldMatrices', [new Uint32Array(1), floats(16)], /parents is a Uint32Array, but must be an Int32Array/, 16],
  ['worldMatrices', [new Int32Array(1), new Float64Array(16)], /locals is a Float64Array, but must be a Float32Array/, 16],
  ['worldMatrices', [new Int32Array(1), { scale: floats(3) }], /locals has none of translations, rotations and scales/, 16],
  ['worldMatrices', [new Int32Array(1), { scales: floats(6) }], /scales holds 2 .* but parents holds 1/, 16],
  ['slerp', [floats(8), floats(8), floats(3)], /t holds 3/, 8],
  ['slerp', [floats(8), floats(8), '0.5'], /t is "0.5", but must be a number/, 8],
  ['bounds', [floats(4)], /points has length 4/],
  ['cullSpheres', [frustum, floats(8), new Uint32Array(1)], /must have room for all 2 spheres/],
  ['cullSpheres', [m, floats(8), new Uint32Array(2)], /frustum has length 16, but must be six planes/],
  ['cullBoxes', [frustum, floats(6), new Uint16Array(1)], /visible is a Uint16Array/],
  ['cullInstances', [frustum, [0, 0, 0, 1], floats(16), new Uint32Array(1)], /sphere is a plain array/],
  ['gather', [floats(6), new Uint32Array(3), 3], /3 elements need 9/, 6],
  ['gather', [floats(6), new Uint32Array(1), 0], /size is 0/, 6],
  ['morph', [floats(6), [floats(6)], [1, 1]], /weights has length 2/, 6],
  ['morph', [floats(6), [floats(6), floats(3)], [1, 0]], /targets\[1\] holds 3/, 6],
  ['skin', [{ ...vertices, weights: floats(6) }, floats(16)], /weights has length 6, but 2 vertices need 8 or 16/],
  ['skin', [{ ...vertices, joints: new Uint8Array(8) }, floats(16)], /joints is a Uint8Array, but must be a Uint16Array/],
  ['skin', [{ ...vertices, method: 'dual' }, floats(16)], /method is "dual"/],
  ['skin', [vertices, floats(12)], /jointMatrices has length 12/],
  ['skin', [vertices, floats(16), { positions: floats(6), normals: floats(6) }], /normals is undefined/],
];

describe.each([
  ['the kernels', simd],
  ['the twins', await twinLibrary()],
])('%s', (_, batch) => {
  const expectUsable = () => expect([...batch.transformPoints(m, floats(300))].slice(-3)).toEqual([1, 2, 3]);

  test.for(refusals)('%s refuses with $2, writes nothing, and works on', ([name, args, message, length]) => {
    const out = floats(length ?? 0).fill(7);
    expect(() => batch[name](...args, ...(length ? [out] : []))).toThrow(new RegExp(`^${name}: .*${message.source}`));
    expect(out).toEqual(floats(out.length).fill(7));
    expectUsable();
  });

  describe.each(['in an arena', 'outside'])('%s, an index out of range is named wherever it stands', (where) => {
    const COUNT = 40_000;
    const places = [0, 3, 33, 20_001, COUNT - 1];
    const arena = where === 'outside' ? null : new batch.Arena(2 ** 24);
    const make = (Type, length) => arena?.[Type.name.replace('Array', '').toLowerCase()](length) ?? new Type(length);

    test.each(['linear', 'dual-quaternion'])('a joint, %s', (method) => {
      const joints = make(Uint16Array, 4 * COUNT);
      const many = { method, joints, positions: make(Float32Array, 3 * COUNT), weights: make(Float32Array, 4 * COUNT) };
      for (const vertex of places) {
        joints.fill(1)[4 * vertex + 3] = vertex ? 2 : 65_535;
        expect(() => batch.skin(many, floats(32))).toThrow(
          `vertex ${vertex} names joint ${vertex ? 2 : 65_535}, but jointMatrices holds 2`,
        );
      }
      expectUsable();
    });

    test('a parent', () => {
      const [parents, locals] = [make(Int32Array, COUNT), make(Float32Array, 16 * COUNT)];
      for (const node of places) {
        for (const parent of [node, node + 1, -2, 2 ** 31 - 1, -(2 ** 31)]) {
          parents.fill(-1)[node] = parent;
          const message = `the parent of node ${node} is ${parent}`;
          expect(() => batch.worldMatrices(parents, locals, locals)).toThrow(message);
          expect(() => batch.worldMatrices(parents, { scales: floats(3 * parents.length) }, locals)).toThrow(message);
        }
      }
      expectUsable();
    });

    test('an element to gather', () => {
      const [array, indices] = [make(Float32Array, 12), make(Int32Array, COUNT)];
      for (const place of places) {
        for (const index of [4, -1, 2 ** 30]) {
          indices.fill(3)[place] = index;
          expect(() => batch.gather(array, indices, 3)).toThrow(`indices[${place}] is ${index}, but array holds 4`);
        }
      }
      expectUsable();
    });
  });

  test('an arena holds just the bytes asked for, in any mix of arrays, and a full one is left as it was', () => {
    const arena = new batch.Arena(3000 * 14 + 12);
    for (let round = 0; round < 3000; round++)
      for (const type of ['uint16', 'float64', 'int32']) arena[type](1).fill(9);
    expect(() => arena.float32(4)).toThrow('the arena is full: 16 bytes are needed, and 12 are left');
    const last = arena.float32(3);
    expect([...batch.transformPoints(m, last, last), arena.bytesLeft]).toEqual([1, 2, 3, 0]);
    expect(() => arena.uint32(1.5)).toThrow('length is 1.5');
    for (const bytes of [-1, NaN, 2 ** 32, undefined])
      expect(() => new batch.Arena(bytes)).toThrow(`bytes is ${bytes}`);
  });
});

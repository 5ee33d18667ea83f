import { cameras, frustum3, mat4, quat } from 'trihedron';
import { seededRandom } from '../../bench/harness.js';

const m = mat4.compose({ translation: [1, 2, 3], rotation: quat.fromAxisAngle([1, 2, 3], 1), scale: [1, 2, -3] });
const frustum = frustum3.fromMat4(cameras.perspective({ fovY: 1.5, aspect: 1, near: 0.01, far: 0.9 }));

/** Calls of every batch function, each long enough to be shared, as `[label, name, (makers) => arguments]`. */
export const calls = [
  ['points', 'transformPoints', (a) => [m, a.floats(900_003), a.floats(900_003)]],
  ['points in place', 'transformPoints', (a, points = a.floats(900_003)) => [m, points, points]],
  ['doubles', 'transformPoints', (a) => [m, a.doubles(900_003), a.floats(900_003)]],
  [
    'interleaved points',
    'transformPoints',
    (a, array = a.floats(7 * 300_001)) => [m, { array, stride: 7, count: 300_001 }, { array, offset: 4, stride: 7 }],
  ],
  ['directions', 'transformDirections', (a) => [m, a.floats(900_003), a.floats(900_003)]],
  ['normals', 'transformNormals', (a) => [m, a.floats(900_003), a.floats(900_003)]],
  ['pairs', 'multiplyMatrices', (a) => [a.floats(16 * 42_865), a.floats(16 * 42_865), a.floats(16 * 42_865)]],
  ['one on the left', 'multiplyMatrices', (a) => [m, a.doubles(16 * 50_001), a.floats(16 * 50_001)]],
  ['one on the right', 'multiplyMatrices', (a) => [a.floats(16 * 50_001), new Float64Array(m), a.floats(16 * 50_001)]],
  ['inverses', 'invertMatrices', (a) => [a.floats(16 * 30_001), a.floats(16 * 30_001)]],
  ['some singular', 'tryInvertMatrices', (a) => [a.floats(16 * 30_001).fill(1, 3e5, 4e5), a.floats(16 * 30_001)]],
  ['parts', 'composeMatrices', (a) => [{ rotations: a.floats(240_004), scales: a.floats(180_003) }, a.floats(960_016)]],
  [
    'a forest',
    'worldMatrices',
    (a) => [a.indices('int32', 40_001, (node) => (node >> 1) - 1), a.floats(16 * 40_001), a.floats(16 * 40_001)],
  ],
  [
    'a forest of parts',
    'worldMatrices',
    (a) => [
      a.indices('int32', 40_001, (node) => (node >> 1) - 1),
      { rotations: a.rotations(40_001), scales: a.floats(120_003) },
      a.floats(16 * 40_001),
    ],
  ],
  ['one t', 'slerp', (a) => [a.rotations(60_001), a.rotations(60_001), 0.3, a.floats(240_004)]],
  ['many t', 'slerp', (a) => [a.rotations(60_001), a.rotations(60_001), a.floats(60_001), a.floats(240_004)]],
  ['a box', 'bounds', (a) => [a.floats(3 * 700_001)]],
  ['spheres', 'cullSpheres', (a) => [frustum, a.floats(800_004), a.indices('uint32', 200_009, () => 7)]],
  ['boxes', 'cullBoxes', (a) => [frustum, a.floats(600_006), a.indices('uint32', 100_001, () => 7)]],
  [
    'instances',
    'cullInstances',
    (a) => [frustum, { center: [0, 0, 0], radius: 0.1 }, a.floats(960_016), a.indices('uint32', 60_001, () => 7)],
  ],
  [
    'a choice',
    'gather',
    (a) => [a.floats(5 * 9000), a.indices('uint32', 90_001, (at) => (at * 31) % 9000), 5, a.floats(500_000)],
  ],
  ...['linear', 'dual-quaternion'].flatMap((method) =>
    [4, 8].map((influences) => [
      `${method}, ${influences} influences`,
      'skin',
      (a) => [
        {
          method,
          positions: a.floats(150_003),
          normals: a.floats(150_003),
          joints: a.indices('uint16', influences * 50_001, (at) => (at * 7) % 30),
          weights: a.floats(influences * 50_001, 0),
        },
        a.floats(16 * 30).slice(),
        { positions: a.floats(150_003), normals: a.floats(150_003) },
      ],
    ]),
  ),
  [
    'targets',
    'morph',
    (a) => [
      a.floats(900_001),
      [a.floats(900_001), a.floats(900_001), a.floats(900_001)],
      [0.5, 0, -1],
      a.floats(900_001),
    ],
  ],
];

/** Makers of the same arrays every time, in `arena` or else outside any. */
export function makers(arena?) {
  const random = seededRandom(5);
  const types = {
    float32: Float32Array,
    float64: Float64Array,
    uint16: Uint16Array,
    int32: Int32Array,
    uint32: Uint32Array,
  };
  const indices = (type, length, valueAt) => {
    const array = arena ? arena[type](length) : new types[type](length);
    for (let at = 0; at < length; at++) array[at] = valueAt(at);
    return array;
  };
  const floats = (length, least = -1) => indices('float32', length, () => least + (1 - least) * random());
  return {
    indices,
    floats,
    doubles: (length) => indices('float64', length, random),
    rotations(count) {
      const array = floats(4 * count);
      for (let at = 0; at < array.length; at += 4) quat.store(quat.normalize(quat.load(array, at)), array, at);
      return array;
    },
  };
}

/** Whether two values, or nests of them, hold the same bits. */
export function sameBits(a, b) {
  if (ArrayBuffer.isView(a)) {
    const [left, right] = [a, b].map((array) => new Uint16Array(array.buffer, array.byteOffset, array.byteLength / 2));
    for (let at = 0; at < left.length; at++) if (left[at] !== right[at]) return false;
    return left.length === right.length;
  }
  if (typeof a !== 'object' || a === null) return Object.is(a, b);
  return Object.keys({ ...a, ...b }).every((key) => sameBits(a[key], b[key]));
}

import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { expectRefusal } from '../support/command.js';
import { trihedron } from './in-process.js';

// Blender to Unity takes (x, y, z) to (−x, z, −y).
const convert = (args, options) => trihedron(['convert', '--from', 'blender', '--to', 'unity', ...args], options);

function value({ status, stdout, stderr }) {
  expect([status, stderr]).toEqual([0, '']);
  const { value: numbers, ...rest } = JSON.parse(stdout);
  expect(rest).toEqual({});
  return numbers;
}

test.each([
  [['--point', '-1.5,2,-3']],
  [['--point=-1.5,2,-3']],
  [['--point', '-1.5', '2', '-3']],
  [['--point', '-1,5;2;-3']],
  [['--point', '<Vector (-1.5000, 2.0000, -3.0000)>']],
  [['--point', '{"z":-3,"x":-1.5,"y":2}']],
  [['--direction', 'X=-1.500 Y=2.000 Z=-3.000']],
])('a vector may be typed as %j', async (args) => {
  expect(await convert(args)).toMatchObject({ status: 0, stdout: '1.5, -3, -2\n', stderr: '' });
});

test('a point takes the unit, a direction does not, and names take any case', async () => {
  const toUnreal = (flag) => trihedron(['convert', '--from', 'glTF', '--to', 'Unreal-Import', flag, '1,2,3', '--json']);
  expect(value(await toUnreal('--point'))).toEqual([100, 300, 200]);
  expect(value(await toUnreal('--direction'))).toEqual([1, 3, 2]);
});

test("a side may be the user's own axes", async () => {
  const args = ['convert', '--from', '-y,+z,-x,0.001', '--to', 'gltf', '--point', '1000,2000,3000', '--json'];
  expect(value(await trihedron(args))).toEqual([1, 3, -2]);
});

test("Unreal's two conventions are pointed out, apart from the result", async () => {
  const { stdout, stderr } = await trihedron(['convert', '--from', 'unity', '--to', 'unreal', '--point', '1,2,3']);
  expect(stdout).toBe('300, 100, 200\n');
  expect(stderr).toContain("'unreal-import'");
});

test("a turn about Blender's up is one the other way about Unity's", async () => {
  expect((await convert(['--rotation', '0,0,0.6,0.8'])).stdout).toBe('0, -0.6, 0, 0.8\n');
  expect((await convert(['--rotation', '0.8,0,0,0.6', '--wxyz'])).stdout).toBe('0.8, 0, -0.6, 0\n');
  expect((await convert(['--rotation', '<Quaternion (w=0.8, x=0.0, y=0.0, z=0.6)>'])).stdout).toBe('0, -0.6, 0, 0.8\n');
});

test.each([
  'Quaternion((0.8, 0.0, 0.0, 0.6))',
  'Eigen::Quaterniond(0.8, 0, 0, 0.6)',
  'w: 0.8\nx: 0.0\ny: 0.0\nz: 0.6',
  'Quaternion {isQuaternion: true, _x: 0, _y: 0, _z: 0.6, _w: 0.8}',
])('a quaternion printed as %j shows where its w is', async (text) => {
  expect((await convert(['--rotation', text])).stdout).toBe('0, -0.6, 0, 0.8\n');
});

describe('a matrix', () => {
  const moved = '1,0,0,1\n0,1,0,2\n0,0,1,3\n0,0,0,1\n';

  test('is printed in the layout that it came in, and is a Mat4 in JSON', async () => {
    expect((await convert(['--matrix', moved])).stdout).toBe('1, 0, 0, -1\n0, 1, 0, 3\n0, 0, 1, -2\n0, 0, 0, 1\n');
    expect(value(await convert(['--matrix', moved, '--json']))).toEqual([
      1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 3, -2, 1,
    ]);
  });

  test.each([
    moved,
    '1 0 0 1 0 1 0 2 0 0 1 3 0 0 0 1',
    '1 0 0 1 0 1 0 2\n0 0 1 3 0 0 0 1',
    '[\n1, 0, 0, 1, 0, 1, 0,\n2, 0, 0, 1, 3, 0, 0,\n0, 1\n]',
  ])('may come as a file that holds %j', async (input) => {
    expect(value(await convert(['--matrix', '-', '--json'], { input })).slice(12)).toEqual([-1, 3, -2, 1]);
  });

  test('of a camera that looks straight down still does', async () => {
    const camera = value(await convert(['--camera', moved, '--json']));
    expect([camera.slice(8, 11), camera.slice(12, 15)]).toEqual([
      [0, -1, 0],
      [-1, 3, -2],
    ]);
  });

  test("of OpenCV's camera has its second and third columns negated for OpenGL's", async () => {
    const sides = ['--from', 'ros', '--from-camera', 'opencv', '--to', 'ros', '--to-camera', 'opengl'];
    const expected = [1, 0, 0, 0, 0, -1, 0, 0, 0, 0, -1, 0, 1, 2, 3, 1];
    expectClose(value(await trihedron(['convert', ...sides, '--camera', moved, '--json'])), expected, 0);
  });

  test('whose order was assumed says so', async () => {
    expect((await convert(['--matrix', '0 -1 0 1 0 0 0 0 1'])).stderr).toMatch(/column-major-3x3, which is assumed/);
  });
});

test.each([
  [['--point', '1,2', '--json'], /--point takes 3 numbers, x, y, z, but got 2/],
  [['--point', '1 two 3 4 5'], /'two' is not a number/],
  [['--point', '1,NaN,3'], /must hold finite numbers/],
  [['--rotation', '10,20,30,0'], /no rotation's quaternion/],
  [['--point', '1,2,3', '--direction', '1,2,3'], /cannot be used with/],
  [['--point', '1,2,3', '--layout', 'ode'], /--layout is for matrices/],
  [['1,2,3'], /Say what the numbers are/],
  [['--matrix', '1 2 3'], /--matrix: the text has 3 numbers/],
  [['--to', 'untiy', '--point', '1,2,3'], /--to is 'untiy', but must be one of gltf, .*unity/],
  [['--from-camera', '+x,+x,+y', '--point', '1,2,3'], /--from-camera has the axes/],
  [['missing.csv'], /'missing.csv' is neither a file/],
])('%j is refused in one line', async (args, message) => {
  expectRefusal(await convert(args), message);
});

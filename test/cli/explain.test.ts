import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { PerspectiveCamera } from 'three';
import { expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { expectRefusal, scratchFolder } from '../support/command.js';
import { trihedron } from './in-process.js';

// A quarter turn about Z, then a move by (5, -2.5, 0).
const GRID = '0 -1 0 5\n1 0 0 -2.5\n0 0 1 0\n0 0 0 1\n';
const MATRIX = [0, 1, 0, 0, -1, 0, 0, 0, 0, 0, 1, 0, 5, -2.5, 0, 1];

async function explained(args, options) {
  const { status, stdout, stderr } = await trihedron(['explain', ...args, '--json'], options);
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

test('it says in words what a matrix does', async () => {
  const { status, stdout } = await trihedron(['explain', GRID]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/^Read as row-major\.\n.*rigid.*moves by \(5, -2.5, 0\).*90° about the axis \(0, 0, 1\)/s);
});

test('--json prints one object, with what explain and parseMatrix give', async () => {
  const parts = {
    translation: [5, -2.5, 0],
    rotation: [0, 0, Math.SQRT1_2, Math.SQRT1_2],
    scale: [1, 1, 1],
    shear: [0, 0, 0],
  };
  const rest = { kind: 'rigid', determinant: 1, mirrors: false, eye: null, lenses: null, warnings: [] };
  expectClose(await explained([GRID]), { ...parts, ...rest, matrix: MATRIX, layout: 'row-major', assumed: false });
});

test('the matrix may be many arguments, begin with a minus sign, or come on standard input', async () => {
  expect((await explained(MATRIX.map(String))).matrix).toEqual(MATRIX);
  expect((await explained(['-1,0,0,0,1,0,0,0,1'])).scale).toEqual([-1, 1, 1]);
  expect((await explained(['-'], { input: GRID })).matrix).toEqual(MATRIX);
  expect((await explained([], { input: GRID })).matrix).toEqual(MATRIX);
});

test.each([
  [
    'a spreadsheet',
    `\ufeffPose 2;;;\r\n;;;\r\n${GRID.replaceAll(' ', ';').replace('.', ',').replaceAll('\n', '\r\n')}`,
  ],
  ['UTF-16', Buffer.from(`\ufeff${GRID.replaceAll(' ', '\t')}`, 'utf16le')],
  ['a code page', Buffer.from(`Caméra\n${GRID}`, 'latin1')],
])('a file saved as %s gives the same matrix', async (_, content) => {
  const file = path.join(scratchFolder(), 'pose 2, final.txt');
  writeFileSync(file, content);
  expect((await explained([file])).matrix).toEqual(MATRIX);
});

test('an assumed order is told, with the option that changes it', async () => {
  const turn = '0 -1 0\n1 0 0\n0 0 1';
  expect((await trihedron(['explain', turn])).stdout).toMatch(/assumed.*--layout column-major-3x3.*axis \(0, 0, 1\)/s);
  expect((await trihedron(['explain', turn, '--layout', 'Column-Major-3x3'])).stdout).toMatch(
    /^Read as column-major-3x3\..*axis \(0, 0, -1\)/s,
  );
});

test('a view-projection gives its eye and its lens', async () => {
  const camera = new PerspectiveCamera(50, 2, 0.5, 40);
  camera.position.set(3, 4, -5);
  camera.lookAt(0, 1, 0);
  camera.updateMatrixWorld();
  const { stdout } = await trihedron([
    'explain',
    JSON.stringify(camera.projectionMatrix.multiply(camera.matrixWorldInverse)),
  ]);
  expect(stdout).toMatch(/Eye: at \(3, 4, -5\)\nLens, for webgl.*\n.* 50° vertical.*aspect 2\n {2}near 0.5, far 40/);
});

test('a faulty matrix is explained with a warning, and is no error', async () => {
  expect((await explained([GRID.replace('5', 'nan')])).warnings).toMatchObject([{ code: 'nan' }]);
  expect((await explained([GRID, '--layout', 'column-major'])).warnings).toMatchObject([{ code: 'transposed' }]);
});

test.each([
  [['1 2 3'], '', /has 3 numbers/],
  [['-', '--json'], 'Pose\n1 0 0\n0 l 0\n0 0 1', /Standard input, line 3: 'l' is not a number/],
  [['missing.txt'], '', /'missing.txt' is neither a file nor/],
  [['.'], '', /is a folder/],
  [[GRID, '--layout', 'rows'], '', /--layout is 'rows', but must be one of column-major, row-major/],
  [['-'], GRID.padEnd(65_537), /larger than 65536 bytes/],
])('bad input is one line and status 1: %#', async (args, input, message) => {
  expectRefusal(await trihedron(['explain', ...args], { input }), message);
});

test('text of exactly the stated size is read', async () => {
  expect((await explained(['-'], { input: GRID.padEnd(65_536) })).matrix).toEqual(MATRIX);
});

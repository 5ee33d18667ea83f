import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Matrix4, Quaternion, Vector3 } from 'three';
import { conventions } from 'trihedron';
import { describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/entries.js';
import { recordParser } from '../../src/cli/convert/records.js';
import { expectClose } from '../support/close.js';
import { expectRefusal, scratchFolder } from '../support/command.js';
import { trihedron } from './in-process.js';

// glTF to Blender takes (x, y, z) to (x, −z, y).
const COMMAND = ['convert', '--from', 'gltf', '--to', 'blender'];
const convert = (input, args = [], options = {}) => trihedron([...COMMAND, '-', ...args], { input, ...options });

// biome-ignore format: a file and its result a line
test.each([
  ['other columns', 'id,x,y,z,note\n007,1.5,2,3,"a, ""b""\nc"\n1e3,4,5,-6,=A1\n', 'id,x,y,z,note\n007,1.5,-3,2,"a, ""b""\nc"\n1e3,4,6,5,=A1\n'],
  ['columns in another order', 'Z,name,X,Y\n3,a,1,2', 'Z,name,X,Y\n2,a,1,-3'],
  ['longer names', 'Position.X (m),Position.Y (m),Position.Z (m)\n1,2,3\n', 'Position.X (m),Position.Y (m),Position.Z (m)\n1,-3,2\n'],
  ['tabs', 'x\ty\tz\n1,5\t2\t3\n', 'x\ty\tz\n1,5\t-3\t2\n'],
  ['a spreadsheet\'s habits', '\ufeffSurvey 3, 2024;;\r\n;;\r\nX;Y;Z\r\n1,5;2,25;3\r\n\r\n4;5;1.234,5\r\n;;\r\n', '\ufeffSurvey 3, 2024;;\r\n;;\r\nX;Y;Z\r\n1,5;-3;2,25\r\n\r\n4;-1234,5;5\r\n;;\r\n'],
  ['quoted decimal commas', 'x,y,z\n"1,5","2,5",3\n', 'x,y,z\n"1,5","-3","2,5"\n'],
  ['padding and a row of units', 'x, y, z\nm, m, m\n1, 2, \u22123\n', 'x, y, z\nm, m, m\n1, 3, 2\n'],
  ['no header', 'a,1,2,3\nb,4,5,6\n', 'a,1,-3,2\nb,4,-6,5\n'],
  ['spaces and comments', '# time tx ty tz qx qy qz qw\n0.50  1 2 3 0 0.6 0 0.8\n# lost\n', '# time tx ty tz qx qy qz qw\n0.50  1 -3 2 0 0 0.6 0.8\n# lost\n'],
  ['w first', 'qw,qx,qy,qz,x,y,z\n0.8,0,0.6,0,1,2,3\n', 'qw,qx,qy,qz,x,y,z\n0.8,0,0,0.6,1,-3,2\n'],
  ['returns alone', 'x,y,z,n\r1,2,3,"a\nb"\r', 'x,y,z,n\r1,-3,2,"a\nb"\r'],
  ['a code fence', '```\nx,y,z\n1,2,3\n```\n', '```\nx,y,z\n1,-3,2\n```\n'],
  ['names such as #1', 'n,x,y,z\n#1,1,2,3\n# 2,1,2,3\n#ff0,4,5,6\n', 'n,x,y,z\n#1,1,-3,2\n# 2,1,2,3\n#ff0,4,-6,5\n'],
  ['such names and no header', '#1,1,2,3\nb,4,5,6\n', '#1,1,-3,2\nb,4,-6,5\n'],
  ['only such names', '#1;1,5;2;3\n', '#1;1,5;-3;2\n'],
  ['a row that is commented out', '#7,8,9,1\n1,2,3\n#4,5,6\n', '#7,8,9,1\n1,-3,2\n#4,5,6\n'],
  ['a header alone', 'x,y,z\n', 'x,y,z\n'],
])('a file with %s changes only in its numbers', async (_, input, stdout) => {
  expect(await convert(input)).toMatchObject({ status: 0, stdout, stderr: '' });
});

test.each(['utf8', 'latin1', 'utf16le'])('text in %s comes out as it went in', async (encoding) => {
  const file = (row) =>
    Buffer.from(`${encoding === 'utf16le' ? '\ufeff' : ''}nom\tx\ty\tz\r\nCafé\t${row}\r\n`, encoding);
  expect((await convert(file('1\t2\t3'), [], { encoding: 'buffer' })).stdout).toEqual(file('1\t-3\t2'));
});

test.each([
  [['--columns', 'East,up,SOUTH'], 'east,south,up\n1,3,2\n', 'east,south,up\n1,2,-3\n'],
  [['--columns', '2,3,4'], '9,1,2,3\n', '9,1,-3,2\n'],
  [['--normal'], 'x,y,z,nx,ny,nz\n1,2,3,0,1,0\n', 'x,y,z,nx,ny,nz\n1,2,3,0,0,1\n'],
  [['--wxyz'], '1,2,3,0.8,0,0.6,0\n', '1,-3,2,0.8,0,0,0.6\n'],
  [['--decimal', 'point'], 'x\ty\tz\n1\t2\t3,000\n', 'x\ty\tz\n1\t-3000\t2\n'],
  [
    ['--layout', 'row-major-3x4', '--matrix'],
    '1 0 0 1 0 1 0 2 0 0 1 3\n'.repeat(2),
    '1 0 0 1 0 1 0 -3 0 0 1 2\n'.repeat(2),
  ],
])('%j says how to read a file', async (args, input, stdout) => {
  expect(await convert(input, args)).toMatchObject({ status: 0, stdout });
});

test.each([
  ['x,y,z,roll,pitch,yaw\n1,2,3,4,5,6\n', /left as they are.*: roll, pitch, yaw/],
  ['x,y,z,x2,y2,z2,X speed\n1,2,3,4,5,6,7\n', /left as they are.*: x2, y2, z2, X speed/],
  ['1,2,3,0,0,0,1\n', /read as x, y, z, w.*--wxyz/],
  ['x;y;z\n1.234;2;3\n', /'1.234' was read as a decimal mark.*--decimal comma/],
])('what was assumed or left in %j is told', async (input, notice) => {
  expect(await convert(input)).toMatchObject({ status: 0, stderr: expect.stringMatching(notice) });
});

test.each(['matrix', 'camera', 'view'])('a pose under --%s converts as its matrix does', async (quantity) => {
  const toMatrix = (pose) =>
    new Matrix4().compose(new Vector3().fromArray(pose), new Quaternion().fromArray(pose, 3), new Vector3(1, 1, 1))
      .elements;
  const pose = [1, 2, 3, 0.2, -0.4, -0.4, 0.8];
  for (const [from, to] of [
    ['blender', 'unreal'],
    ['opencv', 'three'],
  ]) {
    // Two rows of eight hold as many numbers as one matrix does.
    const input = `t,x,y,z,qx,qy,qz,qw\n0,${pose}\n1,${pose}\n`;
    const { stdout } = await trihedron(['convert', '--from', from, '--to', to, `--${quantity}`, '--json'], { input });
    const expected = conventions.between(from, to)[quantity](toMatrix(pose));
    expectClose(JSON.parse(stdout).value.map(toMatrix), [expected, expected], 1e-10);
  }
});

test.each([
  ['Title\n\nx,y,z,n\r\n1,2,3,"a\r\nb"\r\n4,five,6,c\r\n', /line 6: column y holds 'five'/],
  ['x,y,z\n1,,3\n', /line 2: column y is empty/],
  ['x,y,z\n#DIV/0!,2,3\n', /line 2: column x holds '#DIV\/0!'/],
  ['x,y,z\n1,2,3\n1,2\n', /line 3: the row has 2 columns, but should have 3/],
  ['x,y,z\n1,5,2,5,3,5\n', /line 2: the row has 6 columns/],
  ['1,b,3\n4,5,6\n', /line 1: column 2 holds 'b'/],
  ['x,y,z,n\n1,2,3,a\n1,2,3,"b\n4,5,6,c\n', /line 3: a quote is left open/],
  ['x;y;z\n1,5;2;3\n1.5;2;3\n', /line 3: .*decimal mark is ','/],
  ['x\ty\tz\n1,234\t2\t3\n', /line 2: '1,234' may be 1.234 or 1234/],
  ['x,y,z,qx,qy,qz,qw\n1,2,3,0,0,0,0\n', /line 2: .*no rotation's quaternion/],
  ['a,b,c\n1,2,3\n', /header \(a, b, c\) does not name x, y and z.*--columns/],
  ['1,1,2,3\n', /4 columns of numbers are ambiguous/],
  ['x,y,z,px,py,pz\n1,2,3,4,5,6\n', /both x,y,z and px,py,pz/],
  ['x,y,z,w\n0,0,0.6,0.8\n', /as a quaternion has. Pass --rotation, or --point/],
  [`x,y,z\n1,2,3\n1,2,3${','.repeat(1_300_000)}\n`, /line 3: the row is longer than 1 MiB/],
  [`x,y,z\n1,2,3\n"${'\n'.repeat(200_000)}a`, /line 3: a quote is left open/],
  [`${'('.repeat(60_000)},b,c\n1,2,3\n`, /header \(\({300}…\) does not name/],
  ['', /no row holds three numbers/],
  ['PK\x03\x04\0\0', /not text/],
  [`x,y,z,n\n1,2,3,"${'a'.repeat(1_100_000)}`, /line 2: the row is longer than 1 MiB/],
])('a bad file is refused in one line, with nothing printed: %#', async (input, message) => {
  expectRefusal(await convert(input), message);
});

test('a heading or a total with nothing in the columns passes, and is counted', async () => {
  const file = (row) => `Name;X;Y;Z;kg\nFloor 2;;;;\nDoor;${row};9\nTotal;;;;9\n`;
  expect(await convert(file('1;2;3'))).toMatchObject({
    status: 0,
    stdout: file('1;-3;2'),
    stderr: expect.stringContaining('Left 2 rows'),
  });
});

test('the first row may be longer than the part that is surveyed', async () => {
  const note = 'a'.repeat(200_000);
  expect((await convert(`1,2,3,${note}\n`)).stdout).toBe(`1,-3,2,${note}\n`);
});

test('rows of another length than the title cost the parser no error', async () => {
  const parser = recordParser(',').end('Title\n1,2,3\n\n4,5,6\n');
  expect([(await parser.toArray()).length, parser.info.invalid_field_length]).toEqual([4, 0]);
});

describe('a long file', () => {
  const ROWS = 20_000;
  const file = (row) => `id,x,y,z\r\n${Array.from({ length: ROWS }, (_, index) => `é${index},${row}\r\n`).join('')}`;

  test('is converted in place, and nothing else is left', async () => {
    const cwd = scratchFolder();
    const at = (name) => path.join(cwd, name);
    writeFileSync(at('a.csv'), file('1,2,3'));
    const { stdout } = await trihedron([...COMMAND, at('a.csv'), '--out', at('a.csv'), '--json']);
    expect(JSON.parse(stdout)).toEqual({ rows: ROWS, out: at('a.csv') });
    expect(readFileSync(at('a.csv'), 'utf8')).toBe(file('1,-3,2'));
    expect(readdirSync(cwd)).toEqual(['a.csv']);
  });

  test('with a bad last row leaves the old output as it was', async () => {
    const cwd = scratchFolder();
    const at = (name) => path.join(cwd, name);
    writeFileSync(at('old.csv'), 'old');
    expectRefusal(await convert(`${file('1,2,3')}end,1,2,?\r\n`, ['--out', at('old.csv')]), /line 20002: column z/);
    expectRefusal(await convert(file('1,2,3'), ['--out', at('no/new.csv')]), /folder does not exist/);
    expect([readdirSync(cwd), readFileSync(at('old.csv'), 'utf8')]).toEqual([['old.csv'], 'old']);
  });

  test('is printed before its end has come, and a reader may stop early', async () => {
    const child = spawn(process.execPath, [path.join(root, 'dist/cli/main.js'), ...COMMAND]);
    onTestFinished(() => child.kill());
    child.stdin.on('error', () => {}).write(file('1,2,3'));
    const [first] = await once(child.stdout, 'data');
    expect(String(first)).toMatch(/^id,x,y,z\r\né0,1,-3,2\r\n/);
    child.stdout.destroy();
    child.stdin.end();
    expect(await once(child, 'exit')).toEqual([0, null]);
  });
});

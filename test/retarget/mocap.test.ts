import { mat4, radians } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { parseMocap } from 'trihedron/retarget';
import { expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { expectClose } from '../support/close.js';

const CLEAN = `HIERARCHY
ROOT Hips
{
  OFFSET 1 2 3
  CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation
  JOINT Left Leg
  {
    OFFSET 0 -4 0
    CHANNELS 3 Zrotation Xrotation Yrotation
    End Site
    {
      OFFSET 0 -5 0
    }
  }
}
MOTION
Frames: 2
Frame Time: 0.5
0 9 0 0 0 0 0 0 0
7 8 0.5 10 20 30 40 50 60
`;

function outcome(text) {
  try {
    return structuredClone(parseMocap(text));
  } catch (error) {
    return error;
  }
}

test.each(['XYZ', 'XZY', 'YXZ', 'YZX', 'ZXY', 'ZYX', 'ZXZ'])(
  'rotations in the order %s multiply as listed, and positions replace the offset',
  (order) => {
    const model = parseMocap(
      CLEAN.replaceAll('Zrotation Xrotation Yrotation', [...order].map((axis) => `${axis}rotation`).join(' ')),
      { name: 'Kick' },
    );
    const instance = new ModelInstance(model);
    instance.pose({ clip: 'Kick', time: 0.5 });
    const turns = (...angles) => angles.map((angle, at) => mat4[`rotation${order[at]}`](radians(angle)));
    const steps = [
      mat4.translation([7, 8, 0.5]),
      ...turns(10, 20, 30),
      mat4.translation([0, -4, 0]),
      ...turns(40, 50, 60),
      mat4.translation([0, -5, 0]),
    ];
    expectClose(
      instance.worldMatrix('Left Leg_End'),
      steps.reduce((total, step) => mat4.multiply(total, step)),
      1e-5,
    );
    expect(model.clips[0].duration).toBe(0.5);
  },
);

const withPositions = (position) => (text) =>
  text
    .replace('3 Zrot', '6 Xposition Yposition Zposition Zrot')
    .replace(/( \d+){3}$/gm, (angles, _, at) => (at > text.indexOf('MOTION') ? ` ${position}${angles}` : angles));

test.each([
  ['CRLF', (text) => text.replaceAll('\n', '\r\n')],
  ['lone CRs', (text) => text.replaceAll('\n', '\r')],
  ['tabs', (text) => text.replaceAll(' ', '\t')],
  ['a byte-order mark, blank lines and a last Ctrl-Z', (text) => `\ufeff${text.replaceAll('\n', ' \n\n')}\x1a`],
  ['no last newline', (text) => text.trim()],
  [
    'keywords in any case',
    (text) => text.replace(/[A-Z]{4,}|\w(position|rotation)|End Site|Frames|Frame Time/g, (word) => word.toLowerCase()),
  ],
  ['braces on the line before', (text) => text.replace(/\s*\{/g, '{')],
  ['a named end site', (text) => text.replace('End Site', 'End Site Toe')],
  [
    'other spacing and spelling',
    (text) => text.replace('Frames: 2', 'Frames :2').replace('Time: 0.5', 'Time:.5').replace('7 8', '+7. 8E0'),
  ],
  ['too few frames stated', (text) => text.replace('Frames: 2', 'Frames: 1')],
  ['far too many frames stated', (text) => text.replace('Frames: 2', 'Frames: 99999999999')],
  [
    'positions after rotations',
    (text) =>
      text
        .replace(/(Xposition Yposition Zposition) (.*)/, '$2 $1')
        .replace('0 9 0 0 0 0', '0 0 0 0 9 0')
        .replace('7 8 0.5 10 20 30', '10 20 30 7 8 0.5'),
  ],
  ['every offset repeated as a position', withPositions('0 -4 0')],
  ['zeros as the position of every joint', withPositions('0 0 0')],
])('a file with %s gives what the clean one does', (_, change) => {
  expect(change(CLEAN)).not.toBe(CLEAN);
  expect(outcome(change(CLEAN))).toEqual(outcome(CLEAN));
});

test('a name keeps its colon, and a wrong count of frames is reported', () => {
  const warnings = [];
  const { nodes } = parseMocap(CLEAN.replace('Hips', 'rig:Hips').replace('Frames: 2', 'Frames: 3'), {
    onWarning: (text) => warnings.push(text),
  });
  expect(nodes[0].name).toBe('rig:Hips');
  expect(warnings).toEqual(['line 17: Frames is 3, but there are 2 rows, and those are read']);
});

test.each([
  ['HIERARCHY', 'glTF', 1, /Is it a BVH file/],
  ['OFFSET 1 2 3', 'OFFSET 1 2', 4, /needs 3 numbers/],
  ['CHANNELS 6', 'CHANNELS 5', 5, /counts 5, and names 6/],
  ['Yposition', 'Wposition', 5, /"Wposition"/],
  ['Yposition', 'Xposition', 5, /twice/],
  ['    OFFSET 0 -4 0\n', '', 13, /"Left Leg" ends without an OFFSET/],
  ['}\nMOTION', 'MOTION', 15, /"}" that ends "Hips"/],
  ['Time: 0.5', 'Time: 0', 18, /must be seconds/],
  ['0 9 0', '0 9', 19, /8 values.*9 channels/],
  [' 50 60\n', '', 20, /cut off/],
  ['8 0.5', '8 0,5', 20, /Decimals take a point/],
  ['8 0.5', '8 NaN', 20, /"NaN"/],
  ['8 0.5', '8 0x10', 20, /"0x10"/],
  ['8 0.5', '8 1e39', 20, /too large/],
  [/0 9 0.*/s, '', 18, /ends where it needs the rows/],
])('%j as %j is refused at line %i', (right, wrong, line, reason) => {
  const message = expect.stringMatching(new RegExp(`^parseMocap: line ${line}: .*${reason.source}`));
  expect(outcome(CLEAN.replace(right, wrong).replaceAll('\n', '\r\n'))).toMatchObject({
    code: 'invalid-file',
    details: { line },
    message,
  });
});

test.each([
  ['levels of joints', () => `HIERARCHY\nROOT a\n{\n${'JOINT a\n{\n'.repeat(100_000)}`],
  ['joints', () => `HIERARCHY\n${'ROOT a { OFFSET 0 0 0 }\n'.repeat(5000)}`],
  ['characters in a line', () => CLEAN + '1 '.repeat(600_000)],
  [
    'numbers of motion',
    () =>
      `HIERARCHY\nROOT a { OFFSET 0 0 0 CHANNELS 9000${' Xrotation'.repeat(9000)} }\nMOTION\nFrames: 1\nFrame Time: 1\n${'0\n'.repeat(4000)}`,
  ],
])('too many %s are refused', (what, make) => {
  expect(outcome(make())).toMatchObject({ code: 'too-large', details: { what } });
});

test('a file that is damaged at random gives a model, or an error that names one of its lines', () => {
  const random = seededRandom(15);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const pieces = CLEAN.split(/(?<=\s)(?=\S)/);
  const junk = ['', '{', '}', '\n', '-', '1e38 ', '-1 ', '\0', '😀', 'Xscale ', '__proto__ ', ...pieces];
  const codes = new Set();
  for (let round = 0; round < 2000; round++) {
    const damaged = [...pieces];
    for (let count = 0; count <= round % 3; count++)
      damaged.splice(Math.floor(random() * pieces.length), pick([0, 1, 1, 5]), pick(junk));
    const text = damaged.join('');
    const result = outcome(text);
    codes.add(result.code);
    if (result instanceof Error && !(result.details?.line >= 1 && result.details.line <= text.split('\n').length))
      expect.fail(`${result.message}\n${text}`);
  }
  expect(codes).toEqual(new Set([undefined, 'invalid-file']));
});

import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { decode } from 'fast-png';
import { blockCharacter, clipBounds } from 'trihedron/animation';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { parseFrames } from '../../src/cli/models/frames.js';
import { parseTime } from '../../src/cli/pose/options.js';
import { withProgress } from '../../src/cli/progress.js';
import { GltfFile, triangleFile } from '../gltf/file.js';
import { jsonOf, validationErrors } from '../gltf/validate.js';
import { expectClose } from '../support/close.js';
import { scratchFolder, trihedron } from '../support/command.js';

/** Runs `trihedron pose` in a new folder that holds `files`. */
function pose(args, files = {}) {
  const cwd = scratchFolder();
  for (const [name, contents] of Object.entries(files)) writeFileSync(path.join(cwd, name), contents);
  return { ...trihedron(['pose', ...args], { cwd }), cwd, read: (name) => readFileSync(path.join(cwd, name)) };
}

function report(args, files = {}) {
  const { status, stdout, stderr } = pose([...args, '--json'], files);
  expect([status, stderr]).toEqual([0, '']);
  return JSON.parse(stdout);
}

/** A triangle that the clip "1" lifts by 1 in a second, and the clip "Rise" by 10. */
const rising = triangleFile((file) => {
  file.json.nodes[0].name = 'Sail';
  file.animate({ node: 0, path: 'translation' }, [0, 1], [0, 0, 0, 0, 0, 1], { name: '1' });
  file.animate({ node: 0, path: 'translation' }, [0, 1], [0, 0, 0, 0, 0, 10], { name: 'Rise' });
});
const files = { 'a.glb': rising.glb() };

test('with no model it measures the block character, at the start of its walk', () => {
  // Boxes of 0.5 × 0.75 × 0.25 and 0.5³, and four of 0.25 × 0.75 × 0.25.
  const bounds = { min: [-0.5, 0, -0.25], max: [0.5, 2, 0.25] };
  const counts = { clip: 'Walk', time: 0, vertices: 48, triangles: 72, joints: 6 };
  expect(report([])).toEqual({ ...counts, bounds, area: 6.375, volume: 0.40625, closed: true, backend: 'simd' });
});

test('it reports for people, draws and bakes', async () => {
  const { status, stdout, read, cwd } = pose([
    '--time',
    '0.25',
    '--hide',
    'Head',
    '--image',
    'a.png',
    '--out',
    'a.glb',
  ]);
  expect(status).toBe(0);
  expect(stdout).toMatch(/Walk at 0.25 s of 1 s\n.*40 vertices, 60 triangles, 6 joints, 1 mesh hidden\n/);
  expect(decode(read('a.png'))).toMatchObject({ width: 1024, height: 768 });
  expect(await validationErrors(read('a.glb'))).toEqual([]);
  expect(jsonOf(read('a.glb')).meshes[0].primitives).toHaveLength(5);
  expect(readdirSync(cwd)).toEqual(['a.glb', 'a.png']);
});

test.each([
  ['the first clip, unless one is named', ['--time', '0.5'], '1', 0.5],
  ['a name before a number', ['--clip', '1', '--time', '0.5'], '1', 0.5],
  ['a number', ['--clip', '0', '--time', '0.5'], '1', 0.5],
  ['a name in another case', ['--clip', 'rise', '--time', '0.5'], 'Rise', 5],
  ['the end, for a later time', ['--clip', 'Rise', '--time', '2.5'], 'Rise', 10],
  ['a wrapped time, with --loop', ['--clip', 'Rise', '--time', '-0.25', '--loop'], 'Rise', 7.5],
])('it poses %s', (_, args, clip, z) => {
  expect(report(['a.glb', ...args], files)).toMatchObject({ clip, bounds: { min: [0, 0, z] } });
});

test('it says when a mesh is open, and a solid of several materials is not', () => {
  expect(pose(['a.glb'], files).stdout).toMatch(/Volume .*means nothing: the mesh is open \(Sail\)/);

  // A tetrahedron far from the origin, with a mesh for each face.
  const file = new GltfFile();
  const attributes = { POSITION: file.accessor('VEC3', [0, 0, 0, 0.3, 0, 0, 0, 0.3, 0, 0, 0, 0.3]) };
  for (const face of ['021', '013', '032', '123']) {
    file.draw(
      { attributes, indices: file.accessor('SCALAR', Uint8Array.from(face, Number)) },
      { translation: [6e6, 0, 0] },
    );
  }
  const { clip, closed, volume } = report(['a.glb'], { 'a.glb': file.glb() });
  expect([clip, closed]).toEqual([null, true]);
  expectClose(volume, 0.3 ** 3 / 6, 1e-8);
});

test('--hide takes names, numbers and lists, and may hide everything', () => {
  expect(report(['--hide', 'Head', '0', '--hide', 'armleft,ArmRight'])).toMatchObject({
    triangles: 24,
    bounds: { max: [0.25, 0.75, 0.125] },
  });
  const { stdout, stderr } = pose(['--json', '--hide', 'Sail', 'a.glb'], files);
  expect(JSON.parse(stdout)).toMatchObject({ vertices: 0, bounds: null, area: 0 });
  expect(stderr).toBe('trihedron: nothing is drawn: --hide leaves out every mesh\n');
});

test('--frames spans the whole clip, and keeps the pose for the other figures', () => {
  expect(report(['--frames', '9']).bounds).toEqual(clipBounds(blockCharacter(), 'Walk', { frames: 9 }));
  expect(report(['a.glb', '--clip', 'Rise', '--time', '0.5', '--frames', '2'], files)).toMatchObject({
    frames: 2,
    bounds: { min: [0, 0, 0], max: [1, 1, 10] },
    poseBounds: { min: [0, 0, 5], max: [1, 1, 5] },
  });
});

test('--list gives the clips, meshes and joints', () => {
  const { clips, meshes, joints } = report(['--list']);
  expect(clips).toEqual([{ name: 'Walk', duration: 1 }]);
  expect([meshes.length, meshes[1]]).toEqual([6, { name: 'Head', vertices: 8, triangles: 12 }]);
  expect([joints.length, joints[1]]).toEqual([6, { name: 'Head', node: 1, parent: 'Body', parentNode: 0 }]);
  expect(pose(['--list']).stdout).toMatch(
    /^Clips \(1\)\n +0 +Walk +1 s\nMeshes \(6\)\n.*Joints \(6\)\n {2}0 {2}Body\n {2}1 {4}Head +under Body\n/s,
  );
});

test('in JSON, a glTF file with no skin has no joints, though its clips move nodes', () => {
  const flight = new GltfFile();
  flight.json.nodes = [{ name: 'Camera' }];
  flight.json.scenes = [{ nodes: [0] }];
  flight.animate({ node: 0, path: 'translation' }, [0, 1], [0, 0, 0, 0, 0, 1]);
  const printed = (...args) => pose(['a.glb', ...args], { 'a.glb': flight.glb() }).stdout;
  expect(JSON.parse(printed('--json')).joints).toBe(0);
  expect(JSON.parse(printed('--list', '--json')).joints).toEqual([]);
  expect(printed('--list')).toMatch(/Joints \(1\)\n +0 +Camera/);
});

test('a missing image is told only where it matters', () => {
  const file = triangleFile((each) => {
    const emissiveTexture = { index: each.add('textures', { source: each.add('images', { uri: 'gone.png' }) }) };
    each.json.meshes[0].primitives[0].material = each.add('materials', { emissiveTexture });
  });
  const given = { 'a.gltf': file.text() };
  expect(report(['a.gltf'], given).triangles).toBe(1);
  expect(pose(['a.gltf', '--out', 'b.glb'], given)).toMatchObject({
    status: 0,
    stderr: 'trihedron: b.glb: left out image "gone.png": the file is missing\n',
  });
});

test('--root lets a model reach a buffer beside its folder', () => {
  const root = scratchFolder();
  writeFileSync(path.join(root, 'data.bin'), rising.binary);
  const given = { 'a.gltf': rising.text(`../${path.basename(root)}/data.bin`) };
  expect(pose(['a.gltf'], given).stderr).toMatch(/outside the model's folder.*--root/);
  expect(report(['a.gltf', '--root', root], given).triangles).toBe(1);
});

test.each([
  [['none.glb'], /"none.glb": the file is missing/],
  [['cut.glb'], /cut off/],
  [['huge.glb', '--out', 'b.glb'], /not finite/],
  [['a.glb', '--clip', 'Run'], /no clip "Run". The model has "1", "Rise"/],
  [['--hide', 'Tail'], /no mesh "Tail". The model has "Body", "Head"/],
  [['--time', 'soon'], /--time is 'soon', but must be a number/],
  [['--frames', '0'], /--frames is '0'/],
  [['--image', 'a.jpg'], /must name a .png/],
  [['--image', 'b.png', '--out', 'none/b.glb'], /none\/b.glb: its folder does not exist/],
  [['a.glb', '--out', './a.glb'], /the model itself/],
  [['--list', '--out', 'b.glb'], /--list poses nothing/],
])('%j gets one line and status 1, and writes nothing', (args, message) => {
  const huge = triangleFile(({ json }) => Object.assign(json.nodes[0], { scale: [1e60, 1, 1] }));
  const given = { ...files, 'cut.glb': files['a.glb'].subarray(0, 99), 'huge.glb': huge.glb() };
  const { status, stdout, stderr, cwd, read } = pose(args, given);
  expect([status, stdout]).toEqual([1, '']);
  expect(stderr).toMatch(/^trihedron: .+\n$/);
  expect(stderr).toMatch(message);
  expect(readdirSync(cwd)).toEqual(Object.keys(given));
  expect(read('a.glb')).toEqual(files['a.glb']);
});

test.each([[[]], [['--json']], [['--list']], [['--clip', 'none']]])(
  'with %j, names put no control character on the terminal',
  (args) => {
    const name = 'Evil\u001b[2J\r\u009b\u202e';
    const file = triangleFile((each) => each.animate({ node: 0, path: 'scale' }, [0], [1, 1, 1], { name }));
    file.json.nodes[0].name = name;
    const { stdout, stderr } = pose(['a.glb', ...args], { 'a.glb': file.glb() });
    expect(stdout + stderr).toMatch(/^[ -~\n]*Evil[ -~\n]*$/);
  },
);

describe('typed numbers', () => {
  test.each(['0.4', '.4', '0,4', '0,400', ' +0.4 ', '4e-1', '0.4s', '400 ms', '０．４'])(
    'the time %j is 0.4',
    (text) => {
      expect(parseTime(text)).toBe(0.4);
    },
  );

  test.each(['', 'NaN', 'Infinity', '1e999', '0x10', '1:30', '0.4.1', '1,500'])('the time %j is refused', (text) => {
    expect(() => parseTime(text)).toThrow(/--time is/);
  });

  test('frames may have their thousands marked, but must be whole', () => {
    expect(['1000', '1,000', '1e3'].map(parseFrames)).toEqual([1000, 1000, 1000]);
    for (const text of ['', '-1', '2.5', '1.000', '1e9']) expect(() => parseFrames(text)).toThrow(/--frames is/);
  });
});

describe('the progress bar', () => {
  async function shownFor(stepMilliseconds, isTTY) {
    vi.useFakeTimers({ toFake: ['performance'] });
    onTestFinished(() => vi.useRealTimers());
    const written = [];
    const work = (report) => {
      for (let step = 0; step < 4; step++) {
        report(step, 4);
        vi.advanceTimersByTime(stepMilliseconds);
      }
    };
    await withProgress('Posing', work, { isTTY, write: (text) => written.push(text) });
    return written;
  }

  test('stays away from quick work', async () => expect(await shownFor(10, true)).toEqual([]));

  test('grows in place on a terminal, and is then wiped', async () => {
    expect(await shownFor(300, true)).toEqual(
      [/^\rPosing \[#{15}-{15}] 50%$/, /^\r.*75%$/, /^\r +\r$/].map((text) => expect.stringMatching(text)),
    );
  });

  test('is a line now and then in a log', async () => {
    expect(await shownFor(300, false)).toEqual([expect.stringMatching(/^Posing .* 50%\n$/)]);
  });
});

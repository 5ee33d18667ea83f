import { spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { decode } from 'fast-png';
import { vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { describe, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/entries.js';
import { parseTolerance } from '../../src/cli/retarget/options.js';
import { triangleFile } from '../gltf/file.js';
import { jsonOf, validationErrors } from '../gltf/validate.js';
import { mixamo, unreal } from '../retarget/styles.js';
import { expectClose } from '../support/close.js';
import { expectRefusal, scratchFolder } from '../support/command.js';
import { trihedron } from './in-process.js';
import { bvhRig, fbxRig, gltfRig } from './motion-files.js';

const sail = (...clips) =>
  triangleFile((file) => {
    file.json.nodes[0].name = 'Sail';
    for (const name of clips) file.animate({ node: 0, path: 'translation' }, [0, 1], [0, 0, 0, 0, 0, 3], { name });
  }).glb();

const FILES = {
  'hero.glb': gltfRig(unreal, ['Idle']),
  'walk.bvh': bvhRig(mixamo),
  'moves.glb': gltfRig(mixamo, ['Wave', 'Idle', 'Armature|mixamo.com|Layer0']),
  'dance.fbx': fbxRig(mixamo, 'C:\\Users\\nobody\\lost.png'),
  'sail.glb': sail(),
  'wind.glb': sail('Gust'),
};

/** Runs a command on a new folder's files. Words that are files' names become their paths, and the output has the names. */
async function run(line, more = {}) {
  const folder = scratchFolder();
  for (const [name, contents] of Object.entries({ ...FILES, ...more }))
    writeFileSync(path.join(folder, name), contents);
  const args = line
    .split(' ')
    .map((word) => (/^[\w/]+\.(?!com)[a-z]{3,4}$/i.test(word) ? path.join(folder, word) : word));
  const { status, stdout, stderr } = await trihedron(args);
  const shorten = (text) => text.replaceAll(folder + path.sep, '').replace(/^\w+ \[[#-]+] \d+%\n/gm, '');
  const read = (name) => readFileSync(path.join(folder, name));
  return { status, stdout: shorten(stdout), stderr: shorten(stderr), read, names: readdirSync(folder).sort() };
}

async function retarget(line, more = {}) {
  const result = await run(`retarget ${line} --json`, more);
  expect([result.status, result.stderr]).toEqual([0, '']);
  return { ...result, ...JSON.parse(result.stdout) };
}

/** The hero's left upper arm, and where its pelvis is, at the end of a clip. */
async function endOf(bytes, clip) {
  const instance = new ModelInstance(await loadModel(bytes));
  instance.pose({ clip, time: 1 });
  const place = (joint) => instance.worldMatrix(joint).slice(12, 15);
  return { arm: vec3.normalize(vec3.subtract(place('lowerarm_l'), place('upperarm_l'))), pelvis: place('pelvis') };
}

const LOWERED = [0.5, -Math.sqrt(0.75), 0];
const namesOf = ({ clips }) => clips.map(({ name }) => name);

test("every source's clips follow the character's own, named for their source, in a valid file", async () => {
  const result = await retarget('hero.glb --from walk.bvh dance.fbx moves.glb --out out.glb');
  const bytes = result.read('out.glb');
  const [before, after] = [FILES['hero.glb'], bytes].map(jsonOf);
  const names = ['walk', 'dance', 'Wave', 'Idle_2', 'moves_2'];
  expect(after.animations.map(({ name }) => name)).toEqual(['Idle', ...names]);
  expect([after.nodes, after.meshes, after.animations[0]]).toEqual([before.nodes, before.meshes, before.animations[0]]);
  expect([await validationErrors(FILES['hero.glb']), await validationErrors(bytes)]).toEqual([[], []]);
  for (const name of names) expectClose((await endOf(bytes, name)).arm, LOWERED, 1e-3);

  expect(namesOf(result)).toEqual(names);
  expect(result).toMatchObject({ out: 'out.glb', bytes: bytes.length, sheet: null });
  expect(result.clips[3]).toMatchObject({ index: 4, duration: 1, file: 'moves.glb', sourceIndex: 1 });
});

test('it prints the map that it found', async () => {
  const { stdout } = await run('retarget hero.glb --from walk.bvh --out out.glb');
  expect(stdout).toMatch(/^ {2}leftUpperArm +mixamorig:LeftArm +upperarm_l$/m);
  expect(stdout).toMatch(/^ {2}1 {2}walk {2}1 s {2}\d+ keys {2}from walk.bvh$/m);
});

test('a VRM stays a VRM, and may be written over itself', async () => {
  const vrm = gltfRig(unreal, [], (file, bones) => {
    const humanBones = Object.fromEntries(Object.entries(bones).map(([bone, node]) => [bone, { node }]));
    file.add('extensionsUsed', 'VRMC_vrm');
    file.json.extensions = { VRMC_vrm: { specVersion: '1.0', meta: { name: 'Hero' }, humanoid: { humanBones } } };
  });
  const { read } = await retarget('hero.vrm --from walk.bvh --out hero.vrm', { 'hero.vrm': vrm });
  expect(jsonOf(read('hero.vrm'))).toMatchObject({
    extensions: jsonOf(vrm).extensions,
    animations: [{ name: 'walk' }],
  });
});

test.each([
  ['--from moves.glb --clip 1 wave', ['Idle_2', 'Wave']],
  ['--from moves.glb --clip Wave,moves_2 --clip 0', ['Wave', 'moves_2']],
  ['--from walk.bvh --from moves.glb --clip Wave', ['walk', 'Wave']],
  ['--from walk.bvh walk.bvh', ['walk', 'walk_2']],
  ['--from dance.fbx --clip mixamo.com', ['dance']],
])('%s takes %s', async (line, names) => {
  expect(namesOf(await retarget(`hero.glb ${line} --out out.glb`))).toEqual(names);
});

test('--in-place takes out the travel', async () => {
  for (const [option, travel] of [
    ['', 2],
    [' --in-place', 0],
  ] as const) {
    const { read } = await retarget(`hero.glb --from walk.bvh${option} --out out.glb`);
    expectClose((await endOf(read('out.glb'), 'walk')).pelvis[2], travel, 1e-3);
  }
});

test('a wider --tolerance keeps fewer keys', async () => {
  const keysAt = async (tolerance) => {
    const line = `hero.glb --from long.bvh --tolerance ${tolerance} --out out.glb`;
    return (await retarget(line, { 'long.bvh': bvhRig(mixamo, 31) })).clips[0].keys;
  };
  expect(await keysAt('50%')).toBeLessThan((await keysAt('0,0001')) - 10);
  expect(['0', '1e-3', ' 0,001', '0.1 %', '.001'].map(parseTolerance)).toEqual([0, 0.001, 0.001, 0.001, 0.001]);
  for (const text of ['', '-0.1', '1', '1mm', '0.0.1']) expect(() => parseTolerance(text)).toThrow('--tolerance is');
});

test('a BVH file in UTF-16, or with a mark and a capital extension, gives the same file', async () => {
  const marked = `\ufeff${FILES['walk.bvh'].replaceAll('\n', '\r\n')}`;
  const written = async (name, contents) =>
    (await retarget(`hero.glb --from ${name} --out out.glb`, { [name]: contents })).read('out.glb');
  const clean = await written('walk.bvh', FILES['walk.bvh']);
  expect(await written('walk.bvh', Buffer.from(marked, 'utf16le'))).toEqual(clean);
  expect(await written('walk.BVH', marked)).toEqual(clean);
});

test('what is no humanoid takes the clips of a skeleton with its names', async () => {
  const { maps, read } = await retarget('sail.glb --from wind.glb --out out.glb');
  expect(maps).toEqual([{ file: 'wind.glb', method: 'names', source: null, target: null }]);
  expect([...(await loadModel(read('out.glb'))).clips[0].channels[0].values]).toEqual([0, 0, 0, 0, 0, 3]);
});

describe('--map', () => {
  const mapped = (map, from = 'walk.bvh') =>
    retarget(`hero.glb --from ${from} --map map.json --out out.glb`, { 'map.json': JSON.stringify(map) });

  test.each([
    [{ source: { head: 'mixamorig:Neck' }, target: { head: 'neck_02', leftToes: null } }],
    [{ 'walk.bvh': { Head: 'MIXAMORIG:NECK' }, targetBones: { left_toes: null }, head: 'neck_02' }],
  ])('overrides a part of either side: %j', async (map) => {
    const [{ source, target }] = (await mapped(map)).maps;
    expect([source.head, source.leftToes]).toEqual(['mixamorig:Neck', 'mixamorig:LeftToeBase']);
    expect([target.head, target.leftToes, target.hips]).toEqual(['neck_02', undefined, 'pelvis']);
  });

  test('changes the motion', async () => {
    const { read } = await mapped({ target: { leftUpperArm: 'clavicle_l', leftLowerArm: 'lowerarm_l' } });
    const instance = new ModelInstance(await loadModel(read('out.glb')));
    instance.pose({ clip: 'walk', time: 1 });
    expect(instance.worldMatrix('upperarm_l')[13]).toBeLessThan(instance.worldMatrix('clavicle_l')[13] - 0.1);
  });

  test('takes what --json printed, and gives a bone only to the sources that have its joint', async () => {
    const { maps } = await mapped({});
    expect((await mapped(maps[0])).maps).toEqual(maps);
    const both = await mapped({ source: { head: 'mixamorigNeck' } }, 'dance.fbx hero.glb');
    expect(both.maps.map(({ source }) => source.head)).toEqual(['mixamorig:Neck', 'head']);
  });

  test.each([
    ['{ "hips": }', /map.json.*not JSON/],
    ['[]', /must be an object/],
    ['{ "tail": "root" }', /map.json: There is no humanoid bone "tail". The bones are hips, spine/],
    ['{ "target": { "hips": "Becken" } }', /no joint "Becken". "hero.glb" has .*"pelvis"/],
    ['{ "target": { "hips": true } }', /hips is true, but must be/],
    ['{ "hero": { "hips": "pelvis" } }', /"hero" is not "source", "target" or one of the files/],
    ['{ "hips": 3 }', /number 3, but of which file/],
    ['{ "target": { "head": null } }', /the target is no humanoid: it has no head/],
  ])('%s is refused', async (map, message) => {
    expectRefusal(
      await run('retarget hero.glb --from walk.bvh --map map.json --out out.glb', { 'map.json': map }),
      message,
    );
  });
});

test.each([
  [
    'sail.glb --from walk.bvh --out sail.glb',
    /"sail.glb": the target is no humanoid: it has no hips, head, leftUpperArm/,
  ],
  ['hero.glb --from walk.bvh wind.glb --out hero.glb', /"wind.glb".*the source is no humanoid: it has no hips/],
  ['hero.glb --from sail.glb --out out.glb', /"sail.glb" has no clip to take, and is no humanoid: it has no hips/],
  ['hero.glb --from moves.glb --clip Run --out out.glb', /no clip "Run". "moves.glb" has "Wave", "Idle", "moves_2"/],
  ['hero.glb --from cut.bvh --out out.glb', /Cannot load "cut.bvh": line \d+: the row has/],
  ['hero.glb --from cut.fbx --out out.glb', /Cannot load "cut.fbx": it is damaged/],
  ['hero.glb --from lost.bvh --out out.glb', /Cannot load "lost.bvh": the file is missing/],
  ['hero.glb --from walk.bvh --map lost.json --out out.glb', /Cannot load "lost.json": the file is missing/],
  ['walk.bvh --from hero.glb --out out.glb', /only to a glTF or VRM character/],
  ['hero.glb --from moves.glb --out moves.glb', /--out is one of the sources/],
  ['hero.glb --from walk.bvh --out out.gltf', /must name a .glb or .vrm file/],
  ['hero.glb --from walk.bvh --out out.vrm', /"hero.glb" is no VRM/],
  ['hero.glb --from walk.bvh --out out.glb --sheet lost/a.png', /its folder does not exist/],
  ['hero.glb --from walk.bvh --sheet a.png --frames 129', /a sheet holds at most 128/],
  ['hero.glb --from walk.bvh --out out.glb --skeleton', /need --sheet/],
  ['hero.glb --from walk.bvh', /Give --out/],
])('%s is refused, and writes nothing', async (line, message) => {
  const files = { ...FILES, 'cut.bvh': FILES['walk.bvh'].slice(0, -20), 'cut.fbx': FILES['dance.fbx'].slice(0, 100) };
  const result = await run(`retarget ${line}`, files);
  expectRefusal(result, message);
  expect(result.names).toEqual(Object.keys(files).sort());
  for (const [name, contents] of Object.entries(files))
    expect(result.read(name).equals(Buffer.from(contents))).toBe(true);
});

test("--sheet draws the source's frames above the result's, and needs no --out", async () => {
  const { read, out } = await retarget('hero.glb --from walk.bvh --sheet a.png --frames 2');
  const { width, height, data } = decode(read('a.png'));
  // Only the source, which has no mesh, has bones; those of its left side are cyan.
  const isCyan = (at) => at % 3 === 0 && data[at] === 0x22 && data[at + 1] === 0xd3;
  const rows = new Set([...data.keys()].filter(isCyan).map((at) => Math.floor(at / (3 * width * 320))));
  expect([out, width, height, [...rows]]).toEqual([null, 512, 640, [0]]);
});

describe('pose', () => {
  test.each(['walk.bvh', 'dance.fbx'])('lists the clip and the joints of %s', async (file) => {
    const { clips, joints } = JSON.parse((await run(`pose ${file} --list --json`)).stdout);
    expect(clips.map(({ duration }) => duration)).toEqual([1]);
    expect(joints).toContainEqual(
      expect.objectContaining({ name: 'mixamorig:LeftArm', parent: 'mixamorig:LeftShoulder' }),
    );
  });

  test('--frames gives the bounds still, and is what a sheet draws', async () => {
    const { stdout, read } = await run('pose wind.glb --frames 3 --sheet a.png --json');
    expect(JSON.parse(stdout)).toMatchObject({ frames: 3, bounds: { min: [0, 0, 0], max: [1, 1, 3] } });
    expect(decode(read('a.png'))).toMatchObject({ width: 768, height: 320 });
  });

  test('a sheet has eight frames unless told, and leaves the figures to the pose', async () => {
    const { stdout, stderr, read } = await run('pose walk.bvh --sheet a.png --json');
    expect([stderr, JSON.parse(stdout).frames, decode(read('a.png')).width]).toEqual(['', undefined, 2048]);
  });

  test.each([
    ['--skeleton', /needs --image or --sheet/],
    ['--sheet a.png --frames 257', /at most 256/],
    ['--sheet a.png --image a.png', /one file/],
    ['--sheet a.png --list', /cannot go with --sheet/],
  ])('%s is refused', async (line, message) => expectRefusal(await run(`pose wind.glb ${line}`), message));
});

test("an FBX file is read by URL, and its textures' addresses are not asked for", async () => {
  const asked = [];
  const server = createServer((request, response) => {
    asked.push(request.url);
    response.end(fbxRig(mixamo, `http://${request.headers.host}/skin.png`));
  });
  await new Promise((listening) => server.listen(0, '127.0.0.1', () => listening(null)));
  onTestFinished(() => void server.close());
  const { port } = server.address() as { port: number };
  const result = await retarget(`hero.glb --from http://127.0.0.1:${port}/Big%20Dance.fbx?v=2 --out out.glb`);
  expect([namesOf(result), asked, 'window' in globalThis]).toEqual([['Big Dance'], ['/Big%20Dance.fbx?v=2'], false]);
});

test('without three.js, motion capture is retargeted, and an FBX file gets the command that installs it', () => {
  const cwd = scratchFolder();
  for (const name of ['dist', 'package.json']) cpSync(path.join(root, name), path.join(cwd, name), { recursive: true });
  for (const name of Object.keys(JSON.parse(readFileSync(path.join(root, 'package.json'), 'utf8')).dependencies)) {
    mkdirSync(path.dirname(path.join(cwd, 'node_modules', name)), { recursive: true });
    symlinkSync(path.join(root, 'node_modules', name), path.join(cwd, 'node_modules', name), 'junction');
  }
  for (const [name, contents] of Object.entries(FILES)) writeFileSync(path.join(cwd, name), contents);
  const from = (source) => {
    const args = ['dist/cli/main.js', 'retarget', 'hero.glb', '--from', source, '--out', 'out.glb'];
    return spawnSync(process.execPath, args, { cwd, encoding: 'utf8' });
  };
  expectRefusal(from('dance.fbx'), /Run: npm install three\n/);
  expect([from('walk.bvh').status, existsSync(path.join(cwd, 'out.glb'))]).toEqual([0, true]);
});

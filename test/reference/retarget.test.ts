import { readFileSync } from 'node:fs';
import { vec3 } from 'trihedron';
import { createModel } from 'trihedron/animation';
import { loadModel, writeClips } from 'trihedron/gltf';
import { findHumanoid, parseMocap, retarget } from 'trihedron/retarget';
import { expect, test } from 'vitest';
import { referencePath } from '../../scripts/reference.js';
import { jsonOf, validationErrors } from '../gltf/validate.js';
import { degrees, look } from '../retarget/motion.js';

const pathOf = (file) => referencePath('rigs', file);
const known = JSON.parse(readFileSync(pathOf('rigs.json'), 'utf8'));
const models = new Map();
async function open(file) {
  if (!models.has(file))
    models.set(
      file,
      file.endsWith('.bvh') ? parseMocap(readFileSync(pathOf(file), 'utf8')) : await loadModel(pathOf(file)),
    );
  return models.get(file);
}
const withoutNames = (model) =>
  createModel({ ...model, humanoidBones: undefined, nodes: model.nodes.map((node) => ({ ...node, name: '' })) });
const rigOf = (model) => ({ model, ...findHumanoid(model) });

/** The source with just that clip, and the target with it as its last. */
async function pair(sourceFile, clip, targetFile) {
  const [source, target] = [await open(sourceFile), await open(targetFile)];
  const chosen = source.clips.find(({ name }, index) => name === clip || index === clip);
  return [rigOf(createModel({ ...source, clips: [chosen] })), rigOf(retarget(target, source, { clips: [clip] }))];
}

test.each(Object.keys(known))('the humanoid of %s is the labelled one, and its limbs need no names', async (file) => {
  const model = await open(file);
  const indexOf = (joint) => (typeof joint === 'string' ? model.nodes.findIndex(({ name }) => name === joint) : joint);
  const labelled = Object.entries(known[file].bones).flatMap(([bone, joint]) =>
    joint === null ? [] : [[bone, indexOf(joint)]],
  );
  const front = known[file].faces === '+x' ? [1, 0, 0] : [0, 0, 1];
  expect(findHumanoid(model)).toMatchObject({ bones: Object.fromEntries(labelled), front, up: [0, 1, 0] });
  expect(findHumanoid(withoutNames(model))).toMatchObject({
    bones: Object.fromEntries(labelled.filter(([bone]) => !/Hand|head/.test(bone))),
    front,
  });
});

test.each(['horse.glb', '../models/Fox.glb'])('%s is no humanoid, with names or none', async (file) => {
  const model = await open(file);
  expect(() => findHumanoid(model)).toThrow(/no leftUpperArm, leftLowerArm, rightUpperArm, rightLowerArm\./);
  expect(() => findHumanoid(withoutNames(model))).toThrow(/no humanoid/);
});

test.each([
  ['bandai-walk.bvh', 0, '../models/Knight.glb'],
  ['cmu.bvh', 0, 'robot.glb'],
  ['mocapbank.bvh', 0, 'mixamo.glb'],
  ['mannequiny.glb', 'fight_kick_root.001', '../models/Knight.glb'],
])('a foot that is still in %s (%s) slides less than 2%% of the leg on %s', async (...files) => {
  const rigs = await pair(...files);
  const moments = Array.from({ length: Math.floor(30 * rigs[0].model.clips[0].duration) }, (_, frame) => frame / 30);
  const poses = rigs.map((rig) => moments.map((time) => look(rig, time)));
  const slides = ['leftFoot', 'rightFoot'].flatMap((foot) => {
    const [from, to] = poses.map((list) => list.map((pose) => vec3.divideScalar(pose.point(foot), list[0].leg)));
    return from.flatMap((start, first) => {
      const end = from.findIndex((point, at) => at > first && vec3.distance(point, start) > 0.01);
      const still = to.slice(first, end < 0 ? undefined : end);
      return still.length > 3 ? still.map((point) => vec3.distance(point, still[0])) : [];
    });
  });
  expect(slides.length).toBeGreaterThan(20);
  expect(Math.max(...slides)).toBeLessThan(0.02);
});

test.each(['human-male.glb', 'mixamo.glb', 'sample.vrm'])(
  'a fist of mannequiny.glb is a fist on %s, and faces the same way',
  async (file) => {
    const [from, to] = (await pair('mannequiny.glb', 'fight_kick_root.001', file)).map((rig) => look(rig, 0.5));
    for (const side of ['left', 'right']) {
      const palm = (pose) =>
        vec3.cross(pose.span(`${side}Hand`, `${side}IndexProximal`), pose.span(`${side}Hand`, `${side}RingProximal`));
      expect(degrees(palm(from), palm(to))).toBeLessThan(15);
      for (const bones of [
        ['IndexProximal', 'IndexIntermediate'],
        ['RingIntermediate', 'RingDistal'],
        ['ThumbProximal', 'ThumbDistal'],
      ]) {
        const [a, b] = bones.map((bone) => side + bone);
        expect(degrees(from.span(a, b), to.span(a, b)), a).toBeLessThan(1);
      }
    }
  },
);

test.each(['../models/Knight.glb', '../models/CesiumMan.glb', '../models/Fox.glb'])(
  'the clips of %s are unchanged on it',
  async (file) => {
    const model = await open(file);
    expect(retarget(model, model, { clips: [0] }).clips.at(-1).channels).toEqual(model.clips[0].channels);
  },
);

test.each([
  'sample.vrm',
  'robot.glb',
  '../models/CesiumMan.glb',
  '../models/RiggedFigure-meshopt.glb',
  '../models/RiggedFigure-draco.glb',
])('%s takes a clip, keeps its extensions, and gains no error in the Khronos validator', async (file) => {
  const [, result] = await pair('cmu.bvh', 0, file);
  const [before, after] = [readFileSync(pathOf(file)), await writeClips(pathOf(file), result.model.clips.slice(-1))];
  expect(await validationErrors(after)).toEqual(await validationErrors(before));
  expect(jsonOf(after).extensions).toEqual(jsonOf(before).extensions);
  const [wanted, got] = [look(result, 1), look(rigOf(await loadModel(after)), 1)];
  expect(vec3.distance(wanted.point('leftFoot'), got.point('leftFoot')) / wanted.leg).toBeLessThan(1e-3);
});

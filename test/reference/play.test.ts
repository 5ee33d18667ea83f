import { readFileSync } from 'node:fs';
import { mat4, vec3 } from 'trihedron';
import { Animator, aimJoint, ModelInstance, plantFeet, reach } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { Bvh } from 'trihedron/mesh';
import { findHumanoid, parseMocap } from 'trihedron/retarget';
import { expect, test } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { referencePath } from '../../scripts/reference.js';
import { placeOf } from '../animation/kinematics/support.js';
import { expectClose } from '../support/close.js';

const KNIGHT = '../models/Knight.glb';
const open = (name) => {
  const path = referencePath('rigs', name);
  return name.endsWith('.bvh') ? parseMocap(readFileSync(path, 'utf8')) : loadModel(path);
};

function figureOf(model) {
  const { bones } = findHumanoid(model);
  const instance = new ModelInstance(model);
  const between = (a, b) => vec3.distance(placeOf(instance, bones[a]), placeOf(instance, bones[b]));
  instance.pose(model.clips.length > 0 ? { time: 0.3 } : []);
  return { bones, instance, leg: between('leftUpperLeg', 'leftLowerLeg') + between('leftLowerLeg', 'leftFoot') };
}

test.each([
  ...['Forward', 'Backward', 'Left', 'Right'].map((way) => [KNIGHT, `Dodge_${way}`]),
  ...['bandai-walk.bvh', 'cmu.bvh', 'mocapbank.bvh'].map((name) => [name, 0]),
])('the motions of %s playing %s put its joints where the clip does, and go on through a loop', async (name, clip) => {
  const model = await open(name);
  const { bones, instance, leg } = figureOf(model);
  const { duration } = model.clips.find((own) => own.name === clip) ?? model.clips[clip];
  const alone = new ModelInstance(model);
  const animator = new Animator(instance, { rootMotion: true });
  animator.play(clip);
  const advance = (seconds) => {
    instance.transform = mat4.multiply(instance.transform, animator.update(seconds).motion);
  };
  for (let eighth = 1; eighth < 8; eighth++) {
    advance(duration / 8);
    alone.pose({ clip, time: (duration * eighth) / 8 });
    for (const node of model.skins[0]?.joints ?? Object.values(bones)) {
      expectClose(instance.worldMatrix(node), alone.worldMatrix(node), 1e-10 * Math.max(leg, 1));
    }
  }
  advance(duration / 8);
  const lap = instance.transform;
  expect(Math.hypot(lap[12], lap[14])).toBeGreaterThan(leg / 4);
  advance(duration * 2.5);
  alone.transform = mat4.chain(lap, lap, lap);
  alone.pose({ clip, time: duration / 2 });
  expectClose(instance.worldMatrix(bones.head), alone.worldMatrix(bones.head), 1e-10 * Math.max(leg, 1));
});

test("the Knight's joints do not jump when any of its clips interrupts any other", async () => {
  const knight = new ModelInstance(await open(KNIGHT));
  const animator = new Animator(knight, { rootMotion: true });
  const random = seededRandom(1);
  const matrices = () => knight.model.skins[0].joints.map((node) => knight.worldMatrix(node));
  for (let round = 0; round < 500; round++) {
    animator.update(random() / 20);
    const before = matrices();
    const arms = random() < 0.5 ? { track: 'arms', mask: [random() < 0.5 ? 'spine' : 'upperarm.r'] } : {};
    animator.play(Math.floor(random() * knight.model.clips.length), { ...arms, fade: 0.4 });
    animator.update(0);
    expectClose(matrices(), before, 1e-12);
  }
});

const RIGS = [
  KNIGHT,
  '../models/CesiumMan.glb',
  'mannequiny.glb',
  'robot.glb',
  'human-male.glb',
  'mixamo.glb',
  'sample.vrm',
  'bandai-walk.bvh',
  'cmu.bvh',
  'mocapbank.bvh',
];

test.each(RIGS)('%s stands on a slope and unchanged on the flat, reaches, and looks', async (name) => {
  const { bones, instance, leg } = figureOf(await open(name));
  const feet = [bones.leftFoot, bones.rightFoot];
  const [x, , z] = placeOf(instance, bones.hips);
  const groundOf = (slope) => {
    const corners = [
      [-1, 1],
      [1, 1],
      [1, -1],
      [-1, -1],
    ].map((corner) => corner.map((side) => side * 4 * leg));
    return new Bvh({
      positions: corners.flatMap(([a, b]) => [x + a, slope * (a + b), z + b]),
      indices: [0, 1, 2, 0, 2, 3],
    });
  };
  const pose = instance.savePose();
  const before = feet.map((foot) => placeOf(instance, foot));
  plantFeet(instance, groundOf(0));
  expect(instance.savePose()).toEqual(pose);
  plantFeet(instance, groundOf(0.2));
  const raised = before.map(([a, y, b]) => [a, y + 0.2 * (a - x + b - z), b]);
  expectClose(
    feet.map((foot) => placeOf(instance, foot)),
    raised,
    leg * 1e-5,
  );

  const [shoulder, elbow] = [bones.leftUpperArm, bones.leftLowerArm].map((joint) => placeOf(instance, joint));
  const target = vec3.addScaled(shoulder, [0.6, 0, 0.8], vec3.distance(shoulder, elbow));
  if (bones.leftHand !== undefined) {
    reach(instance, bones.leftHand, target, { from: bones.leftUpperArm });
    expectClose(placeOf(instance, bones.leftHand), target, leg * 1e-11);
  }
  expect(aimJoint(instance, bones.head, target, { from: bones.spine })).toBeLessThan(1e-5);
});

import { mat4, quat, vec3 } from 'trihedron';
import { createModel, ModelInstance, plantFeet, raycastInstances } from 'trihedron/animation';
import { Bvh } from 'trihedron/mesh';
import { expect, test } from 'vitest';
import { expectClose } from '../../support/close.js';
import { matricesOf, nodesAt, placeOf, samples } from './support.js';

const FEET = ['leftFoot', 'rightFoot'];

/** A humanoid with straight legs of 0.8, and ankles 0.1 over its floor. */
function person(sample) {
  const joints = [];
  const add = (name, above, at) => joints.push({ name, at, parent: joints.findIndex((joint) => joint.name === above) });
  add('armature', '', [0, 0, 0]);
  add('hips', 'armature', [0, 1, 0]);
  add('spine', 'hips', [0, 1.3, 0]);
  add('head', 'spine', [0, 1.6, 0]);
  for (const [side, x] of [
    ['left', 1],
    ['right', -1],
  ]) {
    add(`${side}UpperArm`, 'spine', [0.2 * x, 1.45, 0]);
    add(`${side}LowerArm`, `${side}UpperArm`, [0.45 * x, 1.45, 0]);
    add(`${side}Hand`, `${side}LowerArm`, [0.7 * x, 1.45, 0]);
    add(`${side}UpperLeg`, 'hips', [0.2 * x, 0.9, 0]);
    add(`${side}Twist`, `${side}UpperLeg`, [0.2 * x, 0.7, 0]);
    add(`${side}LowerLeg`, `${side}Twist`, [0.2 * x, 0.5, 0]);
    add(`${side}Foot`, `${side}LowerLeg`, [0.2 * x, 0.1, 0]);
    add(`${side}Toes`, `${side}Foot`, [0.2 * x, 0, 0.15]);
  }
  const humanoidBones = Object.fromEntries(
    joints.map(({ name }, node) => [name, node]).filter(([name]) => !/Twist|armature/.test(name)),
  );
  const nodes = nodesAt(joints, sample && (() => ({ rotation: sample.turn() })));
  return new ModelInstance(createModel({ nodes, humanoidBones }));
}

/** The plane y = height + slope·x of the space that `toWorld` places. */
function plane(height, slope = 0, toWorld = mat4.identity()) {
  const point = mat4.transformPoint(toWorld, [0, height, 0]);
  const normal = mat4.transformNormal(toWorld, [-slope, 1, 0]);
  return {
    raycast({ origin, direction }) {
      const distance = vec3.dot(vec3.subtract(point, origin), normal) / vec3.dot(direction, normal);
      return distance >= 0 ? { distance, normal } : null;
    },
  };
}

const slab = (left, right) => ({
  positions: [-4, left, 4, 4, right, 4, 4, right, -4, -4, left, -4],
  indices: [0, 1, 2, 0, 2, 3],
});
const slabModel = (left, right) => {
  const { positions, indices } = slab(left, right);
  return createModel({ nodes: [{ meshes: [0] }], meshes: [{ attributes: { positions }, indices }] });
};

test('on a slope the hips sink to the low foot, the other knee bends forward, and both soles tilt', () => {
  const sample = samples(1);
  for (let round = 0; round < 24; round++) {
    const walker = person(sample);
    const [distance, tolerance] = round % 4 ? [5, 1e-7] : [1e7, 1e-3];
    const toWorld = mat4.compose({
      translation: sample.vector(distance),
      rotation: sample.turn(),
      scale: sample.scale(),
    });
    walker.transform = toWorld;
    plantFeet(walker, plane(0, 0.75, toWorld));
    const inModel = (joint) => mat4.transformPoint(mat4.invert(toWorld), placeOf(walker, joint));
    expectClose(inModel('hips'), [0, 0.85, 0], 1e-7);
    expectClose(
      FEET.map(inModel),
      [
        [0.2, 0.25, 0],
        [-0.2, -0.05, 0],
      ],
      1e-7,
    );
    expectClose(inModel('leftLowerLeg'), [0.2, 0.5, Math.sqrt(0.4 * 0.4 - 0.25 * 0.25)], 1e-7);
    // A straight knee stands out by the root of its leg's rounding.
    expectClose(inModel('rightLowerLeg'), [-0.2, 0.35, 0], tolerance);
    for (const side of ['left', 'right']) {
      expectClose(vec3.subtract(inModel(`${side}Toes`), inModel(`${side}Foot`)), [0.06, -0.08, 0.15], 1e-7);
    }
  }
});

test('on flat ground, and over none, no bit changes', () => {
  const walker = person(samples(2));
  walker.transform = mat4.compose({ translation: [1, 0.1, 1], rotation: quat.fromAxisAngle([0, 1, 0], 1) });
  walker.setJoint('leftUpperLeg', { rotation: samples(3).turn() });
  const before = matricesOf(walker);
  for (const ground of [new Bvh(slab(0.1, 0.1)), plane(-0.4), plane(0.6), { raycast() {} }]) plantFeet(walker, ground);
  expect(matricesOf(walker)).toEqual(before);
});

test('a lifted foot stays as high over the ground, and does not tilt', () => {
  const walker = person();
  walker.setJoint('leftUpperLeg', { rotation: quat.fromAxisAngle([1, 0, 0], -2) });
  walker.setJoint('leftLowerLeg', { rotation: quat.fromAxisAngle([1, 0, 0], 2) });
  const before = walker.worldMatrix('leftFoot');
  plantFeet(walker, new Bvh(slab(-2, 2)));
  expectClose(walker.worldMatrix('leftFoot'), mat4.translateWorld(before, [0, 0.1, 0]));
});

test('a knee that a capture has locked backward still bends forward, whichever way the clip faces', () => {
  const walker = person();
  walker.setJoint('hips', { rotation: quat.fromAxisAngle([0, 1, 0], Math.PI) });
  walker.setJoint('leftLowerLeg', { rotation: quat.fromAxisAngle([1, 0, 0], -0.05) });
  plantFeet(walker, plane(0.2));
  expect(placeOf(walker, 'leftLowerLeg')[2]).toBeLessThan(-0.2);
});

test('maxStep says how far the ground may be', () => {
  const walker = person();
  plantFeet(walker, plane(-0.3), { maxStep: 0.2 });
  expectClose(placeOf(walker, 'hips')[1], 1);
  plantFeet(walker, plane(-0.7), { maxStep: 1 });
  expectClose(placeOf(walker, 'hips')[1], 0.3);
});

test('any number of named feet stand on a model, and the joint that carries them all is lowered', () => {
  const joints = [{ name: 'body', parent: -1, at: [0, 1, 0] }];
  const feet = [-1, 0, 1].map((x) => {
    const first = joints.length;
    joints.push(
      { parent: 0, at: [x, 1, 0] },
      { parent: first, at: [x, 0.5, -0.3] },
      { parent: first + 1, at: [x, 0, 0] },
    );
    return first + 2;
  });
  const beast = new ModelInstance(createModel({ nodes: nodesAt(joints) }));
  const ground = new ModelInstance(slabModel(-1, 1));
  expect(() => plantFeet(beast, ground)).toThrow(
    expect.objectContaining({ code: 'not-humanoid', caller: 'plantFeet' }),
  );
  plantFeet(beast, ground, { feet });
  expectClose(
    [0, ...feet].map((joint) => placeOf(beast, joint)[1]),
    [0.75, -0.25, 0, 0.25],
  );
  for (const foot of feet) expect(placeOf(beast, foot - 1)[2]).toBeLessThan(-0.29);
});

test('the instance never stands on itself, nor on what the filter refuses', () => {
  const { positions, indices } = slab(0.25, 0.25);
  const { nodes, humanoidBones } = person().model;
  const caped = [...nodes, { meshes: [0] }];
  const walker = new ModelInstance(
    createModel({ nodes: caped, humanoidBones, meshes: [{ attributes: { positions }, indices }] }),
  );
  const [water, floor] = [0.125, -0.125].map((y) => new ModelInstance(slabModel(y, y)));
  const all = [walker, water, floor];
  const heightOn = (ground, filter) => {
    walker.pose();
    plantFeet(walker, ground, { filter });
    return placeOf(walker, 'leftFoot')[1];
  };
  const crowd = { raycast: (ray, options) => raycastInstances(all, ray, options) };
  const index = {
    raycast: (ray, { filter }) => raycastInstances(all, ray, { filter: (object) => filter({ object }) }),
  };
  expectClose(heightOn(walker), 0.1);
  expectClose(heightOn(crowd), 0.225);
  expectClose(
    heightOn(index, ({ object }) => object !== water),
    -0.025,
  );
});

test('bad input throws, names the cause and changes nothing', () => {
  const walker = person();
  const before = matricesOf(walker);
  expect(() => plantFeet(walker, {})).toThrow('must have a raycast method');
  expect(() => plantFeet(walker, plane(0.1), { maxStep: NaN })).toThrow('maxStep is NaN');
  expect(() => plantFeet(walker, plane(0.1), { feet: 'leftFoot' })).toThrow('must be a list of joints');
  expect(() => plantFeet(walker, plane(0.1), { feet: ['leftFoot', 'paw'] })).toThrow('no joint or node "paw"');
  expect(() => plantFeet(walker, { raycast: () => ({ point: [0, 0, 0] }) })).toThrow('finite distance and normal');
  expect(matricesOf(walker)).toEqual(before);
});

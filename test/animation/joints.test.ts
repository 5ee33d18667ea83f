import { mat4, quat } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { creatureParts, JOINTS, placement } from './creature.js';
import { posePeer, worldPositions } from './peer.js';

const parts = creatureParts();
const model = createModel(parts);
const coil = { clip: 'Coil', time: 0.7 };
const rotation = quat.fromRotationVector([0.4, -0.9, 0.2]);
const positionsOf = ({ meshes }) => meshes.map(({ positions }) => positions.slice());

function placed(layers = coil) {
  const instance = new ModelInstance(model);
  instance.transform = placement();
  instance.pose(layers);
  return instance;
}

describe('transform', () => {
  test('is copied both ways, kept in doubles, and outlasts a pose', () => {
    const instance = new ModelInstance(model);
    const matrix = mat4.translation([1e8 + 0.001, 0, 0]);
    instance.transform = matrix;
    matrix[12] = 0;
    instance.transform[13] = 5;
    instance.pose(coil);
    expect(instance.transform).toEqual(mat4.translation([1e8 + 0.001, 0, 0]));
    expect(instance.worldMatrix('hips')[12]).toBe(1e8 + 0.001);
  });

  test.each([
    [[1, 2, 3], /has 3 numbers/],
    [mat4.translation([Number.NaN, 0, 0]), /transform\[12\] is NaN/],
    [mat4.transpose(mat4.translation([1, 2, 3])), /affine and stored by column/],
    [undefined, /is undefined/],
  ])('refuses %j', (matrix, message) => {
    const instance = placed();
    expect(() => Object.assign(instance, { transform: matrix })).toThrow(message);
    expect(instance.transform).toEqual(placement());
  });
});

describe('setJoint', () => {
  test('replaces only the parts given, and what hangs from the joint follows', () => {
    const instance = placed();
    positionsOf(instance);
    instance.setJoint('chest', { rotation: rotation.map((value) => value * 5) });
    instance.setJoint(4, { translation: [1, 0, 0], scale: [2, 1, 1] });

    const { nodes, meshes } = posePeer(parts, [coil], placement());
    nodes[2].quaternion.fromArray(rotation);
    nodes[4].position.set(1, 0, 0);
    nodes[4].scale.set(2, 1, 1);
    nodes[0].parent.updateMatrixWorld(true);
    expectClose(positionsOf(instance), meshes.map(worldPositions), 5e-6);
  });

  test.each([1, -1])('in world space gives the world matrix those parts, under uneven scales of sign %d', (sign) => {
    for (const change of [{ rotation }, { translation: [4, 5, 6] }, { scale: [2 * sign, 3, 4] }]) {
      const instance = placed();
      instance.transform = mat4.scaleLocal(placement(), [1, sign, 1]);
      const before = mat4.decompose(instance.worldMatrix('head'));
      const neck = instance.worldMatrix('neck');
      instance.setJoint('head', change, { space: 'world' });
      expectClose(instance.worldMatrix('head'), mat4.compose({ ...before, ...change }));
      expect(instance.worldMatrix('neck')).toEqual(neck);
    }
  });

  test('names what it refuses, and changes nothing', () => {
    const instance = placed();
    instance.setJoint('neck', { scale: [0, 1, 1] });
    const before = instance.worldMatrix('head');
    expect(() => instance.setJoint('tail', { rotation })).toThrow(/no joint or node "tail".*"hips", "spine"/);
    expect(() => instance.setJoint('head', rotation)).toThrow(/must be an object/);
    expect(() => instance.setJoint('head', { translation: [1, 1, 1], rotation: [0, 0, 1] })).toThrow(/rotation has 3/);
    expect(() => instance.setJoint('head', { rotation }, { space: 'model' })).toThrow(/space is "model"/);
    expect(() => instance.setJoint('head', { rotation }, { space: 'world' })).toThrow(/parent is flat/);
    instance.transform = placement();
    expect(instance.worldMatrix('head')).toEqual(before);
  });
});

describe('joint matrices', () => {
  const peer = posePeer(parts, [coil], placement());
  const { skeleton } = peer.meshes[0];
  skeleton.update();
  const theirs = skeleton.boneMatrices.subarray(0, JOINTS.length * 16);

  test("are three.js's bone matrices, in a new array or the caller's", () => {
    const out = new Float32Array(80);
    expectClose(placed().jointMatrices(), theirs, 2e-6);
    expect(placed().jointMatrices(0, out)).toBe(out);
    expectClose(out, theirs, 2e-6);
    expect(() => placed().jointMatrices(0, new Float32Array(16))).toThrow(/80 numbers/);
    expect(() => placed().jointMatrices(1)).toThrow(/no skin 1/);
  });

  test('from an engine pose the skin and what hangs from its joints, wherever the instance stands', () => {
    for (const instance of [new ModelInstance(model), placed([])]) {
      instance.setJointMatrices(0, theirs);
      expectClose(positionsOf(instance), peer.positions, 5e-6);
      expectClose(instance.jointMatrices(0), theirs, 1e-6);
      expectClose(instance.worldMatrix('head'), peer.nodes[4].matrixWorld.elements, 2e-6);
    }
  });

  test('from an engine are carried along by a later transform, and a later setJoint', () => {
    const instance = new ModelInstance(model);
    instance.setJointMatrices(
      0,
      posePeer(parts, [coil]).meshes[0].skeleton.bones.flatMap((bone, joint) => {
        return bone.matrixWorld.clone().multiply(skeleton.boneInverses[joint]).elements;
      }),
    );
    instance.transform = placement();
    const expected = placed();
    for (const each of [instance, expected]) each.setJoint('neck', { rotation });
    expectClose(positionsOf(instance), positionsOf(expected), 5e-6);
  });

  test('may flatten a joint and leave its children whole', () => {
    const flattened = theirs.slice();
    flattened.fill(0, 16, 28);
    const instance = new ModelInstance(model);
    instance.setJointMatrices(0, flattened);
    expectClose(instance.jointMatrices(0), flattened, 1e-6);
  });

  test('are refused if there are too few, or one is not finite', () => {
    expect(() => placed().setJointMatrices(0, theirs.subarray(16))).toThrow(/has 64 numbers.*80/);
    expect(() => placed().setJointMatrices(0, theirs.with(20, Infinity))).toThrow(/matrices\[20\] is Infinity/);
  });
});

test('worldMatrix prefers a joint to another node of its name, and writes to out', () => {
  const nodes = [
    { name: 'arm', translation: [1, 0, 0] },
    { name: 'arm', translation: [2, 0, 0] },
  ];
  const out = mat4.identity();
  expect(new ModelInstance(createModel({ nodes, skins: [{ joints: [1] }] })).worldMatrix('arm', out)).toBe(out);
  expect(out).toEqual(mat4.translation([2, 0, 0]));
});

test('a node keeps a matrix that is sheared, mirrored or flat, under a parent listed after it', () => {
  for (const scale of [1, -1, 0]) {
    const matrix = mat4.compose({ translation: [1, 2, 3], rotation, scale: [2, scale, 3], shear: [0.5, -1, 0.25] });
    const instance = new ModelInstance(createModel({ nodes: [{ matrix, parent: 1 }, { matrix: placement() }] }));
    expectClose(instance.worldMatrix(0), mat4.multiply(placement(), matrix));
  }
});

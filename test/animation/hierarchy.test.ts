import { Matrix4, Object3D } from 'three';
import { mat4, quat } from 'trihedron';
import { Hierarchy } from 'trihedron/animation';
import { describe, expect, test, vi } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { Transforms } from '../../src/animation/hierarchy/transforms.js';
import { rangeError } from '../../src/errors/index.js';
import { expectClose } from '../support/close.js';

const quarterTurn = [0, 0, Math.SQRT1_2, Math.SQRT1_2];
const eighthTurn = quat.fromAxisAngle([0, 0, 1], Math.PI / 4);
const ascending = (nodes) => nodes.toSorted((a, b) => a - b);
const placeOf = (tree, node) => tree.worldMatrix(node).slice(12, 15);

function chainOf(length, parts, tree = new Hierarchy()) {
  const nodes = [];
  for (let index = 0; index < length; index++) nodes.push(tree.add({ parent: nodes.at(-1), ...parts }));
  return { tree, nodes };
}

/** All that can be read from a hierarchy. */
function snapshot(tree, parent = null) {
  return tree
    .children(parent)
    .map((node) => [node, tree.localTransform(node), tree.worldMatrix(node), snapshot(tree, node)]);
}

test('a world matrix is the product of the local ones above it', () => {
  const tree = new Hierarchy();
  const body = tree.add({ translation: [10, 0, 0], rotation: quarterTurn, scale: [2, 2, 2] });
  const hand = tree.add({ parent: body, translation: [1, 0, 0] });
  expect(tree.localMatrix(hand)).toEqual([1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1]);
  expectClose(tree.worldMatrix(hand), [0, 2, 0, 0, -2, 0, 0, 0, 0, 0, 2, 0, 10, 2, 0, 1]);
  expect(tree.worldMatrix(tree.add())).toEqual(mat4.identity());
});

test.each([1, 2, 3, 4, 5])('any run of changes gives what a scene of three.js does, from seed %d', (seed) => {
  const random = seededRandom(seed);
  const vector = (least, greatest) => [0, 1, 2].map(() => least + random() * (greatest - least));
  const tree = new Hierarchy();
  const objects = new Map([[null, new Object3D()]]);
  const anyOrWorld = () => [...objects.keys()][Math.floor(random() * objects.size)];
  const below = (node) => [node, ...objects.get(node).children.flatMap(({ userData }) => below(userData.node))];
  const worldOf = (node) => {
    objects.get(null).updateMatrixWorld(true);
    return objects.get(node).matrixWorld.clone();
  };
  const between = (from, to) => worldOf(to).invert().multiply(worldOf(from));
  const changed = new Set();
  const touch = (node) => below(node).map((each) => changed.add(each));
  const randomParts = (object) => {
    const scale = vector(0.7, 1.4).map((value) => (random() < 0.1 ? -value : value));
    const parts = { translation: vector(-2, 2), rotation: quat.fromRotationVector(vector(-3, 3)), scale };
    object.matrix.compose(
      object.position.fromArray(parts.translation),
      object.quaternion.fromArray(parts.rotation),
      object.scale.fromArray(scale),
    );
    return { ...parts, shear: [0, 0, 0] };
  };

  for (let step = 0; step < 1500; step++) {
    const [node, other, choice] = [anyOrWorld(), anyOrWorld(), random()];
    const object = objects.get(node);
    if (node === null || choice < 0.2) {
      const child = Object.assign(new Object3D(), { matrixAutoUpdate: false });
      child.userData.node = tree.add({ parent: node, ...randomParts(child) });
      objects.set(child.userData.node, child);
      object.add(child);
      touch(child.userData.node);
    } else if (choice < 0.24) {
      expect(tree.remove(node)).toEqual(below(node));
      for (const removed of below(node)) objects.delete(removed);
      object.removeFromParent();
    } else if (choice < 0.45) {
      const keepWorld = random() < 0.5;
      if (below(node).includes(other)) {
        expect(() => tree.reparent(node, other, { keepWorld })).toThrow(/cycle/);
        continue;
      }
      tree.reparent(node, other, { keepWorld });
      if (object.parent === objects.get(other)) continue;
      if (keepWorld) object.matrix.copy(between(node, other));
      objects.get(other).add(object);
      touch(node);
      expectClose(tree.worldMatrix(node), worldOf(node).elements, 1e-9);
      // Kept poses compound their stretches without end, until no inverse has any digits left.
      if (keepWorld && object.matrix.getMaxScaleOnAxis() > 2) tree.setTransform(node, randomParts(object));
    } else if (choice < 0.6) {
      tree.setTransform(node, randomParts(object));
      touch(node);
    } else if (choice < 0.65) {
      expect(ascending(tree.update())).toEqual(ascending([...changed].filter((each) => objects.has(each))));
      changed.clear();
    } else if (choice < 0.8) {
      expectClose(tree.matrixBetween(other, node), between(other, node).elements, 1e-9);
    } else {
      expectClose(tree.worldMatrix(node), worldOf(node).elements, 1e-9);
      expect(tree.parent(node)).toBe(object.parent.userData.node ?? null);
      expect(tree.children(other)).toEqual(objects.get(other).children.map(({ userData }) => userData.node));
    }
    expect(tree.size).toBe(objects.size - 1);
  }
});

describe('transforms', () => {
  test('setTransform keeps the parts that it is not given, and brings a rotation to unit length', () => {
    const tree = new Hierarchy();
    const node = tree.add({ translation: new Float32Array([1, 2, 3]), scale: [1, -2, 0] });
    tree.setTransform(node, { rotation: [0, 0, 5, 0] });
    expect(tree.localTransform(node)).toEqual({
      translation: [1, 2, 3],
      rotation: [0, 0, 1, 0],
      scale: [1, -2, 0],
      shear: [0, 0, 0],
    });
  });

  test('in world space it moves a node to a place, or turns it where it stands', () => {
    const { tree, nodes } = chainOf(2, { translation: [1, 0, 0], rotation: quarterTurn, scale: [2, 2, 2] });
    tree.setTransform(nodes[1], { translation: [1, 6, 0] }, { space: 'world' });
    expectClose(tree.localTransform(nodes[1]).translation, [3, 0, 0]);
    tree.setTransform(nodes[1], { rotation: [0, 0, 0, 1], shear: [0.5, 0, 0] }, { space: 'world' });
    expectClose(tree.worldMatrix(nodes[1]), [4, 0, 0, 0, 2, 4, 0, 0, 0, 0, 4, 0, 1, 6, 0, 1]);
  });

  test.each([
    ['sheared', [1, 2, 0, 0, 3, 1, 1, 0, 0, 5, 2, 0, 7, 8, 9, 1]],
    ['mirrored', [0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 3, 0, 7, 8, 9, 1]],
    ['flat', [1, 2, 3, 0, 2, 4, 6, 0, 0, 0, 1, 0, 7, 8, 9, 1]],
  ])('a %s matrix comes back as it was set', (_, matrix) => {
    const { tree, nodes } = chainOf(3, { translation: [1, 2, 3], rotation: eighthTurn, scale: [1, 2, 3] });
    tree.update();
    tree.setWorldMatrix(nodes[1], matrix);
    expectClose(tree.worldMatrix(nodes[1]), matrix);
    expect(ascending(tree.update())).toEqual(nodes.slice(1));
    tree.setLocalMatrix(nodes[1], new Float32Array(matrix));
    expectClose(tree.localMatrix(nodes[1]), matrix);
    expect(ascending(tree.update())).toEqual(nodes.slice(1));
  });

  test('values are copied both ways, and out takes a result', () => {
    const tree = new Hierarchy();
    const translation = [1, 2, 3];
    const node = tree.add({ translation });
    translation[0] = 9;
    tree.worldMatrix(node)[12] = 9;
    tree.localTransform(node).translation[0] = 9;
    const parts = mat4.decompose(mat4.identity());
    expect(tree.localTransform(node, parts)).toBe(parts);
    expect(parts.translation).toEqual([1, 2, 3]);
    const reads = [
      (out) => tree.localMatrix(node, out),
      (out) => tree.worldMatrix(node, out),
      (out) => tree.matrixBetween(node, null, out),
    ];
    for (const read of reads) {
      const out = Array.from({ length: 16 }, () => 5);
      expect(read(out)).toBe(out);
      expectClose(out, mat4.translation([1, 2, 3]), 0);
      expect(read()).not.toBe(read());
    }
  });
});

describe('matrixBetween', () => {
  test.each([
    ['far away', { translation: [1e20, 3e19, 0], rotation: eighthTurn }],
    ['flat', { scale: [0, 0, 0] }],
  ])('loses nothing to a common ancestor that is %s', (_, parts) => {
    const tree = new Hierarchy();
    const ship = tree.add(parts);
    const seat = tree.add({ parent: ship, translation: [0.25, 0, 0] });
    const lamp = tree.add({ parent: ship, translation: [0, 0.5, 0] });
    expectClose(tree.matrixBetween(lamp, seat), mat4.translation([-0.25, 0.5, 0]), 0);
    expectClose(tree.matrixBetween(ship, ship), mat4.identity(), 0);
    tree.reparent(lamp, seat, { keepWorld: true });
    expect(tree.localTransform(lamp).translation).toEqual([-0.25, 0.5, 0]);
  });

  test.each([1e-30, 1e30])('holds at a scale of %d', (size) => {
    const tree = new Hierarchy();
    const [from, to] = [2, 1].map((part) => tree.add({ translation: [part * size, 0, 0], scale: [size, size, size] }));
    expectClose(tree.matrixBetween(from, to), mat4.translation([1, 0, 0]));
  });

  test('goes from a flat node, but not to one, and then leaves out alone', () => {
    const tree = new Hierarchy();
    const [flat, other] = [tree.add({ scale: [1, 0, 1] }), tree.add()];
    const out = tree.matrixBetween(flat, other);
    expect(() => tree.matrixBetween(other, flat, out)).toThrow(/Hierarchy.matrixBetween: to, node 0, is flat/);
    expectClose(out, mat4.scaling([1, 0, 1]), 0);
  });
});

describe('reparent', () => {
  test('keeps the local transform, or the world pose if asked', () => {
    const tree = new Hierarchy();
    const cart = tree.add({ translation: [10, 0, 0] });
    const crate = tree.add({ translation: [0, 1, 0] });
    tree.reparent(crate, cart);
    expect(placeOf(tree, crate)).toEqual([10, 1, 0]);
    tree.reparent(crate, null, { keepWorld: true });
    expect([tree.parent(crate), placeOf(tree, crate)]).toEqual([null, [10, 1, 0]]);
  });

  test('keeps a pose that needs shear, and loses the shear on the way back', () => {
    const tree = new Hierarchy();
    const stretched = tree.add({ scale: [3, 1, 1] });
    const node = tree.add({ rotation: eighthTurn });
    tree.reparent(node, stretched, { keepWorld: true });
    expectClose(tree.worldMatrix(node), new Matrix4().makeRotationZ(Math.PI / 4).elements);
    // Its axes are (1/3, 1) and (−1/3, 1) over √2: the second leans (8/9) / (10/9) along the first.
    expectClose(tree.localTransform(node).shear, [0.8, 0, 0]);
    tree.reparent(node, null, { keepWorld: true });
    expectClose(tree.localTransform(node), { rotation: eighthTurn, scale: [1, 1, 1], shear: [0, 0, 0] });
  });

  test('cannot keep the world pose under a flat parent, though it may hang there', () => {
    const { tree, nodes } = chainOf(2, { rotation: eighthTurn, scale: [1, 0, 1] });
    const node = tree.add({ translation: [1, 2, 3] });
    const before = snapshot(tree);
    expect(() => tree.reparent(node, nodes[1], { keepWorld: true })).toThrow(/the new parent, node 1, is flat/);
    expect(() => tree.setWorldMatrix(nodes[1], mat4.identity())).toThrow(/the node's parent is flat/);
    expect(() => tree.setTransform(nodes[1], { scale: [1, 1, 1] }, { space: 'world' })).toThrow(/parent is flat/);
    expect(snapshot(tree)).toEqual(before);
    tree.reparent(node, nodes[1]);
    expect(tree.parent(node)).toBe(nodes[1]);
  });

  test('refuses a pose that has overflowed', () => {
    const { tree, nodes } = chainOf(12, { scale: [1e30, 1e30, 1e30] });
    expect(() => tree.reparent(nodes[11], null, { keepWorld: true })).toThrow(/must be a finite number/);
    expect(tree.localTransform(nodes[11]).scale).toEqual([1e30, 1e30, 1e30]);
  });

  test('refuses a cycle, and changes nothing', () => {
    const { tree, nodes } = chainOf(3, { translation: [1, 0, 0] });
    const before = snapshot(tree);
    expect(() => tree.reparent(nodes[1], nodes[1])).toThrow(/node 1 cannot hang from itself/);
    expect(() => tree.reparent(nodes[0], nodes[2], { keepWorld: true })).toThrow(/from node 2, which is below it/);
    expect(snapshot(tree)).toEqual(before);
  });
});

describe('updates', () => {
  test('derive each matrix that changed once, and no other', ({ onTestFinished }) => {
    const { tree, nodes } = chainOf(10, { translation: [1, 0, 0] });
    chainOf(1000, {}, tree);
    expect(tree.update()).toHaveLength(1010);
    const derived = vi.spyOn(Transforms.prototype, 'localMatrix');
    onTestFinished(() => derived.mockRestore());

    for (const node of [nodes[8], nodes[6], nodes[6]]) tree.setTransform(node, { translation: [2, 0, 0] });
    expect(derived).toHaveBeenCalledTimes(0);
    expect(placeOf(tree, nodes[7])).toEqual([9, 0, 0]);
    expect(derived).toHaveBeenCalledTimes(2);
    const out = [7, 7, 7, 7, 7, 7];
    expect(tree.update(out)).toBe(out);
    expect(ascending(out)).toEqual(nodes.slice(6));
    expect([placeOf(tree, nodes[9]), tree.update()]).toEqual([[12, 0, 0], []]);
    expect(derived).toHaveBeenCalledTimes(4);
  });
});

describe('at size', () => {
  const count = 100_000;

  test('a chain of 100,000 nodes is read, changed, kept from a cycle and removed', () => {
    const { tree, nodes } = chainOf(count, { translation: [1, 0, 0] });
    const [root, tip] = [nodes[0], nodes.at(-1)];
    expect(placeOf(tree, tip)).toEqual([count, 0, 0]);
    tree.update();
    for (const node of nodes) tree.setTransform(node, { translation: [0, 2, 0] });
    expect(tree.update()).toHaveLength(count);
    expect(placeOf(tree, tip)).toEqual([0, 2 * count, 0]);
    expect(tree.matrixBetween(root, tip)[13]).toBe(2 - 2 * count);
    expect(() => tree.reparent(root, tip)).toThrow(/cycle/);
    expect(tree.remove(root)).toHaveLength(count);
    expect([tree.size, tree.update(), tree.children(null)]).toEqual([0, [], []]);
  });

  test.each(['root', 'tip'])('a chain is linked from its %s', (end) => {
    const tree = new Hierarchy();
    const nodes = Array.from({ length: count }, () => tree.add({ translation: [1, 0, 0] }));
    const children = end === 'root' ? nodes.slice(1) : nodes.slice(1).reverse();
    for (const child of children) tree.reparent(child, child - 1);
    expect(placeOf(tree, count - 1)).toEqual([count, 0, 0]);
  });

  test('adding and removing nodes leaves memory flat', () => {
    const tree = new Hierarchy();
    const before = process.memoryUsage().arrayBuffers;
    for (let round = 0; round < count; round++) tree.remove(chainOf(2, {}, tree).nodes[0]);
    expect(process.memoryUsage().arrayBuffers - before).toBeLessThan(count);
  });
});

describe('bad input', () => {
  const identity = mat4.identity();

  test.each([
    ['add', 'parent', (tree, parent) => tree.add({ parent })],
    ['remove', 'node', (tree, node) => tree.remove(node)],
    ['reparent', 'node', (tree, node) => tree.reparent(node, null)],
    ['reparent', 'parent', (tree, parent) => tree.reparent(2, parent)],
    ['parent', 'node', (tree, node) => tree.parent(node)],
    ['children', 'node', (tree, node) => tree.children(node)],
    ['localTransform', 'node', (tree, node) => tree.localTransform(node)],
    ['setTransform', 'node', (tree, node) => tree.setTransform(node, {})],
    ['localMatrix', 'node', (tree, node) => tree.localMatrix(node)],
    ['setLocalMatrix', 'node', (tree, node) => tree.setLocalMatrix(node, identity)],
    ['worldMatrix', 'node', (tree, node) => tree.worldMatrix(node)],
    ['setWorldMatrix', 'node', (tree, node) => tree.setWorldMatrix(node, identity)],
    ['matrixBetween', 'from', (tree, from) => tree.matrixBetween(from, 2)],
    ['matrixBetween', 'to', (tree, to) => tree.matrixBetween(2, to)],
  ])('%s says whether its %s was removed or never was', (method, name, call) => {
    const { tree, nodes } = chainOf(2, { translation: [1, 2, 3] });
    tree.remove(nodes[0]);
    // These take the room of the removed ones, and must inherit nothing.
    expect(placeOf(tree, chainOf(2, {}, tree).nodes[1])).toEqual([0, 0, 0]);
    expect([0, 1, 2, 3, 4].map((node) => tree.has(node))).toEqual([false, false, true, true, false]);
    expect(() => call(tree, 1)).toThrow(
      rangeError('out-of-range', `Hierarchy.${method}`, `${name} is 1, which has been removed.`, {
        argument: name,
        value: 1,
      }),
    );
    for (const unknown of [4, -1, 2.5, NaN, '2', {}]) {
      expect(() => call(tree, unknown)).toThrow(/but must be a number that this hierarchy's add gave/);
    }
    expect(tree.size).toBe(2);
  });

  test.each([
    [(tree) => tree.add(0), /Hierarchy.add: the transform must be an object/],
    [(tree) => tree.add({ translation: [1, 2] }), /translation has 2 numbers/],
    [(tree) => tree.setTransform(1, { translation: [5, 5, 5], scale: 2 }), /scale is 2, but must be an array of 3/],
    [(tree) => tree.setTransform(1, { translation: [5, 5, 5], shear: [0, NaN, 0] }), /shear\[1\] is NaN/],
    [(tree) => tree.setTransform(1, {}, { space: 'global' }), /space is "global"/],
    [(tree) => tree.setLocalMatrix(1, mat4.transpose(mat4.translation([1, 2, 3]))), /affine and stored by column/],
    [(tree) => tree.setWorldMatrix(1, [1, 0, 0]), /matrix has 3 numbers/],
    [(tree) => tree.reparent(1), /parent is undefined/],
    [(tree) => tree.reparent(1, null, true), /the options are true, but must be an object: \{ keepWorld \}/],
  ])('is named, and changes nothing: case %#', (call, message) => {
    const { tree } = chainOf(2, { translation: [1, 2, 3] });
    const before = snapshot(tree);
    expect(() => call(tree)).toThrow(message);
    expect(snapshot(tree)).toEqual(before);
  });
});

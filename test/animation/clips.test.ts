import { Quaternion } from 'three';
import { mat4, quat } from 'trihedron';
import { blockCharacter, clipBounds, createModel, findClip, ModelInstance } from 'trihedron/animation';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { creatureParts, placement, tetrahedron } from './creature.js';
import { posePeer } from './peer.js';

const parts = creatureParts();
const model = createModel(parts);

function posed(layers) {
  const instance = new ModelInstance(model);
  instance.pose(layers);
  return instance;
}

/** The world matrix of a lone node that one channel moves, as a function of time. */
function channel(path, interpolation, times, values, loop = false) {
  const clips = [{ channels: [{ node: 0, path, interpolation, times, values }] }];
  const instance = new ModelInstance(createModel({ nodes: [{ meshes: [0] }], meshes: [tetrahedron()], clips }));
  return (time) => {
    instance.pose({ time, loop });
    return instance.worldMatrix(0);
  };
}

const alongX = (...xs) => xs.flatMap((x) => [x, 0, 0]);
const aboutZ = (angle) => [0, 0, Math.sin(angle / 2), Math.cos(angle / 2)];
const localOf = (instance, node) =>
  mat4.multiply(mat4.invert(instance.worldMatrix(parts.nodes[node].parent)), instance.worldMatrix(node));

describe('a channel', () => {
  test('steps at each key, at the time as it is typed too, and holds still outside its keys', () => {
    const at = channel('translation', 'step', [0.1, 0.3, 0.7], alongX(1, 2, 3));
    expect([-5, 0, 0.1, 0.29, 0.3, 0.69, 0.7, 9].map((time) => at(time)[12])).toEqual([1, 1, 1, 1, 2, 2, 3, 3]);
  });

  test('is linear between keys, and jumps where two share a time', () => {
    const at = channel('translation', 'linear', [1, 2, 2, 4], alongX(0, 4, 10, 20));
    expect([0, 1.25, 1.75, 2, 3, 5].map((time) => at(time)[12])).toEqual([0, 1, 3, 10, 15, 20]);
  });

  test('turns at a steady speed and the short way, whatever the sign and length of its keys', () => {
    for (const angle of [1e-4, 0.5, 2, 3.14]) {
      const at = channel('rotation', 'linear', [0, 1], [...aboutZ(0), ...aboutZ(angle).map((value) => value * -3)]);
      for (const t of [0.1, 0.5, 0.9]) expectClose(at(t), mat4.rotationZ(angle * t), 2e-7);
    }
  });

  test('follows any cubic exactly, given its values and its slopes per second', () => {
    const curve = (t) => t ** 3 - 2 * t ** 2 + 3;
    const slope = (t) => 3 * t ** 2 - 4 * t;
    const times = [0, 0.5, 3];
    const at = channel('translation', 'cubic', times, alongX(...times.flatMap((t) => [slope(t), curve(t), slope(t)])));
    for (const time of [0, 0.2, 0.5, 1.7, 3]) expectClose(at(time)[12], curve(time));
  });

  test('gives a rotation from cubic keys, even half way from q to −q', () => {
    const still = (q) => [0, 0, 0, 0, ...q, 0, 0, 0, 0];
    const between = (from, to) => channel('rotation', 'cubic', [0, 1], [...still(from), ...still(to)])(0.5);
    expectClose(between(aboutZ(0), aboutZ(2)), mat4.rotationZ(1), 2e-7);
    expectClose(between([0, 0, 1, 0], [0, 0, -1, 0]), mat4.rotationZ(Math.PI));
  });

  test('wraps its time when it loops, backward too, and a clip of one moment stays there', () => {
    const at = channel('translation', 'linear', [0, 2], alongX(0, 8), true);
    expect([0.5, 2, 2.5, 1e9 + 1, -0.5, -4].map((time) => at(time)[12])).toEqual([2, 0, 2, 4, 6, 0]);
    expect(channel('translation', 'linear', [0], alongX(5), true)(3)[12]).toBe(5);
  });
});

describe('a pose', () => {
  const sway = { clip: 'Sway', time: 0.8 };
  const coil = { clip: 'Coil', time: 0.6 };
  const nod = { clip: 'Nod', time: 0.7 };

  test.each(
    Object.entries({
      'the rest pose': [],
      'one clip': [sway],
      'a scaled joint': [coil],
      'a clip faded toward the rest pose': [{ ...sway, weight: 0.3 }],
      'a cross-fade': [
        { ...sway, weight: 0.25 },
        { ...coil, weight: 0.75 },
      ],
      'three clips whose weights pass one': [sway, { ...coil, weight: 2 }, { ...nod, weight: 0.5 }],
      'a clip of no weight': [{ ...sway, weight: 0 }, coil],
      'one clip at two times': [sway, { ...sway, time: 1.6 }],
      'an additive layer': [sway, { ...nod, additive: true }],
      'part of an additive layer, listed first': [{ ...coil, additive: true, weight: 0.4 }, sway],
    }),
  )("is three.js's for %s", (_, layers) => {
    const instance = posed(layers);
    instance.transform = placement();
    const peer = posePeer(parts, layers, placement());
    for (const [index, node] of peer.nodes.entries()) {
      expectClose(instance.worldMatrix(index), node.matrixWorld.elements, 2e-6);
    }
    expectClose(
      instance.meshes.map(({ positions }) => positions),
      peer.positions,
      5e-6,
    );
  });

  test('takes a masked clip on the named joints and all below them, and the others elsewhere', () => {
    const masked = posed([{ ...coil, mask: ['neck'] }, sway]);
    for (const node of [1, 2]) expectClose(localOf(masked, node), localOf(posed(sway), node));
    for (const node of [3, 4]) expectClose(localOf(masked, node), localOf(posed(coil), node));
  });

  test("gives each joint the share of the nearest name above it, times the layer's weight", () => {
    const masked = posed([sway, { ...coil, weight: 0.5, mask: { spine: 0.5, neck: 1, head: 0 } }]);
    const turnOf = (instance, node) => new Quaternion(...mat4.decompose(localOf(instance, node)).rotation);
    for (const [index, share] of [0.25, 0.25, 0.5, 0].entries()) {
      const expected = turnOf(posed(sway), index + 1).slerp(turnOf(posed(coil), index + 1), share);
      expect(quat.equals(turnOf(masked, index + 1).toArray(), expected.toArray(), 1e-9)).toBe(true);
    }
  });

  test('masks an additive layer too', () => {
    const masked = posed([sway, { ...nod, additive: true, mask: ['head'] }]);
    expectClose(localOf(masked, 3), localOf(posed(sway), 3));
    expectClose(localOf(masked, 4), localOf(posed([sway, { ...nod, additive: true }]), 4));
  });

  test('keeps nothing of the last, and nothing of the layer that it was given', () => {
    const instance = posed([sway, coil]);
    instance.setJoint('hips', { scale: [2, 2, 2] });
    instance.setMorphWeights('tube', [1, 1]);
    instance.setJointMatrices(0, posed(coil).jointMatrices(0));
    const layer = { ...nod };
    instance.pose(layer);
    layer.time = 0;
    expect(instance.meshes[0].positions).toEqual(posed(nod).meshes[0].positions);
    instance.pose();
    expectClose(instance.meshes[0].positions, parts.meshes[0].attributes.positions, 1e-6);
  });

  test('finds a clip by its index, takes the first unless told, and none for null', () => {
    expect(posed({ clip: 1, time: 0.6 }).bounds()).toEqual(posed(coil).bounds());
    expect(posed({ time: 0.8 }).bounds()).toEqual(posed(sway).bounds());
    expect(posed({ clip: null, time: 0.8 }).bounds()).toEqual(posed([]).bounds());
    expect([findClip(model, 'Nod'), findClip(model, 1)]).toEqual([2, 1]);
  });

  test.each([
    [{ clip: 'Run' }, /no clip "Run".*"Sway", "Coil", "Nod"/],
    [{ clip: 3 }, /no clip 3.*0 to 2/],
    [{ time: Number.NaN }, /time is NaN/],
    [{ time: '1' }, /time is "1"/],
    [[coil, { weight: -1 }], /weight is -1/],
    [[coil, { mask: ['tail'] }], /no joint or node "tail"/],
    [[coil, { mask: { head: 2 } }], /share for "head" is 2/],
    [{ mask: 'head' }, /mask is "head"/],
    ['Sway', /layer is "Sway"/],
    [[coil, null], /layer is null/],
  ])('refuses %j, and stays as it was', (layers, message) => {
    const instance = posed(sway);
    expect(() => instance.pose(layers)).toThrow(message);
    instance.transform = mat4.identity();
    expect(instance.bounds()).toEqual(posed(sway).bounds());
  });
});

describe('clipBounds', () => {
  const moving = (channels) =>
    createModel({ nodes: [{ meshes: [0] }], meshes: [tetrahedron()], clips: [{ channels }] });

  test('holds a spike between frames, unless told how many to pose', () => {
    const spike = moving([
      { node: 0, path: 'translation', times: [0, 0.501, 0.502, 0.503, 1], values: alongX(0, 0, 7, 0, -2) },
    ]);
    expect(clipBounds(spike, 0)).toEqual({ min: [-2, 0, 0], max: [8, 1, 1] });
    expect(clipBounds(spike, 0, { frames: 2 })).toEqual({ min: [-2, 0, 0], max: [1, 1, 1] });
    expect(clipBounds(spike, 0, { frames: 1 })).toEqual({ min: [0, 0, 0], max: [1, 1, 1] });
    expect(() => clipBounds(spike, 0, { frames: 0 })).toThrow(/frames is 0/);
  });

  test('follows an arc between keys', () => {
    const arc = moving([{ node: 0, path: 'rotation', times: [0, 1], values: [...aboutZ(-1), ...aboutZ(1)] }]);
    expectClose(clipBounds(arc, 0).max, [1, 1, 1], 2e-4);
  });
});

test('the block character is six boxes, 2 high, whose walk loops and keeps a foot on the ground', () => {
  const instance = new ModelInstance(blockCharacter());
  const total = (key) => instance.meshes.reduce((sum, mesh) => sum + mesh[key].length / 3, 0);
  expect([instance.meshes.length, total('positions'), total('indices')]).toEqual([6, 48, 72]);
  expect(instance.bounds()).toEqual({ min: [-0.5, 0, -0.25], max: [0.5, 2, 0.25] });
  const boxes = Array.from({ length: 41 }, (_, frame) => {
    instance.pose({ clip: 'Walk', time: frame / 40 });
    return instance.bounds();
  });
  for (const { min } of boxes) expectClose(min[1], 0, 0.01);
  expect(boxes[40]).toEqual(boxes[0]);
  expect(boxes[10].max[2]).toBeGreaterThan(0.5);
});

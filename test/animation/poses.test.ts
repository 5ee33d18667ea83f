import { mat4, quat, vec3 } from 'trihedron';
import { blockCharacter, createModel, ModelInstance, Pose } from 'trihedron/animation';
import { describe, expect, test, vi } from 'vitest';
import { seededRandom } from '../../bench/harness.js';
import { expectClose } from '../support/close.js';
import { creatureParts, JOINTS, placement } from './creature.js';

const model = createModel(creatureParts());
const sway = { clip: 'Sway', time: 0.7 };
const coil = { clip: 'Coil', time: 0.6 };
const nod = { clip: 'Nod', time: 0.8 };

function posed(layers, transform) {
  const instance = new ModelInstance(model);
  if (transform) instance.transform = transform;
  instance.pose(layers);
  return instance;
}

const poseOf = (layers) => posed(layers).savePose();
const matrices = (instance) => model.nodes.map((_, node) => instance.worldMatrix(node));
const look = (instance) => [matrices(instance), [...instance.meshes[0].morphWeights]];

function blendParts(a, b, t) {
  const lerp = (part) => vec3.lerp(a[part], b[part], t);
  const rotation = quat.slerp(a.rotation, b.rotation, t);
  return { translation: lerp('translation'), rotation, scale: lerp('scale'), shear: lerp('shear') };
}

describe('a pose', () => {
  test('is restored to the bit, with what was set by hand, and without the transform', () => {
    const instance = posed([sway, coil], placement());
    instance.setJoint('neck', { rotation: [1, 2, 3, 4], shear: [0.1, 0, 0.2] }, { space: 'world' });
    instance.setMorphWeights('tube', { lean: 0.25 });
    const [expected, saved] = [look(instance), instance.savePose()];
    for (const layers of [saved, [saved], { pose: saved }, { layers: [saved] }]) {
      expect(look(posed(layers, placement()))).toEqual(expected);
    }
    expect(posed(saved).transform).toEqual(mat4.identity());
  });

  test('is its owner’s: no later change to it, its clone or the instance reaches another', () => {
    const instance = posed(sway);
    const saved = instance.savePose();
    const [copy, follower] = [saved.clone(), posed([{ pose: saved, weight: 0.5 }, coil])];
    const [before, followed] = [saved.localTransform('spine'), look(posed([{ pose: saved, weight: 0.5 }, coil]))];
    saved.setJoint('spine', { translation: [5, 5, 5] });
    expect(look(follower)).toEqual(followed);
    expect(instance.localTransform('spine')).toEqual(before);
    instance.setJoint('spine', { scale: [2, 2, 2] });
    expect(copy.localTransform('spine')).toEqual(before);
    expect(instance.savePose(saved)).toBe(saved);
    expect(saved.localTransform('spine')).toEqual({ ...before, scale: [2, 2, 2] });
  });

  test('begins at rest, and its local transforms multiply to the world matrices', () => {
    expect(new Pose(model).localTransform('helmet')).toEqual({
      translation: [0, 0.25, 0],
      rotation: [0, 0, 0, 1],
      scale: [0.5, 0.25, 0.75],
      shear: [0, 0, 0],
    });
    const instance = posed([sway, coil], placement());
    const chain = JOINTS.reduce(
      (m, joint) => mat4.multiply(m, mat4.compose(instance.localTransform(joint))),
      placement(),
    );
    expectClose(instance.worldMatrix('head'), chain);
  });

  test("takes the model's space for its world", () => {
    const pose = poseOf([sway, nod]);
    pose.setJoint('head', { translation: [1, 2, 3] }, { space: 'world' });
    expectClose(posed(pose).worldMatrix('head').slice(12), [1, 2, 3, 1]);
  });

  test('blends part by part, shear and morph weights too', () => {
    const [a, b] = [poseOf(sway), poseOf(coil)];
    a.setJoint('chest', { shear: [0.4, 0, -0.2], rotation: quat.fromAxisAngle([1, 0, 0], 3) });
    const instance = posed([
      { pose: a, weight: 0.7 },
      { pose: b, weight: 0.3 },
    ]);
    for (const joint of JOINTS) {
      expectClose(
        instance.localTransform(joint),
        blendParts(a.localTransform(joint), b.localTransform(joint), 0.3),
        1e-14,
      );
    }
    expectClose(instance.meshes[0].morphWeights, [0.7 * 0.7, 0.7 * -0.35], 1e-7);
  });

  test('fades into a clip, even where the clip sets nothing', () => {
    const fade = (weight) =>
      posed([
        { pose: poseOf(sway), weight: 1 - weight },
        { ...nod, weight },
      ]);
    expectClose(look(fade(1e-9)), look(posed(sway)), 1e-7);
    expectClose(look(fade(1 - 1e-9)), look(posed(nod)), 1e-7);
  });

  test('slerps to the last digits at any angle and share', () => {
    const random = seededRandom(3);
    const [a, b] = [new Pose(model), new Pose(model)];
    for (let round = 0; round < 200; round++) {
      const t = random() ** 3;
      const pairs = JOINTS.map((joint, index) => {
        const from = quat.fromRotationVector([random() * 3, random() - 0.5, random()]);
        const angle = index === 0 ? Math.PI - 1e-9 : 6 * random() ** (2 * index);
        const to = quat.multiply(from, quat.fromAxisAngle([random(), 1, random()], angle));
        a.setJoint(joint, { rotation: from });
        b.setJoint(joint, { rotation: to });
        return quat.slerp(from, to, t);
      });
      const instance = posed([a, { pose: b, weight: t, mask: ['hips'] }]);
      expectClose(
        JOINTS.map((joint) => instance.localTransform(joint).rotation),
        pairs,
        3e-15,
      );
    }
  });
});

describe('pinned matrices', () => {
  function pinned(flatJoint) {
    const source = posed([sway, coil], placement());
    const palette = source.jointMatrices(0);
    if (flatJoint !== undefined) palette.fill(0, flatJoint * 16, flatJoint * 16 + 12);
    const instance = posed([], placement());
    instance.setJointMatrices(0, palette);
    return { source, instance };
  }

  test('are restored to the bit, under a flat parent too', () => {
    const { instance } = pinned(1);
    expect(matrices(posed(instance.savePose().clone(), placement()))).toEqual(matrices(instance));
  });

  test('are read and blended as the local transforms that they stand for', () => {
    const { source, instance } = pinned();
    expectClose(mat4.compose(instance.localTransform('neck')), mat4.compose(source.localTransform('neck')), 1e-5);
    const half = (from) => matrices(posed([{ pose: from.savePose(), weight: 0.5 }, nod]));
    expectClose(half(instance), half(source), 1e-5);
  });

  test('cannot be blended under a flat parent, which changes nothing', () => {
    const [flat, instance] = [pinned(1).instance.savePose(), posed(sway)];
    expect(() => instance.pose([{ pose: flat, weight: 0.5 }])).toThrow(
      /ModelInstance.pose: the parent of node 2 is flat/,
    );
    expect(look(instance)).toEqual(look(posed(sway)));
  });
});

describe('a nested blend', () => {
  const inner = [
    { ...coil, weight: 0.5 },
    { ...sway, weight: 0.25 },
    { ...nod, mask: ['head'], weight: 0.5 },
  ];

  test('is its result, as one layer', () => {
    const over = (source) =>
      look(
        posed([
          { clip: 'Sway', time: 1.9 },
          { ...source, mask: { chest: 1, head: 0.5 }, weight: 0.8 },
        ]),
      );
    expectClose(over({ layers: inner }), over({ pose: poseOf(inner) }));
    expect(look(posed({ layers: [{ layers: inner }] }))).toEqual(look(posed(inner)));
  });

  test.each([[[]], [[{ clip: null }]]])('of no clips is the rest pose, as the first blend of a model too', (layers) => {
    const instance = new ModelInstance(createModel({ nodes: [{ translation: [1, 2, 3] }] }));
    instance.pose({ layers });
    expect(instance.worldMatrix(0)).toEqual(mat4.translation([1, 2, 3]));
  });

  test('leaves alone what none of its layers sets', () => {
    const instance = posed([sway, { layers: [{ ...coil, mask: ['head'] }], mask: ['hips'] }]);
    expect(instance.localTransform('neck')).toEqual(posed(sway).localTransform('neck'));
    expect(instance.localTransform('head').rotation).toEqual(posed(coil).localTransform('head').rotation);
  });
});

describe('an additive layer', () => {
  test.each([0.4, 1, 2.5])('adds %d times its change from a reference', (weight) => {
    const reference = poseOf(coil);
    const instance = posed([sway, { ...nod, additive: true, reference, weight }]);
    const [base, from, to] = [poseOf(sway), reference, poseOf(nod)].map((pose) => pose.localTransform('head'));
    const turn = quat.slerp(quat.identity(), quat.multiply(quat.conjugate(from.rotation), to.rotation), weight);
    const translation = vec3.addScaled(base.translation, vec3.subtract(to.translation, from.translation), weight);
    const expected = mat4.compose({ translation, rotation: quat.multiply(base.rotation, turn) });
    expectClose(mat4.compose(instance.localTransform('head')), expected, 1e-14);
    expect(instance.localTransform('spine')).toEqual(posed(sway).localTransform('spine'));
  });

  test('is from the rest pose if it is a pose, and from its clips’ starts if it is a blend', () => {
    expectClose(look(posed({ pose: poseOf(sway), additive: true })), look(posed(sway)));
    const layers = [
      { ...coil, weight: 0.5 },
      { ...nod, weight: 0.5 },
    ];
    const reference = poseOf(layers.map((layer) => ({ ...layer, time: 0 })));
    expect(look(posed([sway, { layers, additive: true }]))).toEqual(
      look(posed([sway, { layers, additive: true, reference }])),
    );
  });
});

const circular = { layers: [] };
circular.layers.push(circular);
const foreign = new Pose(blockCharacter());

test.each([
  [foreign, 'wrong-model', /pose is a pose of another model/],
  [[sway, { layers: [{ pose: foreign }] }], 'wrong-model', /another model/],
  [{ additive: true, reference: foreign }, 'wrong-model', /reference is a pose of another model/],
  [{ pose: {} }, 'wrong-type', /pose is an object, but must be a Pose/],
  [{ layers: sway }, 'wrong-type', /layers is an object, but must be a list/],
  [{ clip: 'Nod', pose: new Pose(model) }, 'ambiguous', /only one of clip, pose and layers/],
  [{ pose: new Pose(model), time: Number.NaN }, 'not-finite', /time is NaN/],
  [circular, 'too-large', /nested more than 32 deep/],
  [{ ...nod, additive: true, weight: 1e20 }, 'out-of-range', /at most 1000000 if additive/],
])('bad layers %# are refused, and change nothing', (layers, code, message) => {
  const instance = posed(coil);
  expect(() => instance.pose(layers)).toThrow(
    expect.objectContaining({ code, message: expect.stringMatching(message) }),
  );
  expect(look(instance)).toEqual(look(posed(coil)));
});

test("a mask's key may be an index, unless a node has it for a name", () => {
  expect(look(posed({ ...coil, mask: { 2: 0.5 } }))).toEqual(look(posed({ ...coil, mask: { chest: 0.5 } })));
  const channels = [0, 1].map((node) => ({ node, path: 'translation', times: [0], values: [2, 0, 0] }));
  const instance = new ModelInstance(createModel({ nodes: [{ name: '1' }, {}], clips: [{ channels }] }));
  instance.pose({ mask: { 1: 0.5 } });
  expect([0, 1].map((node) => instance.worldMatrix(node)[12])).toEqual([1, 0]);
});

describe('setJoint in world space', () => {
  test('gives what a fresh instance gives, in any order of changes and reads', () => {
    const random = seededRandom(5);
    const pick = () => Math.floor(random() * model.nodes.length);
    const [instance, other] = [posed(sway, placement()), posed(coil)];
    for (let round = 0; round < 200; round++) {
      const [changed, read, translation] = [pick(), pick(), [random(), random(), random()]];
      instance.setJoint(changed, { translation }, { space: 'world' });
      if (random() < 0.2) other.bounds();
      if (random() < 0.2) instance.jointMatrices();
      const [place, matrix] = [instance.worldMatrix(changed).slice(12, 15), instance.worldMatrix(read)];
      expectClose(place, translation);
      if (round % 4 === 0) expect(matrix).toEqual(posed(instance.savePose(), placement()).worldMatrix(read));
    }
  });

  test('resolves only the nodes above the joint that have changed', () => {
    const nodes = Array.from({ length: 1000 }, (_, node) => ({
      parent: node < 5 ? node - 1 : 0,
      translation: [0, 1, 0],
    }));
    const instance = new ModelInstance(createModel({ nodes }));
    const { workspace } = ModelInstance.stateOf(instance).runtime;
    const resolveNodes = vi.fn(workspace.kernels.resolveNodes);
    workspace.kernels = { ...workspace.kernels, resolveNodes };
    for (const node of [3, 4, 900]) instance.setJoint(node, { rotation: [0, 0, 1, 1] }, { space: 'world' });
    expect(resolveNodes.mock.calls.map(([, , count]) => count)).toEqual([4, 2, 1]);
  });
});

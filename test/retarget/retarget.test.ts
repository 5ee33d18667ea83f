import { mat4, quat, vec3 } from 'trihedron';
import { Animator, blockCharacter, createModel, ModelInstance } from 'trihedron/animation';
import { retarget } from 'trihedron/retarget';
import { describe, expect, test } from 'vitest';
import { expectClose } from '../support/close.js';
import { about, animate, carried, degrees, look, STANCE, walk } from './motion.js';
import { build, draw, PLACES } from './rigs.js';
import { capture, daz, looseRigify, mixamo, STYLES, unreal } from './styles.js';

const SIDES = ['left', 'right'];
const LIMBS = SIDES.flatMap((side) => {
  return [
    ['UpperArm', 'LowerArm'],
    ['LowerArm', 'Hand'],
    ['UpperLeg', 'LowerLeg'],
    ['LowerLeg', 'Foot'],
  ].map((pair) => pair.map((part) => side + part));
});
const STOCKY = { thigh: 0.23, shin: 0.15, hipWidth: 0.17, trunk: 0.6, arm: 0.5 };
const LANKY = { thigh: 0.36, shin: 0.62, hipWidth: 0.06 };

const usual = build(draw(mixamo), { skinned: true });
const walker = animate(usual, walk, { duration: 2, name: 'Walk' });
const onto = (target, source, options = {}) => ({ ...target, model: retarget(target.model, source.model, options) });
const refusal = (target, source, options = {}) => {
  try {
    return retarget(target, source, options);
  } catch (error) {
    return error;
  }
};

test.each([...Object.keys(STYLES).entries()])(
  'rig %i, in the manner of %s, walks as the source does',
  (seed, style) => {
    const place = Object.values(PLACES)[seed % 6];
    const result = onto(build(draw(STYLES[style]), { seed, place, arms: 0.8, twisted: true, skinned: true }), walker);
    const rest = look(result);
    for (const time of [0, 0.4, 1.7]) {
      const [from, to] = [look(walker, time), look(result, time)];
      for (const [a, b] of LIMBS) {
        expect(degrees(from.span(a, b), to.span(a, b)), a).toBeLessThan(0.1);
        expect(vec3.length(to.span(a, b)) / vec3.length(rest.span(a, b)), a).toBeCloseTo(1, 4);
      }
      for (const bone of ['head', 'leftFoot', 'rightUpperArm', 'leftLowerArm', 'leftLowerLeg']) {
        expect(
          degrees(carried(walker, time, bone, [0, 0, 1]), carried(result, time, bone, [0, 0, 1])),
          bone,
        ).toBeLessThan(0.1);
      }
      const travel = (pose, start) => vec3.divideScalar(vec3.subtract(pose.pelvis, start.pelvis), start.leg);
      expectClose(travel(to, rest), travel(from, look(walker)), 1e-3);
    }
  },
);

describe('a clip on its own rig', () => {
  test('is unchanged, and its name gets a suffix', () => {
    const { clips } = retarget(walker.model, walker.model);
    expect(clips.map(({ name }) => name)).toEqual(['Walk', 'Walk_2']);
    expect(clips[1].channels).toEqual(clips[0].channels);
  });

  test('is unchanged in the world when the rig has other names and axes', () => {
    const result = onto(build(draw(mixamo), { unnamed: true, twisted: true, skinned: true }), walker);
    for (const time of [0.1, 0.7, 2]) {
      const [from, to] = [look(walker, time), look(result, time)];
      for (const bone of Object.keys(usual.bones)) expectClose(to.point(bone), from.point(bone), 1e-5, bone);
    }
  });
});

describe('hands', () => {
  const gesture = animate(usual, (time) => ({
    leftLowerArm: about('y', -time),
    leftHand: quat.multiply(about('x', -1.2 * time), about('z', 0.4)),
    rightHand: about('y', 0.5 * time),
    leftIndexProximal: about('z', -time),
    leftIndexIntermediate: about('z', -0.8 * time),
    leftThumbProximal: about('y', 0.6 * time),
    rightLittleProximal: about('z', time),
  }));
  const palm = (pose, side) =>
    vec3.cross(pose.span(`${side}Hand`, `${side}IndexProximal`), pose.span(`${side}Hand`, `${side}LittleProximal`));

  test.each([
    ['down', {}],
    ['forward, with the arms hanging', { arms: 1.4, palms: 1.5, twisted: true }],
    ['back, in a mirror', { arms: 0.7, palms: -1, place: PLACES.mirrored }],
  ])('palms and fingers face as the source’s do, on a rig that rests with its palms %s', (_, options) => {
    const [from, to] = [look(gesture, 1), look(onto(build(draw(unreal), options), gesture), 1)];
    for (const side of SIDES) {
      expect(degrees(palm(from, side), palm(to, side))).toBeLessThan(0.1);
      for (const [a, b] of [
        ['ThumbProximal', 'ThumbDistal'],
        ['IndexIntermediate', 'IndexDistal'],
        ['LittleProximal', 'LittleIntermediate'],
      ]) {
        expect(degrees(from.span(side + a, side + b), to.span(side + a, side + b)), a).toBeLessThan(0.1);
      }
    }
  });

  test('a finger that the source lacks curls with its neighbour', () => {
    const mitten = build(draw({ ...mixamo, finger: (index, at) => index < 2 && mixamo.finger(index, at) }));
    const fist = look(
      onto(
        build(draw(unreal)),
        animate(mitten, (time) => ({ leftIndexProximal: about('z', -time) })),
      ),
      1,
    );
    expectClose(
      vec3.normalize(fist.span('leftLittleProximal', 'leftLittleIntermediate')),
      [Math.cos(1), -Math.sin(1), 0],
      1e-5,
    );
  });

  test.each([
    [unreal, 'lowerarm_twist_02_l', 2 / 3],
    [daz, 'lForearmTwist', 0.45],
  ])('a twist bone takes its share of the wrist’s roll, past a half turn too', (style, name, share) => {
    const target = build(draw(style));
    const result = onto(
      target,
      animate(usual, (time) => ({ leftHand: about('x', 4 * time) })),
    );
    for (const time of [0.3, 1]) {
      expectClose(
        carried(result, time, target.find(name), [0, 1, 0]),
        [0, Math.cos(4 * time * share), Math.sin(4 * time * share)],
        1e-5,
      );
      expectClose(look(result, time).point('leftHand'), look(result).point('leftHand'), 1e-5);
    }
  });
});

describe('the spine', () => {
  const short = build(draw(capture), { skinned: true });
  const long = build(draw(unreal), { twisted: true });

  test('shares the twist of one waist joint among five', () => {
    const result = onto(
      long,
      animate(short, (time) => ({ spine: about('y', time) })),
    );
    const yaws = [1, 2, 3, 4, 5].map((at) => Math.asin(carried(result, 1, long.find(`spine_0${at}`), [0, 0, 1])[0]));
    // Each by the height at which its bone ends: 0.075 apart, and the last 0.115 long.
    expectClose(
      yaws,
      [0.075, 0.15, 0.225, 0.3, 0.415].map((height) => height / 0.415),
      0.01,
    );
  });

  test('of one joint bows as far as one of five does', () => {
    const bowing = animate(build(draw(unreal)), (time) =>
      Object.fromEntries([1, 2, 3, 4, 5].map((at) => [`spine_0${at}`, about('x', 0.3 * time)])),
    );
    expect(
      degrees(look(bowing, 1).span('hips', 'head'), look(onto(short, bowing), 1).span('hips', 'head')),
    ).toBeLessThan(6);
  });
});

test.each([
  ['stocky', STOCKY],
  ['lanky', LANKY],
])('on a %s rig a planted foot stays put on the floor, and no joint jumps', (_, shape) => {
  const result = onto(build(draw(capture, shape)), walker);
  const rest = look(result);
  for (const [foot, start] of [
    ['leftFoot', 1],
    ['rightFoot', 0.5],
  ]) {
    const track = Array.from({ length: 25 }, (_, step) => look(result, start + (STANCE * step) / 24).point(foot));
    for (const point of track) {
      expect(vec3.distance(point, track[0]) / rest.leg).toBeLessThan(0.02);
      expect(Math.abs(point[1] - rest.point(foot)[1]) / rest.leg).toBeLessThan(0.02);
    }
  }

  // The widest turn of any joint from one key to the next. A flipped sign counts as a whole turn.
  const widestStep = ({ model }) => {
    const steps = model.clips
      .at(-1)
      .channels.filter(({ path }) => path === 'rotation')
      .flatMap(({ times, values }) => {
        return Array.from(
          times.subarray(1),
          (_, key) => 2 * Math.acos(Math.min(1, quat.dot(quat.load(values, 4 * key), quat.load(values, 4 * key + 4)))),
        );
      });
    return Math.max(...steps);
  };
  expect(widestStep(result)).toBeLessThan(1.5 * widestStep(walker));
});

test('a loose bone that is no part of the body follows the nearest that is', () => {
  const target = build(draw(looseRigify), { skinned: true });
  const result = onto(target, walker);
  const gap = (pose) => vec3.length(pose.span('leftShoulder', target.find('DEF-breast.L')));
  expect(gap(look(result, 1.3))).toBeCloseTo(gap(look(result)), 4);
});

test('the source’s key times are kept, with more where keys are far apart', () => {
  const timesOf = (rate) => onto(build(draw(capture)), animate(usual, walk, { rate })).model.clips[0].channels[0].times;
  expect(timesOf(120)).toEqual(Float32Array.from({ length: 121 }, (_, key) => key / 120));
  expect(timesOf(2).length).toBeGreaterThanOrEqual(30);
});

test('a clip with a key at every moment gives what it does when it must be sampled', () => {
  const drawn = build(draw(mixamo));
  // Scales of exactly 1, so that only the extra channel keeps the second clip from being read as it stands.
  const nodes = drawn.parts.nodes.map((node) => ({ ...node, scale: [1, 1, 1] }));
  const { channels } = animate(drawn, walk).model.clips[0];
  channels[1].values.fill(0, 20, 24);
  const idle = { node: 0, path: 'scale', times: [0], values: [1, 1, 1] };
  const source = createModel({ nodes, clips: [{ channels }, { channels: [...channels, idle] }] });
  const [read, sampled] = retarget(build(draw(unreal, STOCKY)).model, source).clips;
  for (const [at, { values }] of read.channels.entries()) expectClose(values, sampled.channels[at].values, 1e-5);
});

test('a skeleton whose rest pose lays every bone along X is learnt from its motion', () => {
  // Each joint's axes are turned so that its bone runs along +X, and all its rotations are then put in the clip.
  const bare = build(draw({ ...mixamo, finger: undefined, top: undefined }));
  const { nodes } = bare.parts;
  const axes = nodes.map((_, node) => {
    const child = nodes.find(({ parent, name }) => parent === node && !/UpLeg|Shoulder/.test(name));
    return child && nodes[node].parent !== undefined ? quat.fromTo([1, 0, 0], child.translation) : quat.identity();
  });
  const { channels } = animate(bare, walk, { duration: 2 }).model.clips[0];
  const { times } = channels[0];
  const undo = (parent) => quat.conjugate(axes[parent] ?? quat.identity());
  const rotations = nodes.map(({ parent }, node) => {
    const given = channels.find((channel) => channel.node === node && channel.path === 'rotation')?.values;
    const values = Array.from(times, (_, key) =>
      quat.chain(axes[node], given ? quat.load(given, 4 * key) : quat.identity(), undo(parent)),
    ).flat();
    return { node, path: 'rotation', times, values };
  });
  const laidOut = nodes.map(({ name, parent, translation }) => ({
    name,
    parent,
    translation: quat.rotate(undo(parent), translation),
  }));
  const source = { model: createModel({ nodes: laidOut, clips: [{ channels: [channels[0], ...rotations] }] }) };

  const result = onto(usual, source);
  for (const bone of ['head', 'leftFoot', 'rightUpperArm', 'leftLowerArm', 'rightUpperLeg', 'hips']) {
    expect(degrees(carried(walker, 0.3, bone, [0, 0, 1]), carried(result, 0.3, bone, [0, 0, 1])), bone).toBeLessThan(5);
  }
});

describe('motion capture whose skeleton has Y up', () => {
  const bare = build(draw({ ...mixamo, finger: undefined }));
  const target = build(draw(unreal));
  const quarter = about('x', Math.PI / 2);
  const hips = bare.parts.nodes[bare.bones.hips].translation;
  const turned = (poseAt, lift = 0) =>
    animate(bare, (time) => {
      const pose = poseAt(time);
      const point = vec3.add(quat.rotate(quarter, vec3.add(hips, pose.travel)), [0, lift, 0]);
      return { ...pose, hips: quarter, travel: vec3.subtract(point, hips) };
    });

  test('and whose take has Z up walks on the floor', () => {
    const [plain, result] = [onto(target, animate(bare, walk)), onto(target, turned(walk))];
    for (const bone of ['head', 'leftHand', 'rightToes'])
      expectClose(look(result, 0.8).point(bone), look(plain, 0.8).point(bone), 1e-4, bone);
  });

  test('and who lies face down with the feet at the origin stays down', () => {
    const lying = turned(() => ({ travel: [0, 0, 0] }), 0.12);
    expect(degrees(look(onto(target, lying), 0.5).span('hips', 'head'), [0, 0, 1])).toBeLessThan(1);
  });
});

describe('root motion', () => {
  const rooted = build(draw(unreal, STOCKY));
  const stroll = {
    name: 'Stroll',
    channels: [{ node: rooted.find('root'), path: 'translation', times: [0, 1], values: [0, 0, 0, 0, 0, 1] }],
  };
  const targets = [
    ['the hips', rooted],
    ['a root that its own clips move', { ...rooted, model: createModel({ ...rooted.parts, clips: [stroll] }) }],
  ];
  const play = ({ model }, seconds) => {
    const instance = new ModelInstance(model);
    const animator = new Animator(instance, { rootMotion: true });
    animator.play(model.clips.length - 1);
    for (let tick = 0; tick < seconds * 10; tick++)
      instance.transform = mat4.multiply(instance.transform, animator.update(0.1).motion);
    return instance.transform;
  };

  test.each(targets)('on %s carries an Animator on, loop after loop, and inPlace removes it', (_, target) => {
    expectClose(play(onto(target, walker), 4).slice(12, 15), [0, 0, (4 * 0.38) / 0.86], 0.04);
    const still = onto(target, walker, { inPlace: true });
    expectClose(play(still, 3.5).slice(12, 15), [0, 0, 0], 1e-3);
    expectClose(look(still, 1.5).point('hips')[1], look(onto(target, walker), 1.5).point('hips')[1], 1e-5);
  });

  test('keeps the turn of a clip that ends facing another way', () => {
    const turning = animate(usual, (time) => ({ hips: about('y', time) }));
    expectClose(
      mat4.transformDirection(play(onto(targets[1][1], turning), 2), [0, 0, 1]),
      [Math.sin(2), 0, Math.cos(2)],
      1e-3,
    );
  });

  test('is removed on the clip’s own rig too', () => {
    expectClose(
      look(onto(walker, walker, { inPlace: true }), 1.5).point('hips'),
      look(walker, 1.5).point('hips').with(2, 0),
      1e-6,
    );
  });
});

test('the caller chooses clips and bones, and hears of the map and of each clip', () => {
  const source = createModel({ ...usual.parts, clips: [{ name: 'Empty', channels: [] }, ...walker.model.clips] });
  const target = build(draw(capture));
  const heard = [];
  const { clips } = retarget(target.model, source, {
    clips: ['Walk', 0],
    targetBones: { spine: null },
    onMap: (map) => heard.push(map),
    onProgress: (step) => heard.push(step),
  });
  expect(clips.map(({ name, duration }) => [name, duration])).toEqual([
    ['Walk', 2],
    ['Empty', 0],
  ]);
  expect(clips[0].channels.map(({ node }) => node)).not.toContain(target.bones.spine);
  expect(heard).toMatchObject([
    { method: 'humanoid', source: { bones: usual.bones }, target: { bones: { hips: target.bones.hips } } },
    { clip: 1, done: 1, total: 2 },
    { clip: 0, done: 2, total: 2 },
  ]);
  expect(refusal(target.model, source, { clips: ['Run'] })).toMatchObject({ code: 'unknown-name', caller: 'retarget' });
});

test('what is no humanoid binds by name if the names are the same, and is else refused', () => {
  const blocks = blockCharacter();
  const larger = createModel({
    ...blocks,
    clips: [],
    nodes: blocks.nodes.map((node) => ({ ...node, translation: vec3.multiplyScalar(node.translation, 2) })),
  });
  expect(retarget(larger, blocks).clips).toEqual(blocks.clips);
  expect(refusal(blocks, walker.model)).toMatchObject({ code: 'not-humanoid', details: { subject: 'the target' } });
  expect(refusal(walker.model, blocks)).toMatchObject({ code: 'not-humanoid', details: { subject: 'the source' } });
});

test('progress is heard within a long clip', () => {
  const source = animate(build(draw(capture)), (time) => ({ head: about('y', time) }), { duration: 40, rate: 1 });
  const heard = [];
  onto(build(draw(capture, STOCKY)), source, { onProgress: ({ done }) => heard.push(done) });
  expectClose(heard, [0.43, 0.93, 1], 0.03);
});

import { mat4, vec3 } from 'trihedron';
import { blockCharacter, createModel } from 'trihedron/animation';
import { findHumanoid } from 'trihedron/retarget';
import { describe, expect, test } from 'vitest';
import { rootMotionJoint } from '../../src/animation/humanoid/index.js';
import { expectClose } from '../support/close.js';
import { build, Draft, draw, PLACES } from './rigs.js';
import { capture, looseFeet, mixamo, STYLES, unreal } from './styles.js';

const ARMS = ['leftUpperArm', 'leftLowerArm', 'rightUpperArm', 'rightLowerArm'];

/** By the joints' true names, so that a failure can be read. */
function expectFound(draft, options = {}, except = []) {
  const rig = build(draft, options);
  const names = build(draft, { ...options, unnamed: false }).model.nodes.map(({ name }) => name);
  const { bones, front, up } = findHumanoid(rig.model);
  const wanted = Object.keys(rig.bones).filter((bone) => !except.includes(bone));
  const named = (map) => Object.fromEntries(wanted.map((bone) => [bone, names[map[bone]]]));
  expect(named(bones)).toEqual(named(rig.bones));
  expectClose({ front, up }, { front: rig.front, up: rig.up }, 1e-9);
  return bones;
}

function refusal(model, options = {}) {
  try {
    return findHumanoid(model, options);
  } catch (error) {
    return error;
  }
}

describe.each(Object.entries(STYLES))('a rig in the manner of %s', (name, style) => {
  // Each style takes every third place, to keep the run short.
  const places = [...Object.values(PLACES).entries()].filter(
    ([at]) => at % 3 === Object.keys(STYLES).indexOf(name) % 3,
  );

  test('is found in T and A poses, with any axes, unit and facing', () => {
    for (const [seed, place] of places)
      expectFound(draw(style), { seed, place, arms: 0.28 * seed, twisted: seed % 2 === 0, skinned: true });
  });

  // MMD's two pairs of legs differ only in their flesh.
  test.skipIf(name === 'mmd')('is found with no mesh', () => {
    expectFound(draw(style), { arms: 0.7 });
  });

  // Only names can say where a loose limb belongs.
  test.skipIf(name.startsWith('loose'))('is found with no names', () => {
    // Nor can shape tell Biped's pelvis and neck from the spine that does their work.
    const except = name === 'biped' ? ['hips', 'spine', 'neck'] : [];
    for (const [seed, place] of places)
      expectFound(draw(style), { seed, place, arms: 0.28 * seed, skinned: true, unnamed: true }, except);
  });
});

test.each([
  ['a toddler', { thigh: 0.16, shin: 0.13, hipWidth: 0.12, trunk: 0.5, arm: 0.36 }],
  ['a stork', { thigh: 0.5, shin: 0.9, trunk: 0.35, arm: 0.6 }],
  ['an ape', { thigh: 0.28, shin: 0.25, trunk: 0.6, arm: 1 }],
])('the build of %s is found, with names or none', (_, shape) => {
  for (const unnamed of [false, true]) for (const arms of [0, 1.4]) expectFound(draw(mixamo, shape), { unnamed, arms });
});

test.each([0, 1, 2, 3, 9])('a spine of %i joints is found, under a neck of any length', (count) => {
  const listOf = (name, length) => Array.from({ length }, (_, at) => `${name}${at}`);
  for (const necks of [0, 1, 4]) {
    const bones = expectFound(draw({ ...mixamo, spine: listOf('Spine', count), neck: listOf('Neck', necks) }), {
      unnamed: necks === 4,
      skinned: true,
    });
    expect(['spine', 'chest', 'upperChest'].filter((bone) => bone in bones)).toHaveLength(Math.min(count, 3));
    expect('neck' in bones).toBe(necks > 0);
  }
});

test('a rig with no hands, collarbones or toes is found, and has none', () => {
  const bones = expectFound(
    draw({ ...capture, collar: undefined, arm: ['arm', 'forearm'], leg: ['thigh', 'leg', 'foot'] }),
  );
  expect(Object.keys(bones).filter((bone) => /Hand|Shoulder|Toes/.test(bone))).toEqual([]);
});

test('a rig with no hands is found by its names alone, where its shape says nothing', () => {
  const draft = draw({ ...capture, collar: undefined, arm: ['arm', 'forearm'] });
  draft.bothSides((bone) => {
    bone('LowerArm').point = bone('UpperArm').point;
  });
  expectFound(draft);
});

test('a helper in the middle of a bone is no joint, though a limb would be more even for it', () => {
  for (const unnamed of [false, true]) {
    const draft = draw(mixamo, { thigh: 0.28, shin: 0.6 });
    draft.bothSides((bone, side) => draft.insert(`${side}Joint`, bone('Foot'), 0.25, { hasFlesh: false }));
    expectFound(draft, { skinned: true, unnamed });
  }
});

test('the things that hang from a socket are no fingers', () => {
  const draft = draw(capture);
  const { leftHand } = draft.bones;
  const socket = draft.add('grip', leftHand, vec3.add(leftHand.point, [0.05, 0, 0]));
  for (const at of [1, 2, 3]) draft.add(`Shield${at}`, socket, vec3.add(socket.point, [0.01, 0, 0.01 * at]));
  expect(Object.keys(expectFound(draft)).filter((bone) => /Thumb|Proximal/.test(bone))).toEqual([]);
});

test('the feet say which side is which, when the names say otherwise', () => {
  expectFound(draw({ ...mixamo, side: (name, side) => mixamo.side(name, side === 'left' ? 'right' : 'left') }));
});

test("a character's name that is a word for a bone misleads nothing", () => {
  const draft = draw(unreal);
  for (const joint of draft.joints) joint.name = `Red_Wing_${joint.name}`;
  expectFound(draft);
});

test('the helper nodes that a converter puts above each joint are passed over', () => {
  const draft = draw(mixamo);
  for (const joint of draft.joints.filter(({ parent }) => parent)) {
    for (const kind of ['Translation', 'PreRotation'])
      draft.insert(`${joint.name}_$AssimpFbx$_${kind}`, joint, 1, { hasFlesh: false });
  }
  expectFound(draft, { skinned: true });
});

test('of two characters in one file, the bones are all of one', () => {
  const { parts } = build(draw(mixamo));
  const count = parts.nodes.length;
  const copy = (offset, x) =>
    parts.nodes.map((node) =>
      node.parent === undefined
        ? { parent: 2 * count, translation: [x, 0, 0] }
        : { ...node, parent: node.parent + offset },
    );
  const { bones } = findHumanoid(createModel({ nodes: [...copy(0, -0.5), ...copy(count, 0.5), {}] }));
  expect(new Set(Object.values(bones).map((node) => node < count)).size).toBe(1);
});

test("VRM's own map is taken as it stands, and says which way the body faces", () => {
  const rig = build(draw({ ...mixamo, finger: undefined }), { place: mat4.rotationY(Math.PI) });
  const { leftToes, ...humanoidBones } = { ...rig.bones, spine: rig.find('mixamorig:Spine1') };
  expect(findHumanoid(createModel({ ...rig.parts, humanoidBones }))).toEqual({
    bones: humanoidBones,
    front: [0, 0, -1],
    up: [0, 1, 0],
  });
});

describe('overrides', () => {
  const rig = build(draw(mixamo));

  test('replace a bone by name or index, or leave it out, and the rest is still found', () => {
    const { bones } = findHumanoid(rig.model, {
      bones: { chest: 'mixamorig:Spine2', leftToes: rig.find('mixamorig:LeftToe_End'), neck: null },
    });
    const { neck, upperChest, ...others } = findHumanoid(rig.model).bones;
    expect(bones).toEqual({ ...others, chest: upperChest, leftToes: rig.find('mixamorig:LeftToe_End') });
  });

  test('of one limb turn the whole body round', () => {
    const { bones, front } = findHumanoid(rig.model, { bones: { leftUpperLeg: rig.bones.rightUpperLeg } });
    expect([bones.leftHand, bones.rightFoot, front]).toEqual([rig.bones.rightHand, rig.bones.leftFoot, [0, 0, -1]]);
  });

  test('guide the search: wings become arms', () => {
    const demon = build(draw(STYLES.demon));
    const { bones } = findHumanoid(demon.model, { bones: { leftUpperArm: 'LeftWing1', rightUpperArm: 'RightWing1' } });
    expect(demon.model.nodes[bones.leftLowerArm].name).toMatch(/^LeftWing[23]$/);
  });

  test.each([
    [{ leftArm: 0 }, 'unknown-name', /no humanoid bone "leftArm".*leftUpperArm/],
    [{ hips: 'Pelvis' }, 'unknown-name', /no joint or node "Pelvis"/],
    [{ hips: 3, head: 3 }, 'ambiguous', /both hips and head/],
    [{ head: null }, 'not-humanoid', /no head\./],
    [['hips'], 'wrong-type', /must be an object/],
  ])('%j is refused', (bones, code, message) => {
    expect(refusal(rig.model, { bones })).toMatchObject({ code, message: expect.stringMatching(message) });
  });
});

describe('what is no humanoid', () => {
  /** A deer, whose antlers stand over its forelegs as arms do over legs. */
  function deer(names) {
    const draft = new Draft();
    const hips = draft.add('Hips', null, [0, 1, -0.5]);
    const chest = draft.add('Chest', draft.add('Spine', hips, [0, 1, 0]), [0, 1, 0.5]);
    const head = draft.add('Head', draft.add('Neck', chest, [0, 1.3, 0.6]), [0, 1.6, 0.7]);
    draft.add('Forelock', head, [0, 1.8, 0.75]);
    for (const [side, x] of [
      ['Left', 0.12],
      ['Right', -0.12],
    ]) {
      for (const [at, parent] of [hips, chest].entries()) {
        names[at].reduce(
          (above, name, part) => draft.add(side + name, above, [x, 0.95 - 0.42 * part, parent.point[2]]),
          parent,
        );
      }
      draft.chain(`${side}Branch`, head, [x, 1.7, 0.7], [5 * x, 1.9, 0.7], 3);
    }
    return draft;
  }
  const legs = ['Thigh', 'Shin', 'Foot'];

  test('a quadruped lacks arms, even if its forelegs are named as such', () => {
    for (const forelegs of [legs.map((name) => `Front${name}`), ['UpperArm', 'ForeArm', 'Hand']]) {
      expect(refusal(build(deer([legs, forelegs])).model)).toMatchObject({
        code: 'not-humanoid',
        details: { missing: ARMS },
      });
    }
  });

  test('a quadruped with no names is refused, however it is placed', () => {
    for (const place of Object.values(PLACES))
      expect(refusal(build(deer([legs, legs]), { unnamed: true, place }).model).code).toBe('not-humanoid');
  });

  test('a body with one arm lacks just the other', () => {
    const draft = draw(mixamo);
    draft.joints = draft.joints.filter(({ name }) => !/Right(Arm|ForeArm|Hand)/.test(name));
    expect(refusal(build(draft).model).details.missing).toEqual(['rightUpperArm', 'rightLowerArm']);
  });

  test('nothing, blocks, a long rope and a heap of nodes at one point are refused', () => {
    const rope = Array.from({ length: 12_000 }, (_, node) => ({ parent: node - 1, translation: [0, 1, 0] }));
    const heap = build(draw(mixamo)).parts.nodes.map((node) => ({ ...node, translation: [0, 0, 0] }));
    for (const model of [
      createModel({ nodes: [] }),
      blockCharacter(),
      createModel({ nodes: rope }),
      createModel({ nodes: heap }),
    ]) {
      expect(refusal(model).code).toBe('not-humanoid');
    }
  });
});

describe('the joint of root motion', () => {
  const rootOf = (style, moves) => {
    const rig = build(draw(style), { skinned: true });
    const channels = Object.entries(moves).map(([name, to]) => ({
      node: rig.find(name),
      path: 'translation',
      times: [0, 1],
      values: [0, 1, 0, ...to],
    }));
    return rig.model.nodes[rootMotionJoint('test', createModel({ ...rig.parts, clips: [{ channels }] }))].name;
  };

  test('is the highest above the hips that a clip moves, and keys that hold still do not move it', () => {
    expect(rootOf(unreal, { root: [0, 1, 2], pelvis: [0, 1, 1] })).toBe('root');
    expect(rootOf(unreal, { root: [0, 1, 0], pelvis: [0, 1, 1] })).toBe('pelvis');
    expect(rootOf(unreal, { ik_foot_root: [1, 1, 1] })).toBe('pelvis');
  });

  test('holds feet that do not hang from the hips', () => {
    expect(rootOf(looseFeet, {})).toBe('Bone');
  });

  test('of what is no humanoid holds all its flesh', () => {
    const model = blockCharacter();
    expect(model.nodes[rootMotionJoint('test', model)].name).toBe('Body');
  });
});

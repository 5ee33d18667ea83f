import { mat4, quat, vec3 } from 'trihedron';
import { createModel } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../bench/harness.js';
import { expectClose } from '../../support/close.js';
import { animate, channels, matricesOf, posed, travel } from './support.js';

const { move, turn } = channels;
const yaw = (angle) => mat4.compose({ rotation: quat.fromAxisAngle([0, 1, 0], angle) });
const headingOf = (matrix) => Math.atan2(matrix[8], matrix[10]);

/** `hips` hangs from `rig`, and `prop` beside it. */
function modelOf(clips, rig = {}) {
  const nodes = [
    { name: 'rig', ...rig },
    { name: 'hips', parent: 0, translation: [0, 1, 0] },
    { name: 'head', parent: 1, translation: [0.25, 1, 0.5] },
    { name: 'prop', parent: 0 },
  ];
  return createModel({ nodes, clips: Object.entries(clips).map(([name, channels]) => ({ name, channels })) });
}

const eighths = [...Array(9).keys()].map((key) => key / 8);
const plain = modelOf({
  Walk: [move(1, [0, 1], [0, 1, 0, 0, 1, 2])],
  Strafe: [move(1, [0, 2], [0, 1, 0, 8, 1, 0])],
  Spin: [
    turn(
      1,
      [0, 1],
      [
        [0, 0, 0],
        [0, 1, 0],
      ],
    ),
  ],
  Idle: [move(1, [0, 1, 2], [0, 1, 0, 0, 0.5, 0, 0, 1, 0])],
  Nod: [
    turn(
      2,
      [0, 1],
      [
        [0, 0, 0],
        [1, 0, 0],
      ],
    ),
  ],
  // A little askew, as a real one is.
  Roll: [
    move(1, [0, 1], [0, 1, 0, 0, 1, 3]),
    turn(
      1,
      eighths,
      eighths.map((t) => [2 * Math.PI * t, 0.2 * t * (1 - t), 0]),
    ),
  ],
});

const wander = [
  move(1, [0, 0.5, 1.25, 2], [1, 1, 2, 2, 1.5, 3, 1, 0.5, 5, -1, 1, 6]),
  turn(
    1,
    [0, 0.75, 1.5, 2],
    [
      [0.2, 0.3, 0],
      [0.5, 1.4, 0.2],
      [-0.2, 2.5, 0.1],
      [0.1, 3.9, -0.3],
    ],
  ),
  turn(
    2,
    [0, 2],
    [
      [0, 0, 0],
      [0.5, 0.5, 0],
    ],
  ),
  move(3, [0, 2], [1, 2, 3, 0, 2, 7]),
];
const RIGS = {
  'no parent to speak of': modelOf({ wander }),
  'a parent that is turned, scaled and mirrored': modelOf(
    { wander },
    { translation: [1, 2, 3], rotation: quat.fromRotationVector([-0.5, 0.2, 0.1]), scale: [0.5, -0.5, 0.5] },
  ),
  'a parent that moves': modelOf({
    wander: [
      ...wander,
      move(0, [0, 2], [0, 0, 0, 3, 1, 0]),
      turn(
        0,
        [0, 2],
        [
          [0, 0, 0],
          [0.2, -1, 0],
        ],
      ),
    ],
  }),
  'cubic keys': modelOf({
    wander: [move(1, [0, 2], [0, 0, 0, 0, 1, 0, 3, 1, 0, -3, 0, 1, 0, 1, 4, 0, 0, 0], 'cubic'), ...wander.slice(1)],
  }),
};

test.each(Object.entries(RIGS))(
  'with %s, any steps put each joint where the clip would, and each loop goes on from the last',
  (_, model) => {
    const random = seededRandom(4);
    const hipsAt = (time) => posed(model, { clip: 0, time }).slice(16, 32);
    const [start, end] = [hipsAt(0), hipsAt(2)];
    const turned = mat4.decompose(mat4.multiply(end, mat4.invert(start))).rotation;
    const twist = mat4.compose({ rotation: quat.swingTwist(turned, [0, 1, 0]).twist });
    const lap = mat4.chain(
      mat4.translation([-start[12], 0, -start[14]]),
      twist,
      mat4.translation([end[12], 0, end[14]]),
    );

    const walker = animate(model, { rootMotion: 'hips' });
    walker.animator.play(0);
    let time = 0;
    for (let round = 0; round < 60; round++) {
      const seconds =
        round % 9 === 8 ? Math.ceil(time / 2) * 2 - time : Math.round((random() - 0.4) * (round % 4 ? 16 : 200)) / 16;
      const { motion } = travel(walker, seconds);
      time += seconds;
      const laps = Math.floor(time / 2);
      const before = mat4.chain(...Array(Math.abs(laps)).fill(laps < 0 ? mat4.invert(lap) : lap));
      expectClose(
        matricesOf(walker.instance).slice(16),
        posed(model, { clip: 0, time: time - laps * 2 }, before).slice(16),
        1e-10,
      );
      expect([motion[1], motion[5], motion[9], motion[13]]).toEqual([0, 1, 0, 0]);
      const inPlace = mat4.multiply(mat4.invert(walker.instance.transform), walker.instance.worldMatrix('hips'));
      expectClose([inPlace[12], inPlace[14]], [start[12], start[14]], 1e-10);
    }
  },
);

test('without rootMotion the motion is the identity, and the travel stays in the pose', () => {
  const { instance, animator } = animate(plain);
  animator.play('Walk');
  expect(animator.update(0.5).motion).toEqual(mat4.identity());
  expect(instance.worldMatrix('hips')[14]).toBe(1);
});

test('a clip that does not loop stops travelling, setting the time gives no motion, and many loops cost little', () => {
  const walker = animate(plain, { rootMotion: true });
  const playback = walker.animator.play('Walk', { loop: false, time: 0.25 });
  expect([5, 5].map((seconds) => travel(walker, seconds).motion[14])).toEqual([1.5, 0]);
  playback.time = 0;
  expect(travel(walker, 0.5).motion[14]).toBe(1);
  walker.animator.play('Walk', { loop: true });
  expect(travel(walker, 1e12).motion[14]).toBe(2e12);
});

function placeAfter(steps, begin) {
  const walker = animate(plain, { rootMotion: 'hips' });
  begin(walker.animator);
  for (const seconds of steps) travel(walker, seconds);
  const hips = walker.instance.localTransform('hips');
  expectClose([hips.translation[0], hips.translation[2], hips.rotation[1]], [0, 0, 0]);
  return walker.instance.transform;
}

const STEPS = [[[3]], [[0.7, 0.01, 2.29]], [Array(180).fill(1 / 60)]];

test.each(STEPS)('a blend space mixes the travel of its loops by weight', (steps) => {
  // A loop lasts 1.25, and so there are 2.4, each of 0.25 × 8 across and 0.75 × 2 ahead.
  const begin = (animator) => animator.play({ Walk: 0, Strafe: 1 }, { position: 0.25, phases: { Strafe: 0.3 } });
  expectClose(placeAfter(steps, begin), mat4.translation([4.8, 0, 3.6]));
});

test.each(STEPS)('half a walk and half a spin go round a circle', (steps) => {
  // At 1 a second and half a radian a second, its radius is 2. The spin's keys are floats.
  const begin = (animator) => animator.play({ Walk: 0, Spin: 1 }, { position: 0.5 });
  const expected = mat4.translateWorld(yaw(1.5), [2 - 2 * Math.cos(1.5), 0, 2 * Math.sin(1.5)]);
  expectClose(placeAfter(steps, begin), expected, 1e-6);
});

test.each(STEPS)('a fade mixes the travel by its weights', (steps) => {
  const begin = (animator) => animator.play('Walk') && animator.play('Strafe', { fade: 0.51 });
  expectClose(placeAfter(steps, begin), mat4.translation([4 * (3 - 0.255), 0, 2 * 0.255]));
});

test('a track has the travel as far as it covers the root', () => {
  const over = (clip, options) =>
    placeAfter([1], (animator) => animator.play('Walk') && animator.play(clip, { track: 'top', ...options })).slice(
      12,
      15,
    );
  expectClose(over('Strafe', { mask: ['head'] }), [0, 0, 2]);
  expectClose(over('Nod'), [0, 0, 2]);
  expectClose(over('Idle', { additive: true }), [0, 0, 2]);
  expectClose(over('Idle', { weight: 0.25 }), [0, 0, 1.5]);
  expectClose(over('Strafe', { mask: { rig: 0.5 } }), [2, 0, 1]);
});

test('the height stays in the pose, with what is added to it', () => {
  const { instance, animator } = animate(plain, { rootMotion: 'hips' });
  animator.play({ Walk: 0, Idle: 1 }, { position: 0.5 });
  animator.play('Idle', { track: 'crouch', additive: true, weight: 0.5 });
  animator.update(0.75);
  expectClose(instance.localTransform('hips').translation, [0, 0.75 - 0.1875, 0]);
});

test('a fade from a spin does not jump where the spin passes half a turn', () => {
  const whirl = turn(
    1,
    eighths,
    eighths.map((t) => [0, 2 * Math.PI * t, 0]),
  );
  const walker = animate(modelOf({ Whirl: [whirl], Stand: [turn(1, [0], [[0, 0, 0]])] }), { rootMotion: 'hips' });
  walker.animator.play('Whirl');
  walker.animator.play('Stand', { fade: 1 });
  for (let time = 1 / 16; time <= 1; time += 1 / 16) {
    travel(walker, 1 / 16);
    expectClose(
      walker.instance.worldMatrix('hips').slice(0, 12),
      yaw(2 * Math.PI * (time - (time * time) / 2)).slice(0, 12),
      1e-6,
    );
  }
});

test('a lone clip has the same travel and pose whether or not it is mixed', () => {
  for (const model of Object.values(RIGS)) {
    const [lone, mixed] = [animate(model, { rootMotion: 'hips' }), animate(model, { rootMotion: 'hips' })];
    lone.animator.play(0);
    mixed.animator.play(0, { track: 'top' });
    for (const seconds of [0.3, 4.5, -0.9, -7, 0, 3.1]) {
      expectClose(lone.animator.update(seconds), mixed.animator.update(seconds));
      expectClose(matricesOf(lone.instance), matricesOf(mixed.instance));
    }
  }
});

test('a somersault does not spin the character round', () => {
  const walker = animate(plain, { rootMotion: 'hips' });
  walker.animator.play('Roll', { loop: false });
  for (let frame = 1; frame <= 64; frame++) {
    travel(walker, 1 / 64);
    expect(Math.abs(headingOf(walker.instance.transform))).toBeLessThan(0.1);
    expectClose(
      matricesOf(walker.instance).slice(16, 48),
      posed(plain, { clip: 'Roll', time: frame / 64 }).slice(16, 48),
    );
  }
});

test('it goes on after the model has been disposed of', () => {
  const model = modelOf({ Walk: [move(1, [0, 1], [0, 1, 0, 0, 1, 2])] });
  const walker = animate(model, { rootMotion: 'hips' });
  walker.animator.play('Walk');
  travel(walker, 0.25);
  model.dispose();
  travel(walker, 0.5);
  expect(vec3.load(walker.instance.worldMatrix('hips'), 12)).toEqual([0, 1, 1.5]);
});

import { expect, test } from 'vitest';
import { seededRandom } from '../../../bench/harness.js';
import { ModelInstance } from '../../../src/animation/index.js';
import { FIELDS, GROUP, SOURCE } from '../../../src/animation/pose/blend.js';
import { expectClose } from '../../support/close.js';
import { animate, bodyModel, COUNT, interrupt, matricesOf, meterModel, posed, weightsOf } from './support.js';

const [meter, body] = [meterModel(), bodyModel()];

test('tracks give the bits of the same layers: base first, then masked ones, then additive ones', () => {
  const { instance, animator } = animate(body);
  animator.play('Wave', { track: 'extra', additive: true, weight: 1.5, speed: 0.5 });
  animator.play('Throw', { track: 'arms', mask: ['spine'], weight: 0.75, loop: false });
  animator.play('Walk', { time: 0.5, speed: 2 });
  animator.update(0.875);
  const layers = [
    { clip: 'Walk', time: 0.25 },
    { clip: 'Throw', time: 0.75, mask: ['spine'], weight: 0.75 },
    { clip: 'Wave', time: 0.4375, additive: true, weight: 1.5 },
  ];
  expect(matricesOf(instance)).toEqual(posed(body, layers));
});

test('a fade is straight, both clips run through it, and one that interrupts it begins from the weights as they stand', () => {
  const { instance, animator } = animate(meter);
  animator.play('C0');
  animator.play('C1', { fade: 1 });
  animator.update(0.25);
  expectClose(
    matricesOf(instance),
    posed(meter, [
      { clip: 'C0', time: 0.25, weight: 0.75 },
      { clip: 'C1', time: 0.25, weight: 0.25 },
    ]),
  );
  animator.play('C2', { fade: 0.5 });
  animator.update(0.1);
  expectClose(weightsOf(instance, 3), [0.6, 0.2, 0.2]);
  animator.stop('base', { fade: 1 });
  animator.update(0.5);
  expectClose(weightsOf(instance, 3), [0.3, 0.1, 0.1]);
  expect(animator.playing()).toBe(null);
  animator.update(0.5);
  expect(matricesOf(instance)).toEqual(posed(meter, []));
});

test('what is beneath a track does not show through its fade, and is left alone outside its mask', () => {
  const { instance, animator } = animate(body);
  animator.play('Walk', { speed: 0 });
  animator.play('Idle', { track: 'arms', mask: ['arm'], speed: 0 });
  animator.play('Wave', { track: 'arms', mask: ['arm'], speed: 0, fade: 1 });
  animator.update(0.5);
  const arms = { layers: [{ clip: 'Idle' }, { clip: 'Wave' }], mask: ['arm'] };
  expectClose(matricesOf(instance), posed(body, [{ clip: 'Walk' }, arms]));
});

test.each([false, true])('no call that fades makes the pose jump, with root motion %s', (rootMotion) => {
  const random = seededRandom(3);
  const { instance, animator } = animate(body, { rootMotion: rootMotion && 'hips' });
  let dropped = 0;
  for (let round = 0; round < 300; round++) {
    const before = matricesOf(instance);
    interrupt(animator, random);
    animator.update(1e-9);
    expectClose(matricesOf(instance), before, 1e-6);
    if (animator.save().tracks.some(({ fade }) => fade?.remnant)) dropped++;
    animator.update(random() * 0.06);
  }
  expect(dropped).toBeGreaterThan(50);
});

test('nor does the end of a fade, after which only the last clips remain', () => {
  const { instance, animator } = animate(body);
  animator.play('Idle');
  for (const clip of ['Wave', 'Turn', 'Idle', 'Wave', 'Turn', 'Throw']) {
    animator.play(clip, { track: 'arms', mask: ['spine'], fade: 0.5 });
    animator.update(0.125);
  }
  animator.update(0.375 - 1e-9);
  const before = matricesOf(instance);
  animator.update(1e-9);
  expectClose(matricesOf(instance), before, 1e-7);
  expectClose(
    matricesOf(instance),
    posed(body, [
      { clip: 'Idle', time: 1.125 },
      { clip: 'Throw', time: 0.5, mask: ['spine'] },
    ]),
  );
});

test.each([false, true])('a track covers all of the fades beneath it, with root motion %s', (rootMotion) => {
  const options = { rootMotion: rootMotion && 'hips' };
  const { instance, animator } = animate(body, options);
  for (const clip of ['Wave', 'Walk', 'Turn', 'Idle', 'Throw']) {
    for (const track of ['base', 'middle']) animator.play(clip, { track, fade: 1 });
    animator.update(0.25);
  }
  expect(animator.save().tracks.map(({ fade }) => fade.remnant !== null)).toEqual([true, true]);
  animator.play('Idle', { track: 'top', fade: 0.125 });
  animator.update(0.125);
  const alone = new ModelInstance(body);
  alone.pose({ clip: 'Idle', time: 0.125 });
  for (const joint of ['hips', 'spine', 'arm']) {
    expectClose(instance.localTransform(joint).rotation, alone.localTransform(joint).rotation);
  }
});

test('what was interrupted beneath a track has the weights of all its fades when that track stops', () => {
  const { instance, animator } = animate(meter);
  animator.play('C0');
  animator.play('Still', { track: 'top' });
  for (const clip of ['C1', 'C2', 'C3', 'C4']) {
    animator.play(clip, { fade: 1 });
    animator.update(0.25);
  }
  animator.stop('top');
  animator.update(0);
  expectClose(weightsOf(instance, 5), [0.75 ** 4, 0.25 * 0.75 ** 3, 0.25 * 0.75 ** 2, 0.25 * 0.75, 0.25]);
});

test('after any number of interruptions the weights are those of all the fades, from a few layers', () => {
  const { instance, animator } = animate(meter);
  const state = ModelInstance.stateOf(instance);
  const layerCounts = [];
  const { setBlend } = state;
  state.setBlend = (blend) => {
    let count = 0;
    for (let at = 0; at < blend.length; at += FIELDS) if (blend.numbers[at + SOURCE] !== GROUP) count++;
    layerCounts.push(count);
    setBlend.call(state, blend);
  };
  let expected = Array(COUNT).fill(0);
  for (let round = 0; round < 300; round++) {
    animator.play(round % COUNT, { fade: 100 });
    animator.update(1);
    expected = expected.map((weight, clip) => weight * 0.99 + (clip === round % COUNT ? 0.01 : 0));
  }
  expectClose(weightsOf(instance), expected);
  expect(Math.max(...layerCounts)).toBe(4);
});

test('playing what already plays goes on with it, and takes the options that are given', () => {
  const { instance, animator } = animate(meter);
  const walk = animator.play('C0', { fade: 1 });
  const gait = animator.play({ C1: 0, C2: 1 }, { track: 'gait', mask: ['weight1'] });
  animator.update(0.25);
  expect(animator.play(0, { fade: 1, time: 0, speed: 2 })).toBe(walk);
  expect(animator.play({ C2: 1, C1: 0 }, { track: 'gait' })).toBe(gait);
  expect(animator.play({ C1: 0, C2: 1 }, { track: 'gait', mask: ['weight1'] })).toBe(gait);
  animator.update(0.25);
  expect([walk.time, weightsOf(instance)[0], animator.playing()]).toEqual([0.75, 0.5, walk]);

  const last = animator.play('C0', { loop: false });
  expect([last === walk, last.time, last.speed]).toEqual([false, 0.75, 2]);
  expect(animator.play({ C1: 0, C2: 2 }, { track: 'gait' }).time).toBe(0);
});

test('a clip that has ended holds its last frame, and begins again if it is played', () => {
  const { instance, animator } = animate(body);
  const first = animator.play('Turn', { loop: false });
  animator.update(1);
  expect(first.ended).toBe(false);
  animator.update(9);
  expect([first.ended, first.time, animator.playing()]).toEqual([true, 1.5, first]);
  expect(matricesOf(instance)).toEqual(posed(body, { clip: 'Turn', time: 1.5 }));
  expect(animator.play('Turn', { loop: false }).time).toBe(0);
});

test('stopping in every frame does not hold the fade back, and a shorter stop cuts it', () => {
  const { instance, animator } = animate(meter);
  animator.play('C0');
  for (const expected of [0.75, 0.5]) {
    animator.stop('base', { fade: 1 });
    animator.update(0.25);
    expect(weightsOf(instance)[0]).toBe(expected);
  }
  animator.stop();
  animator.stop('never played');
  animator.update(0);
  expect(weightsOf(instance)[0]).toBe(0);
});

test('bad input throws, names the cause and changes nothing', () => {
  const { instance, animator } = animate(meter, { events: { C0: [{ time: 0, name: 'step' }] } });
  const playback = animator.play('C0', { fade: 1 });
  animator.update(0.25);
  const before = [animator.save(), matricesOf(instance)];
  const faults = [
    [() => animator.play('Fly', { track: 'new' }), 'no clip "Fly"'],
    [() => animator.play({}), 'nor a blend space'],
    [() => animator.play(['C0', 'C1']), 'nor a blend space'],
    [() => animator.play({ C0: 1, C1: 1 }), 'two clips have the place 1'],
    [() => animator.play({ C0: [0, 0], C1: 1 }), "a clip's place is 1, but must be an array of 2"],
    [() => animator.play({ C0: 0, C1: 1 }, { phases: { C2: 0.5 } }), '"C2" has a phase, but is not played'],
    [() => animator.play('C1', 0.2), 'options is 0.2'],
    [() => animator.play('C1', { fade: -1 }), 'fade is -1'],
    [() => animator.play('C1', { track: 1 }), 'track is 1'],
    [() => animator.play('C1', { time: NaN }), 'time is NaN'],
    [() => animator.play('C0', { speed: 2, weight: -1 }), 'weight is -1'],
    [() => animator.play('C1', { mask: ['tail'] }), 'no joint or node "tail"'],
    [() => animator.stop('base', { fade: NaN }), 'fade is NaN'],
    [() => animator.update(NaN), 'seconds is NaN'],
    [() => animator.update(), 'seconds is undefined'],
    [() => animator.update(1e9), 'more loops than can be counted'],
    [() => animator.update(1, {}), 'out must be'],
    ...['time', 'speed', 'weight', 'position'].map((name) => [
      () => (playback[name] = Infinity),
      `${name} is Infinity`,
    ]),
    [() => animate(meter, { rootMotion: 'hips' }), 'no joint or node "hips"'],
    [() => animate(meter, { events: { Fly: [] } }), 'no clip "Fly"'],
    [() => animate(meter, { events: { C0: [{ time: 2, name: 'late' }] } }), '"late" is at 2 seconds'],
    [() => animate(meter, { events: { C0: [{ time: 0 }] } }), 'must be a string'],
  ];
  for (const [call, message] of faults) expect(call).toThrow(message);
  expect([animator.save(), matricesOf(instance)]).toEqual(before);
});

import { mat4 } from 'trihedron';
import { createModel } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { seededRandom } from '../../../bench/harness.js';
import { animate, channels, meterModel } from './support.js';

const meter = meterModel();
const marks = (...times) => times.map((time) => ({ time, name: `at ${time}` }));
const namesAfter = (animator, ...steps) =>
  steps.map((seconds) => animator.update(seconds).events.map(({ name }) => name));

test('any steps, forward and backward, give the events that a walk of one sixteenth at a time arrives at', () => {
  const random = seededRandom(2);
  const { animator } = animate(meter, { events: { C4: marks(1.25, 2, 0, 0.0625) } });
  const playback = animator.play('C4', { time: 0.5 });
  const namesAt = { 0: ['at 2', 'at 0'], 1: ['at 0.0625'], 20: ['at 1.25'] };
  let at = 8;
  for (let round = 0; round < 500; round++) {
    const sixteenths = Math.round((random() - 0.5) * (round % 3 ? 6 : 200));
    const expected = [];
    for (let left = Math.abs(sixteenths); left > 0; left--) {
      at = (at + Math.sign(sixteenths) + 32) % 32;
      expected.push(...(sixteenths > 0 ? (namesAt[at] ?? []) : (namesAt[at] ?? []).toReversed()));
    }
    playback.speed = round % 2 ? 2 : -0.5;
    expect(namesAfter(animator, sixteenths / 16 / playback.speed)).toEqual([expected]);
    expect(playback.time).toBe(at / 16);
  }
});

test('steps that add up only roughly reach each event on time, and once', () => {
  const { animator } = animate(meter, { events: { C0: marks(0, 0.3, 0.8) } });
  animator.play('C0');
  const lap = [[], [], ['at 0.3'], [], [], [], [], ['at 0.8'], [], ['at 0']];
  animator.update(0.1);
  for (let frame = 1; frame < 500; frame++) expect(namesAfter(animator, 0.1)).toEqual([lap[frame % 10]]);
});

test('an event where play begins, or is put, comes with the first step', () => {
  const { animator } = animate(meter, { events: { C0: marks(0, 0.5, 1) } });
  const playback = animator.play('C0');
  expect(namesAfter(animator, 0, 0.25, 0)).toEqual([[], ['at 0'], []]);
  playback.time = 0.5;
  expect(namesAfter(animator, 0.25)).toEqual([['at 0.5']]);
  animator.stop();
  animator.play('C0', { speed: -1 });
  expect(namesAfter(animator, 0.25, 0.75)).toEqual([['at 1'], ['at 0.5', 'at 0', 'at 1']]);
});

test("a clip that does not loop gives 'end' once, last, at either end", () => {
  const { animator } = animate(meter, { events: { C0: marks(0, 1) } });
  const playback = animator.play('C0', { loop: false });
  expect(namesAfter(animator, 0.5, 7, 7)).toEqual([['at 0'], ['at 1', 'end'], []]);
  playback.speed = -1;
  expect(playback.ended).toBe(false);
  expect(namesAfter(animator, ...Array(11).fill(0.1)).slice(8)).toEqual([[], ['at 0', 'end'], []]);
  expect([playback.time, playback.ended]).toEqual([0, true]);
  animator.play('C0', { loop: false, speed: -1 });
  expect(namesAfter(animator, 3)).toEqual([['at 1', 'at 0', 'end']]);
});

test.each([
  [1, 0.1],
  [1, 0.25],
  [-1, 0.1],
  [-1, 0.25],
])(
  "a clip at the speed %i that stops looping between loops, after steps of %f, gives 'end' a loop later",
  (speed, seconds) => {
    const { animator } = animate(meter);
    animator.play('C0', { speed });
    for (let count = 0; count < 1 / seconds; count++) animator.update(seconds);
    const last = animator.play('C0', { loop: false });
    expect([animator.update(0.75).events, last.ended]).toEqual([[], false]);
    expect([animator.update(0.25).events.map(({ name }) => name), last.ended]).toEqual([['end'], true]);
  },
);

test('a clip of one frame that stops looping gives its end', () => {
  const { animator } = animate(meter);
  animator.play('Still');
  animator.update(1);
  animator.play('Still', { loop: false });
  expect(animator.update(1).events.map(({ name }) => name)).toEqual(['end']);
});

test('setting the time to what it is gives no event a second time', () => {
  const { animator } = animate(meter, { events: { C0: [{ time: 0, name: 'step' }] } });
  const playback = animator.play('C0');
  let count = 0;
  for (let frame = 0; frame < 15; frame++) {
    count += animator.update(0.1).events.length;
    const { time } = playback;
    playback.time = time;
  }
  expect(count).toBe(2);
});

test('a clip of one frame gives its events once', () => {
  const { animator } = animate(meter, { events: { Still: marks(0) } });
  animator.play('Still');
  expect(namesAfter(animator, 1, 1)).toEqual([['at 0'], []]);
  const playback = animator.play(0) && animator.play('Still', { loop: false });
  expect([namesAfter(animator, 1, 1), playback.ended]).toEqual([[['at 0', 'end'], []], true]);
});

test('the events of all tracks come in order, each with its weight at that moment, and none once it has faded out', () => {
  const { animator } = animate(meter, { events: { C0: marks(0.25), C4: marks(0.5, 1.5), C1: marks(0.75) } });
  animator.play('C0');
  animator.play('C4', { fade: 1 });
  animator.play('C1', { track: 'arms', speed: 2, weight: 0.5, loop: false });
  expect(animator.update(1.5).events).toEqual([
    { name: 'at 0.25', clip: 'C0', track: 'base', weight: 0.75 },
    { name: 'at 0.75', clip: 'C1', track: 'arms', weight: 0.5 },
    { name: 'at 0.5', clip: 'C4', track: 'base', weight: 0.5 },
    { name: 'end', clip: 'C1', track: 'arms', weight: 0.5 },
    { name: 'at 1.5', clip: 'C4', track: 'base', weight: 1 },
  ]);
});

test('in a blend space each clip that has weight gives its events, by its phase', () => {
  const { animator } = animate(meter, { events: { C0: marks(0.5), C4: marks(0.5, 1.5), C8: marks(1) } });
  animator.play({ C0: 0, C4: 1, C8: 2 }, { position: 0.25, phases: { C4: 0.5 }, loop: false });
  expect(animator.update(1.25).events.map(({ name, clip, weight }) => [name, clip, weight])).toEqual([
    ['at 1.5', 'C4', 0.25],
    ['at 0.5', 'C0', 0.75],
    ['at 0.5', 'C4', 0.25],
    ['end', 'C0', 1],
  ]);
});

test('a clip with no name goes by its index, and an event may stand at a duration that a float rounds down', () => {
  const model = createModel({ nodes: [{}], clips: [{ channels: [channels.move(0, [0, 0.7], [0, 0, 0, 1, 0, 0])] }] });
  const { animator } = animate(model, { events: { 0: marks(0.7) } });
  animator.play(0);
  expect(animator.update(0.7).events).toEqual([{ name: 'at 0.7', clip: 0, track: 'base', weight: 1 }]);
});

test('out is emptied and filled, and an event that was kept never changes', () => {
  const { animator } = animate(meter, { events: { C0: marks(0.5) } });
  const playback = animator.play('C0');
  const out = { events: [], motion: mat4.translation([1, 2, 3]) };
  expect(animator.update(1, out)).toBe(out);
  const [first] = out.events;
  playback.weight = 0.5;
  animator.update(1, out);
  expect([first.weight, out.events.map(({ weight }) => weight), out.motion]).toEqual([1, [0.5], mat4.identity()]);
});

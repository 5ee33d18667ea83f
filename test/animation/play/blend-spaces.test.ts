import { expect, test } from 'vitest';
import { seededRandom } from '../../../bench/harness.js';
import { expectClose } from '../../support/close.js';
import { animate, matricesOf, meterModel, phaseOf, posed, weightsOf } from './support.js';

const meter = meterModel();

function spaceOf(places, options) {
  const { instance, animator } = animate(meter);
  const playback = animator.play(Object.fromEntries(places.map((place, index) => [`C${index}`, place])), options);
  const weightsAt = (position) => {
    playback.position = position;
    animator.update(0);
    return weightsOf(instance, places.length);
  };
  return { instance, animator, playback, weightsAt };
}

const random = seededRandom(5);
const around = [...Array(8).keys()].map((index) => [Math.cos((index * Math.PI) / 4), Math.sin((index * Math.PI) / 4)]);
const PLANES = {
  'a grid': [-1, 0, 1].flatMap((x) => [-1, 0, 1].map((y) => [x, y])),
  'a ring': around,
  'a wheel': [[0, 0], ...around],
  'a slanted line': [0.1, -0.7, 0.3, 0.9].map((x) => [x, x * 0.3]),
  'a scatter': Array.from({ length: 7 }, () => [random() * 2 - 1, random() * 2 - 1]),
  'one place': [[0.5, 0.5]],
};

test('on a line, in any order, the two neighbours share the weight, and a place outside is clamped', () => {
  const { weightsAt } = spaceOf([4, 0, 1.4]);
  expectClose([0.35, 2.7].map(weightsAt), [
    [0, 0.75, 0.25],
    [0.5, 0, 0.5],
  ]);
  expect([-1, 5, 1e300, -1e300].map(weightsAt)).toEqual([
    [0, 1, 0],
    [1, 0, 0],
    [1, 0, 0],
    [0, 1, 0],
  ]);
});

test.each(Object.entries({ ...PLANES, 'a line': [4, 0, 1.4] }))(
  "in %s, a clip's own place gives that clip's bits",
  (_, places) => {
    const { instance, weightsAt } = spaceOf(places, { time: 0.5 });
    places.forEach((place, clip) => {
      weightsAt(place);
      expect(matricesOf(instance)).toEqual(posed(meter, { clip, time: meter.clips[clip].duration / 2 }));
    });
  },
);

test.each(Object.entries(PLANES))(
  'in %s the weights change smoothly, and their mean place is the nearest inside',
  (_, places) => {
    const { weightsAt } = spaceOf(places);
    let last = null;
    for (let angle = 0; angle < 12.5; angle += 0.01) {
      const position = [Math.cos(angle), Math.sin(angle)].map((x) => (x * angle) / 6);
      const weights = weightsAt(position);
      expect(Math.min(...weights)).toBeGreaterThanOrEqual(0);
      expectClose(
        weights.reduce((a, b) => a + b),
        1,
      );
      // A point of a convex hull is the nearest to the position if no corner lies further toward it.
      const [x, y] = [0, 1].map((axis) => weights.reduce((sum, weight, clip) => sum + weight * places[clip][axis], 0));
      const beyond = places.map((place) => (place[0] - x) * (position[0] - x) + (place[1] - y) * (position[1] - y));
      expect(Math.max(...beyond)).toBeLessThan(1e-12);
      if (last) expectClose(weights, last, 0.2);
      last = weights;
    }
  },
);

test('the clips share one phase, which runs by their mean duration, whatever the position does', () => {
  const { instance, animator, playback } = spaceOf([0, 9, 9.5, 9.75, 1], { phases: { C4: 0.5 } });
  let phase = 0;
  for (let frame = 1; frame < 40; frame++) {
    playback.position = frame / 40;
    animator.update(0.1);
    phase = (phase + 0.1 / (1 + frame / 40)) % 1;
    expectClose([playback.time, phaseOf(instance, 0), phaseOf(instance, 4)], [phase, phase, (phase + 0.5) % 1]);
  }
});

test('a clip of one frame does not hurry the others', () => {
  const { animator } = animate(meter);
  const playback = animator.play({ Still: 0, C4: 1 });
  animator.update(0.5);
  expect(playback.time).toBe(0);
  playback.position = 0.01;
  animator.update(0.5);
  expectClose(playback.time, 0.25);
});

test('a position is copied both ways', () => {
  const position = [0.25, 0.5];
  const { playback } = spaceOf(PLANES['a grid'], { position });
  position[0] = playback.position[1] = 9;
  expect(playback.position).toEqual([0.25, 0.5]);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { timeInClip } from '../../src/animation/clips/time.js';

test('a looping time is the exact remainder, after any number of loops either way', () => {
  const durations = fc.double({ min: 0.01, max: 100, noNaN: true });
  const loops = fc.oneof(fc.integer({ min: -9, max: 9 }), fc.integer(), fc.maxSafeInteger());
  const shares = fc.double({ min: 0.01, max: 0.99, noNaN: true });
  fc.assert(
    fc.property(fc.oneof(durations, durations.map(Math.fround)), loops, shares, (duration, loop, share) => {
      const time = (loop + share) * duration;
      const wrapped = (time % duration) + (time % duration < 0 ? duration : 0);
      fc.pre(wrapped > 0 && wrapped < duration * 0.995);
      expect(timeInClip(time, duration, true)).toBe(wrapped);
    }),
    { numRuns: 2000 },
  );
});

import { expect, test } from 'vitest';
import { habits, serve } from '../../bench/memory/serve.js';

test.each(habits)('a server that makes %s, to %s each, stops growing', (...habit) => {
  // A leak would add 700 MB after the first third. Collections come in steps of up to a few hundred.
  const [first, , last] = serve(habit, 1050).peaks;
  expect(last - first).toBeLessThan(250);
});

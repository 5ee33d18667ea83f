import { describe, expect, test } from 'vitest';
import { openPage } from './open.js';

const call = await openPage('sources');

describe.each(['wgsl', 'glsl'])('the %s source', (language) => {
  test.each([
    [4, [1, 1, 1]],
    [8, [1, 1, 1]],
    [4, [-1, 2, 1]],
    [4, [1e-15, 1e-15, -1e-15]],
    [8, [1e15, 1e15, 1e15]],
  ])('skins as the CPU does, with %i influences under a scale of %j', async (influences, scale) => {
    const differences = await call('compare', language, influences, scale);
    expect(differences).toHaveLength(3);
    expect(Math.max(...differences)).toBeLessThan(2e-6);
  });
});

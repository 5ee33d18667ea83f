import { createModel } from 'trihedron/animation';
import { test } from 'vitest';
import { SEEDS, variedParts } from './release-cases.js';
import { expectReleasedAnswers } from './released.js';

test.each(SEEDS)("every kind of channel and layer gives the release's answers, from seed %i", (seed) => {
  expectReleasedAnswers(new URL('release.jsonl', import.meta.url), SEEDS.indexOf(seed), createModel(variedParts(seed)));
});

import { loadModel } from 'trihedron/gltf';
import { test } from 'vitest';
import { referencePath } from '../../scripts/reference.js';
import { MODELS } from '../animation/release-cases.js';
import { expectReleasedAnswers } from '../animation/released.js';

test.each(MODELS)("blends of up to four clips of %s give the release's answers", async (name) => {
  const model = await loadModel(referencePath('models', name));
  expectReleasedAnswers(new URL('release.jsonl', import.meta.url), MODELS.indexOf(name), model);
});

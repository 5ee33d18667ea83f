// Writes what the release makes of the poses in test/animation/release-cases.js. Run it only when those change.
import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { importRelease } from '../bench/release.js';
import { digestAll, MODELS, POSE_COUNT, SEEDS, variedParts } from '../test/animation/release-cases.js';
import { root } from './entries.js';
import { referencePath } from './reference.js';

const animation = await importRelease('animation');
const { loadModel } = await importRelease('gltf');
const rounded = (_, value) => (typeof value === 'number' ? Number(value.toPrecision(9)) : value);

function record(file, models) {
  const lines = models
    .flatMap((model) => digestAll(animation, model, POSE_COUNT))
    .map((one) => JSON.stringify(one, rounded));
  writeFileSync(path.join(root, file), `${lines.join('\n')}\n`);
}

record(
  'test/animation/release.jsonl',
  SEEDS.map((seed) => animation.createModel(variedParts(seed))),
);
record(
  'test/reference/release.jsonl',
  await Promise.all(MODELS.map((name) => loadModel(referencePath('models', name)))),
);

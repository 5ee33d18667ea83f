import { readFileSync } from 'node:fs';
import * as animation from 'trihedron/animation';
import { expect } from 'vitest';
import { expectClose } from '../support/close.js';
import { digestAll, POSE_COUNT } from './release-cases.js';

/** Holds a model's poses to those of the release, which stand in `file` as its model number `index`. */
export function expectReleasedAnswers(file, index, model) {
  const lines = readFileSync(file, 'utf8')
    .split('\n')
    .slice(index * POSE_COUNT, (index + 1) * POSE_COUNT);
  const digests = digestAll(animation, model, POSE_COUNT);
  expect(lines).toHaveLength(digests.length);
  for (const [pose, { size, lengths, directions }] of lines.map((line) => JSON.parse(line)).entries()) {
    expectClose(digests[pose].lengths, lengths, 1e-6 * size, `pose ${pose}`);
    expectClose(digests[pose].directions, directions, 1e-6, `the directions of pose ${pose}`);
  }
}

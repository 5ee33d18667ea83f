import { mat4, quat } from 'trihedron';
import { expect, test } from 'vitest';
import { Blocks } from '../../src/wasm/blocks.js';
import { privateHeap } from '../../src/wasm/heap.js';
import { SURVEY_MAX, SURVEY_MIN, SURVEY_MIRRORS } from '../../src/wasm/layouts/crowd.js';
import { crowdKernels } from '../../src/wasm/modules/crowd.js';
import { expectClose } from '../support/close.js';

test.each(['on', 'twinsOn'])('surveyPalette finds the mirrors, and the box round the moved boxes (%s)', (kind) => {
  const blocks = new Blocks();
  const rotation = quat.fromAxisAngle([1, 1, 1], (2 * Math.PI) / 3);
  const matrices = [mat4.compose({ translation: [10, 0, 0], rotation }), mat4.compose({ rotation, scale: [1, -2, 1] })];
  // The turn takes x to y, y to z and z to x. The second box is morphed, and so grows by a half.
  const boxes = [1, 2, 3, 0.1, 0.2, 0.3, 0, 0, 1, 0, 1, 1, 1, 1];
  const [from, boxesAt] = [matrices.flat(), boxes].map((numbers) => blocks.store(new Float32Array(numbers)));
  const out = blocks.allocate(SURVEY_MIRRORS + 2);
  const { memory } = privateHeap();
  crowdKernels[kind](memory).surveyPalette(from, boxesAt, 2, 0.5, out);

  const corner = (at) => new Float32Array(memory.buffer, out + at, 3);
  expectClose(
    [corner(SURVEY_MIN), corner(SURVEY_MAX)],
    [
      [-1.5, -1.5, -5],
      [13.3, 1.5, 2.2],
    ],
    1e-6,
  );
  expect([...new Uint8Array(memory.buffer, out + SURVEY_MIRRORS, 2)]).toEqual([0, 1]);
  blocks.dispose();
});

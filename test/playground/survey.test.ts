import { mat4 } from 'trihedron';
import { createModel } from 'trihedron/animation';
import { expect, test } from 'vitest';
import { survey } from '../../playground/src/character/work/survey.js';

test.each([
  [2, 2, 2],
  [50, 1, 40],
  [0.1, 3, 0.1],
])('what is no humanoid, of %d by %d by %d, fills the stage but stays over its platform', (...corner) => {
  const model = createModel({
    nodes: [{ meshes: [0] }],
    meshes: [{ attributes: { positions: [0, 0, 0, corner[0], 0, 0, ...corner] } }],
  });
  const [x, y, z] = mat4.transformPoint(survey(model, {}).placement, corner);
  expect(Math.max(y, 2 * Math.hypot(x, z))).toBeCloseTo(1.75, 5);
});

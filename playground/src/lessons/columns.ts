import { type Mat4, mat4, radians, type Vec3, vec3, vec4 } from 'trihedron';
import { drawCharacter, newCharacter } from '../stage/character.js';
import { columnHandles } from '../stage/column-handles.js';
import { drawGrid } from '../stage/scenery.js';
import { unitAxis } from '../stage/sketch.js';
import { formatVector } from '../ui/format.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const axes: Part = {
  slug: 'axes',
  title: 'Four columns',
  text: [
    'The first three columns of a matrix say where the model’s X, Y and Z axes go. The fourth says where its origin goes. Every vertex follows: `(x, y, z)` lands at `x·X + y·Y + z·Z + Origin`.',
    'The identity leaves each axis as it is. A scale lengthens them, a turn swings them together, and a move changes only the last column.',
  ],
  task: 'Drag the tip of an arrow, and watch its column.',
  build(kit) {
    const character = newCharacter();
    const matrix = mat4.identity();
    const pane = kit.pane({
      description: 'The block character, with an arrow for each column of its matrix.',
      draw(sketch) {
        drawGrid(sketch);
        drawCharacter(sketch, character, { matrix });
        sketch.axes(matrix);
      },
    });
    const handles = columnHandles(
      () => matrix,
      (first, column) => vec3.store(column, matrix, first),
    );
    for (const [column, handle] of handles.entries()) pane.handle({ ...handle, normal: unitAxis(column < 2 ? 2 : 1) });
    const preset = (value: Mat4) => () => mat4.copy(value, matrix);
    kit.presets({
      Identity: preset(mat4.identity()),
      Scale: preset(mat4.scaling([2, 0.6, 1])),
      Turn: preset(mat4.rotationZ(radians(30))),
      Move: preset(mat4.translation([1.5, 0.5, 0])),
    });
    kit.matrix('The matrix', () => matrix);
  },
};

const points: Part = {
  slug: 'points',
  title: 'Points and directions',
  text: [
    'A fourth number, `w`, says how much of the last column to add. A point has `w = 1`, so it moves with the model. A direction has `w = 0`, so it turns and stretches, but a move means nothing to it.',
    'Here the same three numbers go through the same matrix, once as each.',
  ],
  task: 'Drag the origin. The point follows and the direction does not.',
  mistakes: [
    'The last row is not unused. It computes the new `w`, and is how a lens makes perspective. Only where it is known to be `0 0 0 1` can it be left out, which saves a quarter of the memory.',
  ],
  build(kit) {
    const character = newCharacter();
    const position: Vec3 = [1.2, 0, -0.6];
    const numbers: Vec3 = [0, 1, 1];
    const turn = kit.slider({ label: 'Turn', min: -180, max: 180, step: 1, value: -30, unit: '°' });
    const matrix = (): Mat4 => mat4.chain(mat4.rotationY(radians(turn.value)), mat4.translation(position));
    const pane = kit.pane({
      description: 'The block character, a point that moves with it, and a direction that only turns with it.',
      viewpoint: { radius: 2.6, target: [0.4, 0.8, 0] },
      draw(sketch) {
        const point = mat4.transformPoint(matrix(), numbers);
        drawGrid(sketch);
        drawCharacter(sketch, character, { matrix: matrix() });
        sketch.line(position, point, { dashed: true, onTop: true });
        sketch.dot(point, 'ink', 'point, w = 1', { width: 12 });
        sketch.arrow([0, 0, 0], mat4.transformDirection(matrix(), numbers), 'result', 'direction, w = 0');
      },
    });
    pane.dragPoint('The origin', position, { normal: [0, 1, 0] });
    kit.matrix('`M`', matrix);
    kit.facts(() =>
      [vec4.fromPoint(numbers), vec4.fromDirection(numbers)].map((input) => [
        `\`M · ${formatVector(input)}\``,
        formatVector(mat4.transform(matrix(), input)),
      ]),
    );
  },
};

export const columns: Lesson = { slug: 'columns', title: 'The columns are the axes', parts: [axes, points] };

import { type ConventionName, conventions, type Mat4, mat4, radians, type Vec3 } from 'trihedron';
import { drawCharacter, newCharacter } from '../stage/character.js';
import { drawGrid, drawPlumbLine } from '../stage/scenery.js';
import { unitAxis } from '../stage/sketch.js';
import { element } from '../ui/dom.js';
import { engineNames } from '../ui/engine-names.js';
import { formatNumber, formatVector } from '../ui/format.js';
import { columnInks, columnNames, matrixGrid } from '../ui/matrix-grid.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const users = {
  'columns columns': 'OpenGL, glTF, three.js, Unity',
  'columns rows': 'NumPy, most textbooks',
  'rows rows': 'Direct3D, Unreal, Babylon.js',
  'rows columns': 'HLSL’s default packing, with mul(v, M)',
};

/** Sixteen numbers in a row, each under its index and the name of the column that it came from. */
function memoryStrip(matrix: Mat4, layout: 'column-major' | 'row-major'): HTMLElement {
  const sources = conventions.writeMatrix(mat4.load(matrix.map((_, cell) => cell >> 2)), layout);
  const cells = conventions.writeMatrix(matrix, layout).map((value, index) => {
    const caption = element('small', {}, `${index} ${columnNames[sources[index]][0]}`);
    return element('li', { 'data-ink': columnInks[sources[index]] }, caption, formatNumber(value));
  });
  return element('ol', { class: 'memory', 'aria-label': 'In memory' }, ...cells);
}

const memory: Part = {
  slug: 'memory',
  title: 'Rows and columns',
  text: [
    'There are two separate choices. A vector may be a column, as in `M · v`, or a row, as in `v · M`, which transposes the matrix on paper. And the matrix may be stored column by column or row by row.',
    'Change both, and nothing changes in memory. That is why OpenGL and Direct3D, which disagree on both, keep the translation in the same cells.',
  ],
  task: 'Drag the character, and find its position in memory.',
  build(kit) {
    const character = newCharacter();
    const position: Vec3 = [1.25, 0, 0.75];
    const matrix = (): Mat4 => mat4.chain(mat4.rotationY(radians(30)), mat4.translation(position));
    const choose = (label: string, columns: string, rows: string) =>
      kit.segments({ label, options: { columns, rows }, value: 'columns' });
    const vectors = choose('Vectors are', 'Columns: M · v', 'Rows: v · M');
    const storage = choose('Stored', 'By column', 'By row');
    const layout = () => (vectors.value === storage.value ? 'column-major' : 'row-major');
    const pane = kit.pane({
      description: 'The block character under one matrix, which no choice of notation changes.',
      viewpoint: { target: [0.5, 0.8, 0.3] },
      draw(sketch) {
        drawGrid(sketch);
        drawCharacter(sketch, character, { matrix: matrix() });
        sketch.axes(matrix());
        sketch.arrow([0, 0, 0], position, 'ink', '', { width: 1.5 });
      },
    });
    pane.dragPoint('The character', position, { normal: [0, 1, 0] });
    kit.readout(() => {
      const rowVectors = vectors.value === 'rows';
      const grid = matrixGrid('On paper', { headings: null, rowVectors });
      grid.show(rowVectors ? mat4.transpose(matrix()) : matrix());
      const caption = `On paper: X, Y, Z and the origin are its ${vectors.value}`;
      return [element('p', { class: 'label' }, caption), grid.element];
    });
    kit.readout(() => [element('p', { class: 'label' }, 'In memory'), memoryStrip(matrix(), layout())]);
    kit.facts(() => [
      ['The translation is in cells', layout() === 'column-major' ? '12, 13, 14' : '3, 7, 11', true],
      ['As in', users[`${vectors.value} ${storage.value}`]],
    ]);
  },
};

const handedness: Part = {
  slug: 'handedness',
  title: 'Handedness',
  text: [
    'The same character and the same point, measured by two engines. They differ in which axis is up, which way a model faces, and how long a unit is.',
    'Lay your thumb along X and your first finger along Y. The hand whose middle finger then bends toward Z names the system. No turn and no transpose makes one hand the other: it takes a mirror, which also reverses every triangle’s winding.',
  ],
  task: 'Drag the point, and compare its numbers.',
  build(kit) {
    const character = newCharacter();
    const point: Vec3 = [1, 1.8, 0.2];
    const choose = (label: string, value: ConventionName) => kit.menu({ label, options: engineNames, value });
    const sides = [choose('From', 'blender'), choose('To', 'unity')];
    const measured = (engine: ConventionName): string => formatVector(conventions.between('gltf', engine).point(point));
    const handOf = (engine: ConventionName): string => (conventions.between('gltf', engine).mirrors ? 'left' : 'right');

    for (const [index, engine] of sides.entries()) {
      const pane = kit.pane({
        title: index ? 'To' : 'From',
        description: 'The block character and a point, with an engine’s axes.',
        viewpoint: index === 0 ? { yaw: 32, pitch: 18, radius: 1.5, target: [0.1, 1, 0] } : undefined,
        draw(sketch) {
          const toScene = conventions.between(engine.value, 'gltf');
          drawGrid(sketch);
          drawCharacter(sketch, character);
          for (const axis of [0, 1, 2]) {
            sketch.arrow([0, 0, 0], toScene.direction(unitAxis(axis)), columnInks[axis], columnNames[axis]);
          }
          drawPlumbLine(sketch, point);
          sketch.dot(point, 'result', measured(engine.value));
          sketch.label([0, 2.35, 0], `${engineNames[engine.value]}: ${handOf(engine.value)}-handed`);
        },
      });
      pane.dragPoint(`The point, ${index ? 'after' : 'before'}`, point, { reach: 2.5 });
    }
    const converter = () => conventions.between(sides[0].value, sides[1].value);
    kit.facts(() => [
      ...sides.map(({ value }) => [engineNames[value], measured(value)] as const),
      ['The conversion mirrors', converter().mirrors ? 'yes: turn the winding' : 'no', true],
    ]);
    kit.matrix('The change of basis `B`. A matrix becomes `B · M · B⁻¹`.', () => converter().basis);
  },
};

export const engines: Lesson = { slug: 'engines', title: 'Across engines', parts: [memory, handedness] };

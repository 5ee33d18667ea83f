import { type Mat4, mat3, mat4, quat, radians, type Vec3, vec3 } from 'trihedron';
import { transformPoints } from 'trihedron/batch';
import { volume } from 'trihedron/mesh';
import { drawCharacter, newCharacter } from '../stage/character.js';
import { drawEdges, drawGhost, drawGrid } from '../stage/scenery.js';
import { box, boxCorners } from '../stage/shapes.js';
import { formatAngle, formatNumber, formatVector } from '../ui/format.js';
import type { Kit } from './scaffold/kit.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const asVolume: Part = {
  slug: 'volume',
  title: 'Volume',
  text: [
    'A matrix carries the unit cube to the box between its three columns. The determinant is that box’s volume, and every other volume grows by the same factor.',
    'Leaning the box changes nothing. When the columns fall in one plane the determinant is zero, and past that it is negative: the model has come through as its mirror image.',
  ],
  task: 'Drag Y sideways, and then down through the ground.',
  mistakes: [
    'A mesh’s volume is a sum of determinants, one for each triangle’s tetrahedron with the origin. They must keep their signs, so that what lies outside cancels, and the mesh must be closed.',
  ],
  build(kit) {
    const character = newCharacter();
    const cube = box([0, 0, 0], [1, 1, 1]);
    const inCube = mat4.compose({ translation: [0.5, 0, 0.5], scale: [0.5, 0.5, 0.5] });
    const y: Vec3 = [0.3, 1.4, 0];
    const matrix = (): Mat4 => mat4.load([1.5, 0, 0, 0, ...y, 0, 0, 0, 1, 0, 0, 0, 0, 1]);
    const pane = kit.pane({
      description: 'The box between a matrix’s three columns, with the block character inside it.',
      viewpoint: { yaw: 24, radius: 1.9, target: [0.7, 0.3, 0.5] },
      draw(sketch) {
        const corners = boxCorners([0, 0, 0], [1, 1, 1]).map((corner) => mat4.transformPoint(matrix(), corner));
        drawGrid(sketch);
        drawCharacter(sketch, character, { matrix: mat4.chain(inCube, matrix()), footprint: false });
        sketch.solid(cube, { matrix: matrix(), color: 'result', opacity: 0.07, shading: 'plain' });
        drawEdges(sketch, corners, { color: 'result' });
        sketch.axes(matrix());
      },
    });
    pane.dragPoint('The tip of Y', y, { normal: [0, 0, 1], keepsToAxes: true, reach: 2 });
    kit.matrix('The matrix', () => mat3.fromMat4(matrix()), { size: 3 });
    kit.facts(() => [
      ['Determinant', formatNumber(mat4.determinant(matrix()), 4), true],
      [
        'The box, measured as a mesh',
        formatNumber(volume({ positions: transformPoints(matrix(), cube.positions) }), 4),
      ],
      ['The model is', ['mirrored', 'flat', 'the right way round'][Math.sign(mat4.determinant(matrix())) + 1]],
    ]);
  },
};

const asMirror: Part = {
  slug: 'mirror',
  title: 'Mirror',
  text: [
    'One negative scale is a mirror: the F reads backward, triangles wind the other way, and the determinant is negative.',
    'Two negative scales are no mirror at all. They are half a turn, and the determinant is positive again.',
  ],
  task: 'Drag the corner through all four quarters.',
  mistakes: [
    'A matrix cannot be split back into the scales that made it once one is negative, because different parts give the same cells. `decompose` puts any mirror on x. If the parts matter, keep them.',
  ],
  build(kit) {
    const character = newCharacter();
    const corner: Vec3 = [-1, 1, 0];
    const scale = (): Vec3 => [corner[0], corner[1], 1];
    const pane = kit.pane({
      description: 'The block character under a scale that may be negative.',
      viewpoint: { yaw: 14, pitch: 14, radius: 2.6, target: [0, 0, 0] },
      draw(sketch) {
        drawGrid(sketch);
        drawCharacter(sketch, character, { matrix: mat4.scaling(scale()) });
        sketch.path([[corner[0], 0, 0], corner, [0, corner[1], 0]], { dashed: true });
        sketch.axes(mat4.scaling(scale()));
      },
    });
    pane.dragPoint('The corner of the scale', corner, { normal: [0, 0, 1], reach: 2 });
    kit.facts(() => {
      const matrix = mat4.scaling(scale());
      const parts = mat4.decompose(matrix);
      return [
        ['The scale given', formatVector(scale())],
        ['Determinant', formatNumber(mat4.determinant(matrix))],
        ['Mirrors', mat4.mirrors(matrix) ? 'yes' : 'no', true],
        ['The scale from `decompose`', formatVector(parts.scale)],
        ['The turn from `decompose`', formatAngle(quat.toAxisAngle(parts.rotation).angle)],
      ];
    });
  },
};

/** The character under `matrix`, and again after `undo` has tried to bring it home. */
function showUndoing(kit: Kit, matrix: () => Mat4, undo: () => Mat4, undone: string) {
  const character = newCharacter();
  const pane = (title: string, shown: () => Mat4, first: boolean) =>
    kit.pane({
      title,
      description: `${title}: the block character, and a faint copy of where it began.`,
      viewpoint: first ? { yaw: 12, radius: 2.3, target: [0, 0.9, 0] } : undefined,
      draw(sketch) {
        drawGrid(sketch);
        drawCharacter(sketch, character, { matrix: shown() });
        if (!mat4.equals(shown(), mat4.identity(), 1e-9)) drawGhost(sketch, character);
        sketch.axes(shown(), { width: 2 });
      },
    });
  const back = (): Mat4 => mat4.chain(matrix(), undo());
  const first = pane('After M', matrix, true);
  pane(undone, back, false);
  kit.facts(() => [['Back where it began', mat4.equals(back(), mat4.identity(), 1e-9) ? 'yes' : 'no', true]]);
  return first;
}

const transpose: Part = {
  slug: 'transpose',
  title: 'Transpose',
  text: [
    'The transpose swaps rows for columns. Each cell of `Mᵀ · M` is then the dot product of two of M’s columns.',
    'A turn’s columns have length 1 and meet at right angles, so that product is the identity: a turn’s transpose is its inverse. Stretch one column, and it no longer is.',
  ],
  task: 'Drag the turn, and then the stretch.',
  build(kit) {
    const turn = kit.slider({ label: 'Turn', min: -90, max: 90, step: 1, value: -35, unit: '°' });
    const stretch = kit.slider({ label: 'Stretch along X', min: 0.4, max: 1.6, step: 0.05, value: 1 });
    const matrix = (): Mat4 => mat4.chain(mat4.scaling([stretch.value, 1, 1]), mat4.rotationZ(radians(turn.value)));
    showUndoing(kit, matrix, () => mat4.transpose(matrix()), 'Then its transpose');
    kit.matrix('`M`', () => mat3.fromMat4(matrix()), { size: 3 });
    kit.matrix('`Mᵀ`', () => mat3.transpose(mat3.fromMat4(matrix())), { size: 3 });
  },
};

const inverse: Part = {
  slug: 'inverse',
  title: 'Inverse',
  text: [
    'The inverse undoes a matrix: every step reversed, in the reverse order.',
    'A rigid matrix, a turn `R` and a move `t`, has a shortcut: transpose the turn, and move by `−Rᵀ · t`. With any scale the shortcut is wrong.',
  ],
  task: 'Drag the character, and try each way of undoing it.',
  mistakes: [
    'Negating cells 12 to 14 undoes the move only where there is no turn and no scale. Otherwise the way back must be turned and scaled too.',
    'Having no row of zeros does not give a matrix an inverse. No row may be a mix of the others, which is to say that the determinant is not zero.',
  ],
  build(kit) {
    const position: Vec3 = [1.2, 0, 0.2];
    const options = { invert: 'Inverse', rigid: 'Rigid shortcut', negate: 'Negated move' };
    const method = kit.segments({ label: 'Undo it by', options, value: 'invert' });
    const size = kit.slider({ label: 'Scale', min: 0.6, max: 1.3, step: 0.05, value: 1 });
    const matrix = (): Mat4 =>
      mat4.compose({
        translation: position,
        rotation: quat.fromAxisAngle([0, 1, 0], radians(50)),
        scale: [size.value, size.value, size.value],
      });
    const undo = (): Mat4 => {
      if (method.value === 'invert') return mat4.invert(matrix());
      if (method.value === 'rigid') return mat4.invertRigid(matrix());
      // The turn and the scale are undone rightly here, so that the move alone is at fault.
      return vec3.store(vec3.negate(position), mat4.invert(matrix()), 12);
    };
    showUndoing(kit, matrix, undo, 'Then undone').dragPoint('The character', position, {
      normal: [0, 1, 0],
      reach: 1.3,
    });
    kit.matrix('The matrix that undoes it', undo);
  },
};

export const determinant: Lesson = {
  slug: 'determinant',
  title: 'Determinant and inverse',
  parts: [asVolume, asMirror, transpose, inverse],
};

import { mat4, vec3 } from 'trihedron';
import { blockCharacter, type Model, ModelInstance } from 'trihedron/animation';
import { drawFigure, type FigureStyle } from './scenery.js';
import { pointsOf, polygons, rectangle } from './shapes.js';
import type { Geometry, Sketch } from './sketch.js';

let model: Model | undefined;

/** A new instance of the block character, at rest. */
export function newCharacter(): ModelInstance {
  model ??= blockCharacter();
  return new ModelInstance(model);
}

/** Rectangles that lie just in front of the plane at `z`, in a joint's space. */
function decal(z: number, ...rectangles: Parameters<typeof rectangle>[]): Geometry {
  return polygons(...rectangles.map((sides) => rectangle(...sides).map((p) => vec3.add(p, [0, 0, z + 0.004]))));
}

const marks = {
  Head: decal(0.25, [-0.14, 0.24, -0.07, 0.33], [0.07, 0.24, 0.14, 0.33]),
  Body: decal(0.125, [-0.11, 0.3, -0.05, 0.66], [-0.05, 0.6, 0.13, 0.66], [-0.05, 0.46, 0.08, 0.52]),
};

/**
 * The block character, a little pale so that arrows stand out. It is given eyes, to show its front, and an F
 * on its chest, to show when it is mirrored.
 */
export function drawCharacter(sketch: Sketch, character: ModelInstance, style: FigureStyle = {}): void {
  drawFigure(sketch, character, { paleness: 0.25, ...style });
  for (const [joint, mark] of Object.entries(marks)) {
    const matrix = mat4.chain(character.worldMatrix(joint), style.matrix ?? mat4.identity());
    sketch.solid(mark, { matrix, color: [0.04, 0.045, 0.06], shading: style.shading });
    sketch.keptClear.push(pointsOf(mark.positions).map((point) => mat4.transformPoint(matrix, point)));
  }
}

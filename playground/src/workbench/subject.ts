// What stands on the grid: the block character, or a glTF file.
import { type Box, box3, mat4, vec3 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { drawCharacter, newCharacter } from '../stage/character.js';
import { drawFigure, type FigureStyle } from '../stage/scenery.js';
import type { Sketch } from '../stage/sketch.js';
import { openedBut } from '../ui/errors.js';
import { nameOf, pathFrom } from '../ui/file-drop.js';
import { formatSignificant } from '../ui/format.js';

export interface Subject {
  readonly figure: ModelInstance;
  readonly bounds: Box;
  readonly caption: string;
  /** What the file lacked. */
  readonly warnings?: readonly string[];
  draw(sketch: Sketch, style: FigureStyle): void;
}

export function characterSubject(): Subject {
  const figure = newCharacter();
  return {
    figure,
    bounds: figure.bounds(),
    caption: 'The block character. Drop a glTF file on the page to see your own; it never leaves this browser.',
    draw: (sketch, style) => drawCharacter(sketch, figure, style),
  };
}

/** Loads `main`, whose buffers and images are among `files`, and stands it on the grid, 2 across. */
export async function fileSubject(main: File, files: readonly File[]): Promise<Subject> {
  const name = nameOf(main);
  const { loadModel } = await import('trihedron/gltf');
  const warnings: string[] = [];
  const model = await loadModel(main, {
    files: files.map((file) => [pathFrom(main, file), file] as const),
    onWarning: (warning) => warnings.push(openedBut(name, warning)),
  });
  const figure = new ModelInstance(model);
  const triangles = figure.meshes.reduce((sum, mesh) => sum + mesh.indices.length / 3, 0);
  if (triangles === 0) throw new RangeError('It has no triangles to draw.');

  const { min, max } = figure.bounds();
  const scale = 2 / (Math.max(...vec3.subtract(max, min)) || 2);
  const [x, , z] = vec3.lerp(min, max, 0.5);
  const placed = mat4.chain(mat4.translation([-x, -min[1], -z]), mat4.scaling([scale, scale, scale]));
  figure.transform = placed;

  // An image that is missing or cannot be decoded leaves its meshes in their plain colours.
  const decode = (blob: Blob) => createImageBitmap(blob, { premultiplyAlpha: 'none' }).catch(() => undefined);
  const shown = new Set(model.materials.map((material) => material.baseColorTexture?.image));
  const images = await Promise.all(
    model.images.map(({ bytes }, index) => (bytes && shown.has(index) ? decode(new Blob([bytes])) : undefined)),
  );
  const count = triangles === 1 ? '1 triangle' : `${triangles.toLocaleString('en')} triangles`;
  return {
    figure,
    warnings,
    bounds: box3.transform(placed, { min, max }),
    caption: `${name}: ${count}, scaled by ${formatSignificant(scale)} to fit. The link does not hold it.`,
    draw: (sketch, style) => drawFigure(sketch, figure, { images, ...style }),
  };
}

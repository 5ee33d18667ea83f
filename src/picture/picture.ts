import type { ModelInstance } from '../animation/index.js';
import { nearOrigin } from '../animation/instance/near-origin.js';
import { axisEnds, compass, sceneAxes } from './axes.js';
import { frameCamera } from './camera.js';
import { develop } from './develop.js';
import { Ground } from './ground.js';
import { Light } from './light.js';
import { encodePng } from './png.js';
import type { Size } from './shape.js';
import type { Skeleton } from './skeleton.js';
import { createStudio } from './studio.js';
import { Subject } from './subject.js';
import { Images } from './texture.js';

const SIZE: Size = { width: 1024, height: 768 };

export interface Picture {
  readonly png: Uint8Array;
  /** The side of a square of the grid, in the model's unit. */
  readonly gridCell: number;
  /** Why each base colour image that was not drawn was not, by its index. */
  readonly imageFaults: ReadonlyMap<number, string>;
}

/** Draws the visible meshes of a pose, lit and framed, over a grid and with the world's axes. */
export function drawPicture(posed: ModelInstance, skeleton?: Skeleton): Picture {
  const { instance, offset } = nearOrigin(posed);
  const subject = new Subject(instance, skeleton);
  const studio = createStudio(subject.bounds(), offset);
  const pointSets = subject.pointSets(studio.fromModel);
  const axes = axisEnds(studio);
  const camera = frameCamera([...pointSets, ...axes, Float64Array.of(0, studio.floor, 0)], SIZE);
  const images = new Images(instance.model.images);
  const light = new Light();

  const shapes = [...subject.shapes(pointSets, camera, light, images), ...sceneAxes(axes, camera), ...compass(camera)];
  return {
    png: encodePng(SIZE.width, SIZE.height, develop(shapes, new Ground(studio, camera, light), SIZE)),
    gridCell: studio.worldCell,
    imageFaults: images.faults,
  };
}

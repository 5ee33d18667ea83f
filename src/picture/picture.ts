import type { ModelInstance, ModelMesh } from '../animation/index.js';
import { nearOrigin } from '../animation/instance/near-origin.js';
import { drawnMeshesOf } from '../animation/instance/node-groups.js';
import { transformPoints } from '../batch/index.js';
import { axisEnds, compass, sceneAxes } from './axes.js';
import { frameCamera } from './camera.js';
import { develop } from './develop.js';
import { Ground } from './ground.js';
import { Light } from './light.js';
import { Paint, Spot } from './paint.js';
import { encodePng } from './png.js';
import { HEIGHT, type Shape, WIDTH } from './shape.js';
import { Strokes } from './strokes.js';
import { createStudio } from './studio.js';
import { Surface } from './surface.js';
import { Images } from './texture.js';

export interface Picture {
  readonly png: Uint8Array;
  /** The side of a square of the grid, in the model's unit. */
  readonly gridCell: number;
  /** Why each base colour image that was not drawn was not, by its index. */
  readonly imageFaults: ReadonlyMap<number, string>;
}

/** Draws the visible meshes of a pose, lit and framed, over a grid and with the world's axes. */
export function drawPicture(posed: ModelInstance): Picture {
  const { instance, offset } = nearOrigin(posed);
  const studio = createStudio(instance.bounds(), offset);
  const meshes = drawnMeshesOf(instance);
  const pointSets = meshes.map(({ positions }) => {
    return transformPoints(studio.fromModel, positions, new Float64Array(positions.length));
  });
  const axes = axisEnds(studio);
  const camera = frameCamera([...pointSets, ...axes, Float64Array.of(0, studio.floor, 0)]);
  const images = new Images(instance.model.images);
  const light = new Light();

  const shapes = meshes.map((mesh, index): Shape => {
    const { source, indices } = mesh;
    const points = pointSets[index];
    const paint = new Paint(source, instance.model.materials, images);
    if (source.mode !== 'triangles') return strokesOf(source, transformPoints(camera.toSamples, points), paint);
    if (paint.material?.alphaMode !== 'blend') light.castShadow(points, indices);
    return new Surface(
      { points, indices, paint, normals: source.attributes.normals ? mesh.normals : null },
      camera,
      light,
    );
  });
  const data = develop([...shapes, ...sceneAxes(axes, camera), ...compass(camera)], new Ground(studio, camera, light));
  return {
    png: encodePng(WIDTH, HEIGHT, data),
    gridCell: studio.worldCell,
    imageFaults: images.faults,
  };
}

function strokesOf({ mode, elements }: ModelMesh, samples: Float64Array, paint: Paint): Shape {
  const spot = new Spot();
  return new Strokes({
    samples,
    elements,
    ends: mode === 'lines' ? 2 : 1,
    width: mode === 'lines' ? 1.5 : 3,
    colorOf(vertex, out) {
      spot.vertices.fill(vertex);
      paint.colorAt(spot, out);
    },
  });
}

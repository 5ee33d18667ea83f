import type { ModelInstance, ModelMesh } from '../animation/index.js';
import { drawnMeshesOf } from '../animation/instance/node-groups.js';
import { transformPoints } from '../batch/index.js';
import { box3 } from '../geometry/index.js';
import type { Box, Mat4 } from '../types/index.js';
import type { Camera } from './camera.js';
import type { Light } from './light.js';
import { Paint, Spot } from './paint.js';
import type { Shape } from './shape.js';
import type { Skeleton } from './skeleton.js';
import { Strokes } from './strokes.js';
import { Surface } from './surface.js';
import type { Images } from './texture.js';

/** What is drawn of an instance in its present pose: its visible meshes, and perhaps its bones. */
export class Subject {
  readonly #instance: ModelInstance;
  readonly #skeleton: Skeleton | undefined;

  constructor(instance: ModelInstance, skeleton: Skeleton | undefined) {
    this.#instance = instance;
    this.#skeleton = skeleton;
  }

  bounds(): Box {
    const joints = this.#skeleton?.places(this.#instance) ?? [];
    return box3.union(this.#instance.bounds(), box3.fromPoints(joints));
  }

  /** The vertices of each mesh, and after them the joints. */
  pointSets(fromModel: Mat4): Float64Array[] {
    const sets: (Float32Array | Float64Array)[] = drawnMeshesOf(this.#instance).map(({ positions }) => positions);
    if (this.#skeleton) sets.push(Float64Array.from(this.#skeleton.places(this.#instance).flat()));
    return sets.map((points) => transformPoints(fromModel, points, new Float64Array(points.length)));
  }

  /** The shapes of those points, which cast their shadows in `light`. */
  shapes(pointSets: readonly Float64Array[], camera: Camera, light: Light, images: Images): Shape[] {
    const shapes = drawnMeshesOf(this.#instance).map((mesh, index): Shape => {
      const { source, indices } = mesh;
      const points = pointSets[index];
      const paint = new Paint(source, this.#instance.model.materials, images);
      if (source.mode !== 'triangles') return strokesOf(source, transformPoints(camera.toSamples, points), paint);
      if (paint.material?.alphaMode !== 'blend') light.castShadow(points, indices);
      const normals = source.attributes.normals ? mesh.normals : null;
      return new Surface({ points, indices, paint, normals }, camera, light);
    });
    if (!this.#skeleton) return shapes;
    const joints = pointSets[shapes.length];
    if (shapes.length === 0) light.castLines(joints, this.#skeleton.bones);
    return [...shapes, ...this.#skeleton.shapes(joints, camera)];
  }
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

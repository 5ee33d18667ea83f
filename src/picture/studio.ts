import { box3 } from '../geometry/index.js';
import { mat4, vec3 } from '../math/index.js';
import type { Box, Mat4, Vec3 } from '../types/index.js';

/** The space in which the picture is made: the model stands in the unit sphere, whatever its size and place. */
export interface Studio {
  readonly fromModel: Mat4;
  readonly box: Box;
  /** The world's origin. */
  readonly origin: Vec3;
  /** The height of the ground. */
  readonly floor: number;
  /** The side of a square of the grid, here and in the world. */
  readonly cell: number;
  readonly worldCell: number;
}

/**
 * `bounds` are those of the positions as they are read, and `offset` takes those to the world. `dip` is how far they
 * reach below where the model usually stands.
 */
export function createStudio(bounds: Box, offset: Vec3, dip = 0): Studio {
  const { min, max } = box3.isEmpty(bounds) ? { min: vec3.create(-1, 0, -1), max: vec3.create(1, 1, 1) } : bounds;
  const radius = vec3.distance(min, max) / 2 || 1;
  const center = vec3.lerp(min, max, 0.5);
  const fromModel = mat4.chain(
    mat4.translation(vec3.negate(center)),
    mat4.scaling([1 / radius, 1 / radius, 1 / radius]),
  );
  const box = box3.transform(fromModel, { min, max });
  const origin = mat4.transformPoint(fromModel, vec3.negate(offset));

  // The ground is y = 0 for a model that stands on it or leaps from it, and otherwise lies under the model.
  const height = box.min[1] + dip / radius - origin[1];
  const decade = 10 ** Math.floor(Math.log10(radius / 3));
  const worldCell = decade * ([5, 2].find((step) => step * decade <= radius / 3) ?? 1);
  const floor = height > -0.1 && height < 1 ? origin[1] : box.min[1];
  return { fromModel, box, origin, floor, cell: worldCell / radius, worldCell };
}

import { box3 } from '../../geometry/index.js';
import { mat4, vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import type { ModelInstance } from './instance.js';

/** At this many times its size from the origin, a float keeps five digits of a shape. */
const FAR = 100;

/**
 * Runs `read` with a distant instance moved to the origin, where its `positions` keep their digits, and then moves it
 * back. Adding `offset` to what `read` sees gives the true place.
 */
export function nearOrigin<Result>(instance: ModelInstance, read: (offset: Vec3) => Result): Result {
  const box = instance.bounds();
  const center = vec3.lerp(box.min, box.max, 0.5);
  if (box3.isEmpty(box) || !(vec3.length(center) > FAR * vec3.distance(box.min, box.max))) return read([0, 0, 0]);
  const { transform } = instance;
  instance.transform = mat4.translateWorld(transform, vec3.negate(center));
  try {
    return read(center);
  } finally {
    instance.transform = transform;
  }
}

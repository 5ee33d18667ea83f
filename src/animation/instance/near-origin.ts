import { box3 } from '../../geometry/index.js';
import { mat4, vec3 } from '../../math/index.js';
import type { Vec3 } from '../../types/index.js';
import { ModelInstance } from './instance.js';

/** At this many times its size from the origin, a float keeps five digits of a shape. */
const FAR = 100;

/**
 * A copy of an instance to read vertices from, which leaves the arrays that its owner may hold as they are. A distant
 * one is moved to the origin, where its `positions` keep their digits: adding `offset` gives the true place.
 */
export function nearOrigin(instance: ModelInstance): { instance: ModelInstance; offset: Vec3 } {
  const box = instance.bounds();
  const center = vec3.lerp(box.min, box.max, 0.5);
  const isFar = !box3.isEmpty(box) && vec3.length(center) > FAR * vec3.distance(box.min, box.max);
  const offset: Vec3 = isFar ? center : [0, 0, 0];

  const copy = new ModelInstance(instance.model, { skinning: instance.skinning });
  copy.pose(instance.savePose());
  copy.transform = mat4.translateWorld(instance.transform, vec3.negate(offset));
  for (const [index, { visible }] of instance.meshes.entries()) copy.meshes[index].visible = visible;
  return { instance: copy, offset };
}

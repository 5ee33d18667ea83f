import { typeError } from '../../errors/index.js';
import { vec3 } from '../../math/index.js';
import type { RaycastOptions } from '../../mesh/hit-types.js';
import type { RayLike, Untagged } from '../../types/index.js';
import type { DrawnMesh } from '../model/rig.js';
import { type Candidate, nearestFirst } from '../queries/box-probe.js';
import { ModelInstance } from './instance.js';
import { beginRay, castAt, enterHull, finishRay, type ModelHit, rayReach } from './rays.js';

/** What `raycastInstances` takes. */
export interface InstanceRaycastOptions<Instance = ModelInstance> extends RaycastOptions {
  /** Whether an instance counts. It is asked only about those that the ray comes near. */
  readonly filter?: (instance: Instance) => boolean;
}

/** Where a ray met a crowd. */
export interface InstanceHit<World = Untagged, Instance = ModelInstance<World>> extends ModelHit<World> {
  instance: Instance;
}

/**
 * The nearest hit on any of the instances, which may be of different models, or `null`. It is the nearest of what their
 * own `raycast`s would give, but an instance off the ray costs one box test, and one behind a hit no more.
 */
export function raycastInstances<World = Untagged, Instance extends ModelInstance<World> = ModelInstance<World>>(
  instances: Iterable<Instance & ModelInstance<World>>,
  ray: RayLike<NoInfer<World>>,
  options?: InstanceRaycastOptions<NoInfer<Instance>>,
): InstanceHit<World, Instance> | null {
  const caller = 'raycastInstances';
  // The caller's iterator and filter may cast rays of their own, so neither runs while this one is in flight.
  const crowd: readonly Instance[] = Array.isArray(instances) ? instances : [...instances];
  if (!beginRay(caller, ray, options)) return null;
  const far = rayReach();
  let candidates: Candidate<Instance>[] = [];
  for (let index = 0; index < crowd.length; index++) {
    const instance = crowd[index];
    if (!(instance instanceof ModelInstance)) {
      throw typeError('wrong-type', caller, `element ${index} of the instances is not a ModelInstance.`, { index });
    }
    const distance = enterHull(ModelInstance.stateOf(instance));
    if (distance <= far && distance < Infinity) candidates.push({ target: instance, distance });
  }
  const filter = options?.filter;
  if (filter) {
    // The filter may change the ray or the options that it was given.
    const [origin, direction, asGiven] = [
      vec3.clone(ray.origin),
      vec3.clone(ray.direction),
      { near: options.near, far: options.far, faces: options.faces },
    ];
    candidates = candidates.filter(({ target }) => filter(target));
    beginRay(caller, { origin, direction }, asGiven);
  }

  let nearest: Instance | undefined;
  let nearestMesh: DrawnMesh | undefined;
  for (const { target: instance, distance } of nearestFirst(candidates)) {
    if (distance > rayReach()) break;
    const mesh = castAt(ModelInstance.stateOf(instance), instance.meshes);
    if (mesh) [nearest, nearestMesh] = [instance, mesh];
  }
  if (!nearest || !nearestMesh) return null;
  return Object.assign(finishRay(ModelInstance.stateOf(nearest), nearest.meshes, nearestMesh), { instance: nearest });
}

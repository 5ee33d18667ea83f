import { typeError } from '../../errors/index.js';
import { clone as cloneRay } from '../../geometry/ray3/values.js';
import { objectOf } from '../../mesh/found.js';
import type { RaycastOptions } from '../../mesh/hit-types.js';
import { sharedQuery } from '../../mesh/query.js';
import type { RayLike, Untagged } from '../../types/index.js';
import { Candidates } from '../queries/candidates.js';
import { type ModelHit, readModelHit } from './hits.js';
import { ModelInstance } from './instance.js';
import { searchInstance } from './search.js';

/** A call takes this while it runs, so that one inside its filter makes its own. */
let spareCandidates: Candidates | undefined;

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
  const query = sharedQuery();
  if (!query.beginRay(caller, ray, options)) return null;
  const candidates = spareCandidates ?? new Candidates();
  spareCandidates = undefined;
  candidates.clear();
  for (let index = 0; index < crowd.length; index++) {
    const instance = crowd[index];
    if (!(instance instanceof ModelInstance)) {
      throw typeError('wrong-type', caller, `element ${index} of the instances is not a ModelInstance.`, { index });
    }
    if (query.meets(ModelInstance.stateOf(instance).extent.hull, 0)) candidates.add(index, query.lastNearness);
  }
  const near = options?.filter ? applyFilter(crowd, candidates, ray, options) : crowd;

  while (query.reaches(candidates.nearest)) {
    const index = candidates.take();
    searchInstance(query, ModelInstance.stateOf(near[index]), near[index].meshes, index);
  }
  spareCandidates = candidates;
  const { best } = query;
  if (!best) return null;
  const instance = near[objectOf(query, best)];
  const hit = readModelHit(query, best, ModelInstance.stateOf(instance), instance.meshes) as InstanceHit<
    World,
    Instance
  >;
  hit.instance = instance;
  return hit;
}

/** Leaves as candidates those that the filter takes, by their places in the list that it gives, and begins the ray again. */
function applyFilter<Instance>(
  crowd: readonly Instance[],
  candidates: Candidates,
  ray: RayLike,
  { near, far, faces, filter }: InstanceRaycastOptions<Instance>,
): Instance[] {
  // The filter may change the ray, the options or the crowd that it was given.
  const asGiven = cloneRay(ray);
  const found = candidates.drain().map(({ item, nearness }) => ({ instance: crowd[item], nearness }));
  const kept = found.filter(({ instance }) => filter?.(instance));
  for (let index = 0; index < kept.length; index++) candidates.add(index, kept[index].nearness);
  sharedQuery().beginRay('raycastInstances', asGiven, { near, far, faces });
  return kept.map(({ instance }) => instance);
}

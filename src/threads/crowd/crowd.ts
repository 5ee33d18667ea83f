import type { Model } from '../../animation/model/model-types.js';
import { show } from '../../animation/model/names.js';
import { rigOf } from '../../animation/model/rig.js';
import type { Region } from '../../batch/support/region.js';
import { argumentError, codedError, rangeError, typeError } from '../../errors/index.js';
import type { Team } from '../team/team.js';
import type { Crowd, CrowdOptions } from './crowd-types.js';
import { CrowdMeshes } from './meshes.js';
import type { ModelCopies } from './model-copies.js';
import { packPoses } from './packed-poses.js';

// About what they take on one thread, which decides only whether and how finely work is shared.
const VERTEX_NANOSECONDS = 5;
const NODE_NANOSECONDS = 100;

/** What a crowd uses of its pool. */
export interface CrowdHome {
  readonly team: Team;
  readonly region: Region;
  readonly copies: ModelCopies;
}

export function createCrowd(
  { team, region, copies }: CrowdHome,
  model: Model,
  capacity: number,
  { skinning = 'linear', normals = false }: CrowdOptions = {},
): Crowd {
  const rig = rigOf('createCrowd', model);
  if (!Number.isInteger(capacity) || capacity < 0) {
    const fault = `is ${show(capacity)}, but must be a whole number of at least 0.`;
    throw argumentError('out-of-range', 'createCrowd: capacity', fault, { value: capacity });
  }
  if (skinning !== 'linear' && skinning !== 'dual-quaternion') {
    const fault = `is ${show(skinning)}, but must be 'linear' or 'dual-quaternion'.`;
    throw argumentError('unknown-name', 'createCrowd: skinning', fault, { name: skinning });
  }
  const meshes = new CrowdMeshes(region, rig, capacity, normals);
  let disposed = false;
  // A crowd that is dropped lets go of these, but keeps its room in the arena: views of its arrays may live on.
  copies.hold(model, meshes);

  const pose: Crowd['pose'] = async (poses, transforms) => {
    const caller = 'Crowd.pose';
    if (disposed) throw codedError(Error, 'disposed', caller, 'the crowd has been disposed. Create a new one.');
    if (!Array.isArray(poses)) {
      throw typeError('wrong-type', caller, `poses is ${show(poses)}, but must be a list.`, { argument: 'poses' });
    }
    const { length } = poses;
    if (length > capacity) {
      const reason = `there are ${length} poses, but the crowd's capacity is ${capacity}.`;
      throw rangeError('too-large', caller, reason, { argument: 'poses', length, capacity });
    }
    const frame = {
      packed: packPoses(rig, poses, transforms),
      destinations: meshes.destinations(),
      dualQuaternion: skinning === 'dual-quaternion',
      mirrors: meshes.mirrors,
      capacity,
    };
    const vertices = frame.destinations.reduce((sum, { mesh }) => sum + meshes.list[mesh].vertexCount, 0);
    const nanoseconds = vertices * VERTEX_NANOSECONDS + (model.nodes.length + 1) * NODE_NANOSECONDS;
    await team.inTurn(caller, () => copies.run(model, frame, length, nanoseconds));
  };

  const dispose = () => {
    if (disposed) return;
    disposed = true;
    meshes.empty();
    team.afterCalls(() => meshes.giveBack());
    copies.release(model, meshes);
  };
  return { capacity, meshes: meshes.list, pose, dispose };
}

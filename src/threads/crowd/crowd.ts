import { restAttribute } from '../../animation/deform/attributes.js';
import { type Runtime, runtimeOf } from '../../animation/instance/runtime.js';
import type { Model, ModelParts } from '../../animation/model/model-types.js';
import { show } from '../../animation/model/names.js';
import type { Arena } from '../../batch/arena.js';
import type { Team } from '../team/team.js';
import type { Crowd, CrowdMesh, CrowdOptions } from './crowd-types.js';
import { packPoses } from './packed-poses.js';
import { type Destination, type Frame, Poser } from './poser.js';
import type { ThreadHeap } from './thread-heap.js';

/** A frame, as a worker gets it. A model is sent to each worker once, and known by its number from then on. */
export interface CrowdOrder extends Frame {
  readonly model: number;
  readonly parts: ModelParts | undefined;
}

// About what they take on one thread, which decides only whether and how finely work is shared.
const VERTEX_NANOSECONDS = 5;
const NODE_NANOSECONDS = 100;

/** What the crowds of one pool and one model share. */
interface SharedModel {
  readonly number: number;
  /** The workers that have been sent the model. */
  readonly workers: Set<number>;
  poser?: Poser;
}

/** Makes and runs a pool's crowds. */
export class Crowds {
  readonly #team: Team;
  readonly #arena: Arena;
  readonly #heap: ThreadHeap;
  readonly #models = new Map<Model, SharedModel>();
  /** Where workers read the poses of the frame in progress. */
  #board = new Float64Array(0) as Float64Array;

  constructor(team: Team, arena: Arena, heap: ThreadHeap) {
    this.#team = team;
    this.#arena = arena;
    this.#heap = heap;
  }

  create(model: Model, capacity: number, { skinning = 'linear', normals = false }: CrowdOptions = {}): Crowd {
    const runtime = runtimeOf('createCrowd', model);
    if (!Number.isInteger(capacity) || capacity < 0) {
      throw new RangeError(`createCrowd: capacity is ${show(capacity)}, but must be a whole number of at least 0.`);
    }
    if (skinning !== 'linear' && skinning !== 'dual-quaternion') {
      throw new RangeError(`createCrowd: skinning is ${show(skinning)}, but must be 'linear' or 'dual-quaternion'.`);
    }
    const meshes = this.#createMeshes(runtime, capacity, normals);
    const pose: Crowd['pose'] = async (poses, transforms) => {
      if (!Array.isArray(poses)) throw new TypeError(`Crowd.pose: poses is ${show(poses)}, but must be a list.`);
      if (poses.length > capacity) {
        throw new RangeError(`Crowd.pose: there are ${poses.length} poses, but the crowd's capacity is ${capacity}.`);
      }
      const { length } = poses;
      const packed = packPoses(runtime.rig, poses, transforms);
      const frame = { packed, destinations: destinationsOf(meshes), dualQuaternion: skinning === 'dual-quaternion' };
      const vertices = frame.destinations.reduce((sum, { mesh }) => sum + meshes[mesh].vertexCount, 0);
      const nanoseconds = vertices * VERTEX_NANOSECONDS + (model.nodes.length + 1) * NODE_NANOSECONDS;
      await this.#team.inTurn('Crowd.pose', () => this.#run(model, frame, length, nanoseconds));
    };
    return { capacity, meshes, pose };
  }

  #createMeshes({ rig }: Runtime, capacity: number, normals: boolean): CrowdMesh[] {
    const arena = this.#arena;
    const plans = rig.drawnMeshes.map((mesh) => {
      const { name, source } = mesh;
      const hasNormals = normals && restAttribute(mesh, 'normals') !== null;
      return { name, source, hasNormals, length: source.attributes.positions.length };
    });
    const bytes = plans.reduce((sum, { hasNormals, length }) => sum + capacity * length * (hasNormals ? 8 : 4), 0);
    if (bytes > arena.bytesLeft) {
      throw new RangeError(
        `createCrowd: ${capacity} instances need ${bytes} bytes, but the pool's arena has ${arena.bytesLeft} left. ` +
          'Give createPool more bytes.',
      );
    }
    return plans.map(({ name, source, hasNormals, length }) => ({
      name,
      source,
      vertexCount: length / 3,
      positions: arena.float32(capacity * length),
      normals: hasNormals ? arena.float32(capacity * length) : null,
      visible: true,
    }));
  }

  async #run(model: Model, frame: Frame, count: number, nanoseconds: number): Promise<void> {
    const shared = this.#models.get(model) ?? { number: this.#models.size, workers: new Set() };
    this.#models.set(model, shared);
    if (!this.#team.isWorthSharing(count * nanoseconds)) {
      shared.poser ??= new Poser(model, this.#heap);
      shared.poser.run(frame, 0, count);
      return;
    }

    const numbers = frame.packed;
    if (this.#board.length < numbers.length)
      this.#board = new Float64Array(new SharedArrayBuffer(2 * numbers.byteLength));
    this.#board.set(numbers);
    const orderFor = (worker: number): CrowdOrder => {
      const parts = shared.workers.has(worker) ? undefined : withoutLooks(model);
      shared.workers.add(worker);
      return { ...frame, packed: this.#board, model: shared.number, parts };
    };
    await this.#team.share(orderFor, count, nanoseconds, 1);
  }
}

function destinationsOf(meshes: readonly CrowdMesh[]): Destination[] {
  return meshes.flatMap((mesh, index) =>
    (['positions', 'normals'] as const).flatMap((attribute) => {
      const array = mesh[attribute];
      return mesh.visible && array ? { mesh: index, attribute, pointer: array.byteOffset } : [];
    }),
  );
}

/** Images are most of a model's bytes, and posing needs none. */
function withoutLooks({ nodes, skins, clips, meshes }: Model): ModelParts {
  return { nodes, skins, clips, meshes: meshes.map((mesh) => ({ ...mesh, material: null })) };
}

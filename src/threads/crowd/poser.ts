import { Deformer } from '../../animation/deform/deformer.js';
import { PlacedPose } from '../../animation/matrices/placed-pose.js';
import { Workspace } from '../../animation/matrices/workspace.js';
import type { Model } from '../../animation/model/model-types.js';
import { type Rig, rigOf } from '../../animation/model/rig.js';
import { isTrihedronError } from '../../errors/index.js';
import { Blocks } from '../../wasm/blocks.js';
import { type Heap, privateHeap } from '../../wasm/heap.js';
import type { KernelMemory } from '../../wasm/memory.js';
import { unpackPose } from './packed-poses.js';

/** Where the first instance's attribute of a mesh goes. */
export interface Destination {
  readonly mesh: number;
  readonly attribute: 'positions' | 'normals';
  readonly pointer: number;
}

/** One frame of a crowd. */
export interface Frame {
  /** What `packPoses` gave. */
  readonly packed: Float64Array;
  readonly destinations: readonly Destination[];
  readonly dualQuaternion: boolean;
  /** For each mesh, a byte for each of the `capacity` instances: whether its pose mirrors it. */
  readonly mirrors: Uint8Array;
  readonly capacity: number;
}

/**
 * Poses a model's instances on one thread, by the steps of a `ModelInstance`. It works in the thread's heap in the
 * shared memory, and writes the results in place. A model that outgrows that heap moves to the thread's private one,
 * from which the results are copied.
 */
export class Poser {
  readonly #rig: Rig;
  readonly #shared: KernelMemory;
  readonly #placed = new PlacedPose();
  #heap: Heap;
  #room: { blocks: Blocks; workspace?: Workspace; deformer?: Deformer } | undefined;

  constructor(model: Model, heap: Heap) {
    this.#rig = rigOf('createCrowd', model);
    this.#shared = heap.memory;
    this.#heap = heap;
  }

  run(frame: Frame, first: number, count: number): void {
    try {
      this.#pose(frame, first, count);
    } catch (error) {
      if (this.#heap.memory !== this.#shared || !isTrihedronError(error) || error.code !== 'out-of-memory') throw error;
      this.dispose();
      this.#heap = privateHeap();
      this.#pose(frame, first, count);
    }
  }

  dispose(): void {
    this.#room?.blocks.dispose();
    this.#room = undefined;
  }

  #pose({ packed, destinations, dualQuaternion, mirrors, capacity }: Frame, first: number, count: number): void {
    const rig = this.#rig;
    const shared = this.#shared;
    const placed = this.#placed;
    this.#room ??= { blocks: new Blocks(this.#heap) };
    this.#room.workspace ??= new Workspace(rig, this.#heap.memory, this.#room.blocks);
    this.#room.deformer ??= new Deformer(this.#room.workspace);
    const { workspace, deformer } = this.#room;
    placed.dualQuaternion = dualQuaternion;
    for (let instance = first; instance < first + count; instance++) {
      unpackPose(rig, packed, instance, placed);
      workspace.resolvePalette(placed);
      for (const { mesh: index, attribute, pointer } of destinations) {
        const mesh = rig.drawnMeshes[index];
        const { length } = mesh.source.attributes.positions;
        const out = pointer + instance * length * 4;
        if (attribute === 'positions') mirrors[index * capacity + instance] = workspace.mirrors(mesh) ? 1 : 0;
        if (attribute === 'positions' && !workspace.shows(mesh)) {
          // A mesh that its clip hides shrinks to a point, and so draws nothing.
          shared.float32.fill(0, out >>> 2, (out >>> 2) + length);
        } else if (workspace.memory === shared) {
          deformer.deform(placed, mesh, attribute, out);
        } else {
          deformer.deform(placed, mesh, attribute, deformer.scratch);
          shared.float32.set(workspace.floats.at(deformer.scratch, length), out >>> 2);
        }
      }
    }
  }
}

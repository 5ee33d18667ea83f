import { type Attribute, restAttribute } from '../../animation/deform/attributes.js';
import { ModelInstance } from '../../animation/instance/instance.js';
import { runtimeOf } from '../../animation/instance/runtime.js';
import type { Model } from '../../animation/model/model-types.js';
import type { DrawnMesh } from '../../animation/model/rig.js';
import { describe } from '../../batch/support/kinds.js';
import { codedError, rangeError, typeError } from '../../errors/index.js';
import type { Float32Result } from '../../types/buffers.js';
import { download, mostBytes, split } from '../device.js';
import { USAGE } from '../flags.js';
import { checkInterface, Guard } from '../guard.js';
import { CrowdMesh, type GpuCrowdMesh, type GpuCrowdPiece } from './mesh.js';
import { CrowdPass } from './pass.js';
import { HEAD, PoseLayout } from './poses.js';
import { sizeOf } from './vertices.js';

/** What `new GpuCrowd` takes. Positions are always made. */
export interface GpuCrowdOptions {
  /** Whether to skin normals too; `false` unless given. */
  readonly normals?: boolean;
  /** Whether to skin tangents too; `false` unless given. */
  readonly tangents?: boolean;
}

/** The instances that share a buffer of poses, and a piece of each mesh. */
interface Run {
  readonly first: number;
  readonly capacity: number;
  readonly poses: GPUBuffer;
  count: number;
}

/** Poses go to the device in about this many floats at a time, which stay in the processor's cache. */
const UPLOAD_FLOATS = 65536;

/**
 * Morphs and skins instances of one model on the GPU, into buffers to draw from, which hold what the instances' own
 * `meshes` would. The instances are posed on the CPU as usual.
 *
 * A bad argument throws and changes nothing. What the device finds later, such as a lack of memory, is thrown by
 * `check`, or else by the next call. Once the device is lost, every call but `destroy` throws.
 */
export class GpuCrowd {
  /** The model that every instance must be of. */
  readonly model: Model;
  /** The most instances that it takes. */
  readonly capacity: number;
  /** In the order of an instance's `meshes`. */
  readonly meshes: readonly GpuCrowdMesh[];
  readonly #device: GPUDevice;
  readonly #guard: Guard;
  readonly #layout: PoseLayout;
  readonly #pass: CrowdPass;
  readonly #runs: readonly Run[];
  readonly #records: Float32Result;
  #dual = false;
  #destroyed = false;

  /** It throws if one mesh of a single instance is more than the device can bind. */
  constructor(device: GPUDevice, model: Model, capacity: number, options?: GpuCrowdOptions) {
    const caller = 'GpuCrowd';
    this.#guard = new Guard(caller, device);
    const { rig } = runtimeOf(caller, model);
    if (!Number.isInteger(capacity) || capacity < 1 || capacity >= 2 ** 32) {
      throw rangeError(
        'out-of-range',
        caller,
        `capacity is ${describe(capacity)}, but must be a whole number, 1 or more.`,
        { argument: 'capacity', value: capacity },
      );
    }
    this.model = model;
    this.capacity = capacity;
    this.#device = device;
    this.#layout = new PoseLayout(rig);
    this.#records = new Float32Array(Math.max(UPLOAD_FLOATS, this.#layout.dualSize));

    const bytesOf = (mesh: DrawnMesh, attribute: Attribute): number | null => {
      const wanted = attribute === 'positions' || options?.[attribute];
      return (wanted ? restAttribute(mesh, attribute)?.base.byteLength : null) ?? null;
    };
    const poseBytes = 4 * this.#layout.dualSize;
    const largest = rig.drawnMeshes.reduce(
      (most, mesh) => {
        return Math.max(most, bytesOf(mesh, 'tangents') ?? bytesOf(mesh, 'positions') ?? 0);
      },
      4 * HEAD + poseBytes,
    );
    const perRun = Math.floor(mostBytes(device) / largest);
    if (perRun === 0) {
      throw rangeError(
        'too-large',
        caller,
        `one instance needs a buffer of ${largest} bytes, but the device binds ${mostBytes(device)}. ` +
          'Request a device with a greater maxBufferSize and maxStorageBufferBindingSize.',
        { bytes: largest, limit: mostBytes(device) },
      );
    }

    [this.#pass, this.#runs, this.meshes] = this.#guard.run(caller, () => {
      const pass = new CrowdPass(device, this.#layout);
      const runs = split(capacity, perRun).map(({ first, count }) => {
        const poses = pass.createBuffer('poses', 4 * HEAD + count * poseBytes, USAGE.STORAGE | USAGE.COPY_DST);
        return { first, capacity: count, poses, count: 0 };
      });
      const createPiece = (mesh: DrawnMesh, run: Run): GpuCrowdPiece => {
        const add = (attribute: Attribute): GPUBuffer | null => {
          const bytes = bytesOf(mesh, attribute);
          return bytes === null ? null : pass.add(mesh, attribute, run, bytes * run.capacity);
        };
        return {
          first: run.first,
          get count() {
            return run.count;
          },
          positions: add('positions') as GPUBuffer,
          normals: add('normals'),
          tangents: add('tangents'),
        };
      };
      const meshes = rig.drawnMeshes.map((mesh) => {
        const pieces = runs.map((run) => createPiece(mesh, run));
        return new CrowdMesh(mesh, pieces, capacity, (user) => {
          this.#checkAlive(user);
          return this.#guard.run(user, () => pass.indexBuffer(mesh.source));
        });
      });
      return [pass, runs, meshes] as const;
    });
  }

  /** How many instances the last `update` gave. */
  get count(): number {
    return this.#runs.reduce((sum, { count }) => sum + count, 0);
  }

  /**
   * Sends the instances' poses, transforms, morph weights, skinning methods and visibility. Like `queue.writeBuffer`,
   * it acts before the next submit, so update, encode and submit in that order. Of two updates before one submit, every pass sees the last.
   */
  update(instances: Iterable<ModelInstance>): void {
    const caller = 'GpuCrowd.update';
    this.#checkAlive(caller);
    checkInterface(caller, 'instances', instances, Symbol.iterator, 'list of ModelInstances');
    const crowd: readonly ModelInstance[] = Array.isArray(instances) ? instances : [...instances];
    if (crowd.length > this.capacity) {
      throw rangeError(
        'too-large',
        caller,
        `there are ${crowd.length} instances, but the capacity is ${this.capacity}.`,
        { argument: 'instances', length: crowd.length, capacity: this.capacity },
      );
    }
    const stranger = crowd.findIndex(
      (instance) => !(instance instanceof ModelInstance && instance.model === this.model),
    );
    if (stranger >= 0)
      throw typeError('wrong-model', caller, `element ${stranger} is not a ModelInstance of the crowd's model.`, {
        argument: 'instances',
        index: stranger,
      });

    this.#guard.run(caller, () => {
      this.#dual = crowd.some(({ skinning }) => skinning === 'dual-quaternion');
      for (const run of this.#runs) this.#send(run, crowd);
    });
  }

  /** Records one compute pass, which fills the meshes' buffers. What lies past the last instance is left as it is. */
  encode(encoder: GPUCommandEncoder): void {
    const caller = 'GpuCrowd.encode';
    this.#checkAlive(caller);
    checkInterface(caller, 'encoder', encoder, 'beginComputePass', 'GPUCommandEncoder');
    this.#guard.run(caller, () => this.#pass.record(caller, encoder, this.#dual));
  }

  /**
   * Reads back one attribute of `meshes[mesh]` for every instance, as the work submitted so far leaves it. It rejects
   * if the crowd has no such buffer, and as `check` does.
   */
  async read(mesh: number, attribute: 'positions' | 'normals' | 'tangents' = 'positions'): Promise<Float32Result> {
    const caller = 'GpuCrowd.read';
    this.#checkAlive(caller);
    if (!Number.isInteger(mesh) || !this.meshes[mesh]) {
      throw rangeError(
        'out-of-range',
        caller,
        `mesh is ${describe(mesh)}, but must be an index below ${this.meshes.length}.`,
        { argument: 'mesh', value: mesh },
      );
    }
    const { pieces, vertexCount } = this.meshes[mesh];
    const sources = pieces.map(({ count, [attribute]: buffer }) => {
      if (buffer?.size !== undefined) return { buffer, size: 4 * sizeOf(attribute) * vertexCount * count };
      throw rangeError(
        'unknown-name',
        caller,
        `mesh ${mesh} has no ${describe(attribute)}. Normals and tangents are options.`,
        { argument: 'attribute', name: attribute },
      );
    });
    return new Float32Array(await download(caller, this.#device, this.#guard, sources));
  }

  /** Waits for the submitted work. It rejects if the device is lost, or refused a call, which the error then names. */
  check(): Promise<void> {
    return this.#guard.check('GpuCrowd.check');
  }

  /** Frees its buffers. Submit what uses them first. A second call does nothing. */
  destroy(): void {
    this.#destroyed = true;
    this.#pass.destroy();
  }

  /** As `destroy`, under the name that the rest of the library uses. */
  dispose(): void {
    this.destroy();
  }

  #checkAlive(caller: string): void {
    if (this.#destroyed) throw codedError(Error, 'disposed', caller, 'the crowd was destroyed.');
  }

  #send(run: Run, crowd: readonly ModelInstance[]): void {
    const { queue } = this.#device;
    const size = this.#dual ? this.#layout.dualSize : this.#layout.linearSize;
    run.count = Math.max(0, Math.min(run.capacity, crowd.length - run.first));
    queue.writeBuffer(run.poses, 0, new Uint32Array([run.count, size / 4]));
    for (const { first, count } of split(run.count, Math.floor(this.#records.length / size))) {
      for (let index = 0; index < count; index++) {
        const instance = run.first + first + index;
        const { meshes } = crowd[instance];
        this.#layout.write(crowd[instance], this.#dual, this.#records, index * size);
        for (let mesh = 0; mesh < meshes.length; mesh++)
          this.meshes[mesh].mirrors[instance] = meshes[mesh].mirrors ? 1 : 0;
      }
      queue.writeBuffer(run.poses, 4 * (HEAD + first * size), this.#records, 0, count * size);
    }
  }
}

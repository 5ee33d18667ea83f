import type { Attribute } from '../../animation/deform/attributes.js';
import { frontIndices } from '../../animation/deform/winding.js';
import type { ModelMesh } from '../../animation/model/model-types.js';
import type { DrawnMesh } from '../../animation/model/rig.js';
import { describe } from '../../batch/support/kinds.js';
import { rangeError } from '../../errors/index.js';
import type { Uint32Result } from '../../types/buffers.js';
import { checkInterface } from '../guard.js';
import { sizeOf } from './vertices.js';

const ATTRIBUTES = ['positions', 'normals', 'tangents'] as const;

/**
 * One mesh of a run of instances, in world space, an instance after another. The buffers have `VERTEX`, `STORAGE` and
 * `COPY_SRC` usage, and each fits one binding. The vertices of a hidden mesh are zeros, so its triangles draw nothing.
 */
export interface GpuCrowdPiece {
  /** The index of its first instance. */
  readonly first: number;
  /** How many instances of the last `update` it holds. */
  readonly count: number;
  /** Three floats a vertex. */
  readonly positions: GPUBuffer;
  /** Three floats a vertex; `null` unless the crowd was asked for them, and where an instance's would be. */
  readonly normals: GPUBuffer | null;
  /** Four floats a vertex; `null` in the same way. */
  readonly tangents: GPUBuffer | null;
}

/** One mesh of every instance of a crowd. */
export interface GpuCrowdMesh extends Pick<GpuCrowdPiece, 'positions' | 'normals' | 'tangents'> {
  /** As an instance's mesh is named. */
  readonly name: string;
  /** The model's mesh, with its indices, UVs and material. */
  readonly source: ModelMesh;
  /** The vertices of one instance. */
  readonly vertexCount: number;
  /**
   * One, unless the device's limits split the crowd. Reading the mesh's own `positions`, `normals` or `tangents` gives
   * those of the one piece, and throws if there are more. Every mesh is split at the same instances.
   */
  readonly pieces: readonly GpuCrowdPiece[];
  /** For each instance of the last `update`, 1 if its pose mirrors the mesh, so that the source's own indices run clockwise. */
  readonly mirrors: Uint8Array;
  /** An instance's triangles, counter-clockwise from the front, under a mirror too. The array is shared: only read it. */
  indicesOf(instance: number): Uint32Result;
  /**
   * Draws the triangles of each instance of the last `update`, counter-clockwise from the front, with the pipeline that
   * `pass` has. It sets the index buffer, and the vertex buffers at `slots`, which are packed: `{ positions: 0 }` unless
   * given. `instance_index` is the instance's. It needs no storage buffer, and so works in compatibility mode.
   */
  draw(pass: GPURenderPassEncoder, slots?: GpuCrowdSlots): void;
}

/** The slot of the vertex buffer that takes each attribute. One that is left out is not set. */
export interface GpuCrowdSlots {
  readonly positions?: number;
  readonly normals?: number;
  readonly tangents?: number;
}

/** @internal */
export class CrowdMesh implements GpuCrowdMesh {
  readonly name: string;
  readonly source: ModelMesh;
  readonly vertexCount: number;
  readonly pieces: readonly GpuCrowdPiece[];
  readonly mirrors: Uint8Array;
  readonly #indexBuffer: (caller: string) => GPUBuffer;

  constructor(
    { name, source }: DrawnMesh,
    pieces: readonly GpuCrowdPiece[],
    capacity: number,
    indexBuffer: (caller: string) => GPUBuffer,
  ) {
    this.mirrors = new Uint8Array(capacity);
    this.#indexBuffer = indexBuffer;
    this.name = name;
    this.source = source;
    this.vertexCount = source.attributes.positions.length / 3;
    this.pieces = pieces;
  }

  get positions(): GPUBuffer {
    return this.#whole('positions').positions;
  }

  get normals(): GPUBuffer | null {
    return this.#whole('normals').normals;
  }

  get tangents(): GPUBuffer | null {
    return this.#whole('tangents').tangents;
  }

  indicesOf(instance: number): Uint32Result {
    return frontIndices('GpuCrowdMesh.indicesOf', this.source, this.mirrors, instance);
  }

  draw(pass: GPURenderPassEncoder, slots: GpuCrowdSlots = { positions: 0 }): void {
    const caller = 'GpuCrowdMesh.draw';
    checkInterface(caller, 'pass', pass, 'drawIndexed', 'GPURenderPassEncoder');
    const indices = this.#indexBuffer(caller);
    const { length } = this.source.indices;
    if (length === 0) return;
    const attributes = ATTRIBUTES.filter((attribute) => slots[attribute] !== undefined);
    const missing = attributes.find((attribute) => !this.pieces[0][attribute]);
    if (missing) {
      const reason = `the mesh has no ${describe(missing)}. Normals and tangents are options.`;
      throw rangeError('unknown-name', caller, reason, { argument: 'slots', name: missing });
    }
    pass.setIndexBuffer(indices, 'uint32');
    for (const piece of this.pieces) {
      for (let index = 0; index < piece.count; index++) {
        // By offsets, since a base vertex would move the caller's own buffers too, such as that of the UVs.
        for (const attribute of attributes) {
          const bytes = 4 * sizeOf(attribute) * this.vertexCount;
          pass.setVertexBuffer(slots[attribute] as number, piece[attribute], index * bytes, bytes);
        }
        const instance = piece.first + index;
        pass.drawIndexed(length, 1, this.mirrors[instance] * length, 0, instance);
      }
    }
  }

  #whole(attribute: Attribute): GpuCrowdPiece {
    if (this.pieces.length === 1) return this.pieces[0];
    throw rangeError(
      'invalid-state',
      'GpuCrowd',
      `the device's limits split the ${attribute} into ${this.pieces.length} buffers. Draw each of the mesh's ` +
        'pieces, or request a device with a greater maxBufferSize and maxStorageBufferBindingSize.',
      { pieces: this.pieces.length },
    );
  }
}

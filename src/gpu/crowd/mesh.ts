import type { Attribute } from '../../animation/deform/attributes.js';
import type { ModelMesh } from '../../animation/model/model-types.js';
import type { DrawnMesh } from '../../animation/model/rig.js';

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
}

export class CrowdMesh implements GpuCrowdMesh {
  readonly name: string;
  readonly source: ModelMesh;
  readonly vertexCount: number;
  readonly pieces: readonly GpuCrowdPiece[];

  constructor({ name, source }: DrawnMesh, pieces: readonly GpuCrowdPiece[]) {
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

  #whole(attribute: Attribute): GpuCrowdPiece {
    if (this.pieces.length === 1) return this.pieces[0];
    throw new RangeError(
      `GpuCrowd: the device's limits split the ${attribute} into ${this.pieces.length} buffers. Draw each of the mesh's ` +
        'pieces, or request a device with a greater maxBufferSize and maxStorageBufferBindingSize.',
    );
  }
}

import { restAttribute } from '../../animation/deform/attributes.js';
import { frontIndices } from '../../animation/deform/winding.js';
import type { Rig } from '../../animation/model/rig.js';
import type { Lease, Region } from '../../batch/support/region.js';
import { rangeError } from '../../errors/index.js';
import type { Float32Result } from '../../types/buffers.js';
import type { CrowdMesh } from './crowd-types.js';
import type { Destination } from './poser.js';

/** A crowd's meshes, and the room that their arrays take in the pool's arena. */
export class CrowdMeshes {
  readonly list: readonly CrowdMesh[];
  /** Every mesh's `mirrors`. They lie outside the arena, which users size by their vertices. */
  readonly mirrors: Uint8Array;
  readonly #region: Region;
  readonly #leases: Lease[] = [];

  /** If they do not fit it throws, and takes nothing. */
  constructor(region: Region, { drawnMeshes }: Rig, capacity: number, normals: boolean) {
    const hasNormals = drawnMeshes.map((mesh) => normals && restAttribute(mesh, 'normals') !== null);
    const bytes = drawnMeshes.reduce((sum, { source, index }) => {
      return sum + capacity * source.attributes.positions.length * (hasNormals[index] ? 8 : 4);
    }, 0);
    const left = region.bytesLeft;
    if (bytes > left) {
      const reason = `${capacity} instances need ${bytes} bytes, but the pool's arena has ${left} left. Give createPool more bytes.`;
      throw rangeError('out-of-memory', 'createCrowd', reason, { bytes, left });
    }
    this.#region = region;
    this.mirrors = new Uint8Array(new SharedArrayBuffer(capacity * drawnMeshes.length));
    try {
      this.list = drawnMeshes.map(({ name, source, index }) => {
        const { length } = source.attributes.positions;
        const mirrors = this.mirrors.subarray(index * capacity, (index + 1) * capacity);
        return {
          name,
          source,
          vertexCount: length / 3,
          positions: this.#take(capacity * length),
          normals: hasNormals[index] ? this.#take(capacity * length) : null,
          mirrors,
          indicesOf: (instance) => frontIndices('CrowdMesh.indicesOf', source, mirrors, instance),
          visible: true,
        };
      });
    } catch (error) {
      // The bytes that are left lie in gaps too narrow.
      this.giveBack();
      throw error;
    }
  }

  destinations(): Destination[] {
    return this.list.flatMap((mesh, index) =>
      (['positions', 'normals'] as const).flatMap((attribute) => {
        const array = mesh[attribute];
        return mesh.visible && array ? { mesh: index, attribute, pointer: array.byteOffset } : [];
      }),
    );
  }

  /** Leaves the meshes with empty arrays, so that none shows what comes to lie in its place. */
  empty(): void {
    const none = new Float32Array(0);
    for (const mesh of this.list) Object.assign(mesh, { positions: none, normals: mesh.normals && none });
  }

  giveBack(): void {
    for (const lease of this.#leases.splice(0)) this.#region.giveBack(lease);
  }

  #take(length: number): Float32Result {
    const lease = this.#region.take('createCrowd', 4 * length, 4);
    this.#leases.push(lease);
    return new Float32Array(this.#region.memory.buffer as ArrayBuffer, lease.pointer, length);
  }
}

import type { RayLike, Untagged, Vec3Like } from '../types/index.js';
import type { Hit, PackedHits, PackedRays, RaycastOptions } from './hit-types.js';
import type { Mesh, MeshAttribute } from './mesh-types.js';
import { readHit, writePoint, writeRaycastOptions } from './ray-record.js';
import { castPackedRays, castRay } from './raycast.js';
import { packAttribute, readIndices } from './read.js';
import { Tree } from './tree.js';

/**
 * A tree of boxes over a mesh's triangles, for rays and nearest points. Every answer is the one that testing each
 * triangle in double precision would give, and of two equally near triangles it names the lower.
 */
export class Bvh<Space = Untagged> {
  #tree: Tree | null;
  /** What `refit` reads. It is the mesh, not its array, which may be replaced or be computed when it is read. */
  #source: Pick<Mesh, 'positions'>;

  /** Copies the mesh and never changes it. Later changes to its positions are seen only after `refit`. */
  constructor(mesh: Mesh<Space>) {
    const positions = packAttribute('new Bvh', 'positions', mesh?.positions, 3);
    this.#tree = new Tree('new Bvh', positions, readIndices('new Bvh', mesh.indices, positions.length / 3));
    this.#source = mesh;
  }

  /**
   * The nearest hit, or `null`, which leaves `out` as it was. No ray passes between triangles that share an edge or a
   * vertex. A ray in a triangle's plane misses it, and one whose direction is zero misses everything.
   */
  raycast(ray: RayLike<Space>, options?: RaycastOptions, out?: Hit<Space>): Hit<Space> | null {
    return castRay('Bvh.raycast', this.#live('Bvh.raycast'), ray, options, out);
  }

  /** `raycast` for each of a list of rays. */
  raycastMany(rays: readonly RayLike<Space>[], options?: RaycastOptions): (Hit<Space> | null)[];
  /** `raycast` for rays in flat arrays, into flat arrays. With `out`, which may be longer, it makes no new ones. */
  raycastMany(rays: PackedRays, options?: RaycastOptions, out?: PackedHits): PackedHits;
  raycastMany(rays: readonly RayLike[] | PackedRays, options?: RaycastOptions, out?: PackedHits) {
    const caller = 'Bvh.raycastMany';
    const tree = this.#live(caller);
    if (Array.isArray(rays)) return rays.map((ray) => castRay(caller, tree, ray, options));
    return castPackedRays(caller, tree, rays as PackedRays, options, out);
  }

  /**
   * The point of the surface that is nearest `point`, from inside or outside, or `null` if none is within `far`.
   * A triangle with no area counts as its edges, and its normal is zero.
   */
  closestPoint(
    point: Vec3Like<Space, 'point'>,
    options?: Pick<RaycastOptions, 'far'>,
    out?: Hit<Space>,
  ): Hit<Space> | null {
    const caller = 'Bvh.closestPoint';
    const { memory, header, kernels } = this.#live(caller);
    writeRaycastOptions(caller, memory, header, options);
    writePoint(caller, memory, header, point);
    kernels.closestPoint(header);
    return readHit(memory, header, out);
  }

  /**
   * Reads the mesh's positions again, or takes `positions` in their place from now on, and fits the boxes to them.
   * The indices stay as they were. Answers are right after any change, but come slowly once neighbouring triangles have
   * moved far apart: build a new tree then. If it throws, the tree is as it was.
   */
  refit(positions?: MeshAttribute): void {
    const tree = this.#live('Bvh.refit');
    const source = positions === undefined ? this.#source : { positions };
    tree.refit('Bvh.refit', packAttribute('Bvh.refit', 'positions', source.positions, 3));
    this.#source = source;
  }

  /** Returns the tree's memory now, and not when it is collected. After it, every other method throws. */
  dispose(): void {
    this.#tree?.dispose();
    this.#tree = null;
    this.#source = { positions: [] };
  }

  #live(caller: string): Tree {
    if (!this.#tree) throw new Error(`${caller}: this tree has been disposed. Build a new one.`);
    return this.#tree;
  }
}

import { codedError } from '../errors/index.js';
import type { RayLike, Untagged, Vec3Like } from '../types/index.js';
import { blankHit, listHits, readFound, readShapeHit } from './found.js';
import type {
  Hit,
  OverlapShape,
  PackedHits,
  PackedRays,
  RaycastOptions,
  ShapeHit,
  ShapeOptions,
  SweepShape,
} from './hit-types.js';
import type { Mesh, MeshAttribute } from './mesh-types.js';
import { castPackedRays, HIT_FIELDS } from './packed-rays.js';
import { type Query, sharedQuery } from './query.js';
import { readHit, writePoint, writeRay, writeRaycastOptions } from './ray-record.js';
import { packAttribute, readIndices } from './read.js';
import { Tree } from './tree.js';

/**
 * A tree of boxes over a mesh's triangles, for rays, shapes and nearest points. Every answer is the one that testing
 * each triangle in double precision would give, and of two equally near triangles it names the lower.
 */
export class Bvh<Space = Untagged> {
  #tree: Tree | null;
  /** What `refit` reads. It is the mesh, not its array, which may be replaced or be computed when it is read. */
  #source: Pick<Mesh, 'positions'>;

  /** @internal */
  static treeOf(caller: string, bvh: Bvh): Tree {
    return bvh.#live(caller);
  }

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

  /** Every hit, nearest first. A ray through an edge or a vertex may hit each of the triangles that share it. */
  raycastAll(ray: RayLike<Space>, options?: RaycastOptions): Hit<Space>[] {
    const tree = this.#live('Bvh.raycastAll');
    const query = sharedQuery();
    return query.beginRay('Bvh.raycastAll', ray, options, true) ? listHits(run(query, tree), readFound) : [];
  }

  /** `raycast` for each of a list of rays. */
  raycastMany(rays: readonly RayLike<Space>[], options?: RaycastOptions): (Hit<Space> | null)[];
  /** `raycast` for rays in flat arrays, into flat arrays. With `out`, which may be longer, it makes no new ones. */
  raycastMany(rays: PackedRays, options?: RaycastOptions, out?: PackedHits): PackedHits;
  raycastMany(rays: readonly RayLike[] | PackedRays, options?: RaycastOptions, out?: PackedHits) {
    const caller = 'Bvh.raycastMany';
    const tree = this.#live(caller);
    if (Array.isArray(rays)) return rays.map((ray) => castRay(caller, tree, ray, options));
    const hit = blankHit();
    return castPackedRays(
      caller,
      rays as PackedRays,
      HIT_FIELDS,
      (ray) => castRay(caller, tree, ray, options, hit),
      out,
    );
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
   * The first touch of a sphere or a capsule that moves by `displacement`, or `null`, which leaves `out` as it was. A
   * triangle that it touches at the start counts only if the displacement goes deeper, and gives a `distance` of 0 and
   * a `depth`. So a shape slides along what it rests on, and over the edges inside a flat floor.
   */
  sweep(
    shape: SweepShape<Space>,
    displacement: Vec3Like<Space, 'direction'>,
    options?: ShapeOptions,
    out?: ShapeHit<Space>,
  ): ShapeHit<Space> | null {
    const tree = this.#live('Bvh.sweep');
    const query = sharedQuery();
    if (!query.beginSweep('Bvh.sweep', shape, displacement, options)) return null;
    const { best } = run(query, tree);
    return best ? readShapeHit(query, best, out) : null;
  }

  /**
   * A hit for each triangle that a sphere, a capsule or a box touches, deepest first. The mesh is a surface: a shape
   * that is wholly inside it touches nothing.
   */
  overlap(shape: OverlapShape<Space>, options?: ShapeOptions): ShapeHit<Space>[] {
    const tree = this.#live('Bvh.overlap');
    const query = sharedQuery();
    return query.beginOverlap('Bvh.overlap', shape, options) ? listHits(run(query, tree), readShapeHit) : [];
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
    if (!this.#tree) throw codedError(Error, 'disposed', caller, 'this tree has been disposed. Build a new one.');
    return this.#tree;
  }
}

function castRay(caller: string, tree: Tree, ray: RayLike, options?: RaycastOptions, out?: Hit): Hit | null {
  const { memory, header } = tree;
  writeRaycastOptions(caller, memory, header, options);
  if (!writeRay(caller, memory, header, ray)) return null;
  tree.kernels.raycast(header);
  return readHit(memory, header, out);
}

function run(query: Query, tree: Tree): Query {
  do tree.search(query);
  while (query.again());
  return query;
}

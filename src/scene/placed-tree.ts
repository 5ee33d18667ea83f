import { checkMatrices, loadAffine } from '../animation/pose/local-transforms.js';
import { mat4, vec3 } from '../math/index.js';
import { Bvh } from '../mesh/bvh.js';
import { readFound, readShapeHit } from '../mesh/found.js';
import type { Query } from '../mesh/query.js';
import type { Tree } from '../mesh/tree.js';
import type { Mat4, Mat4Like, Vec3 } from '../types/index.js';
import { type Boxes, blankBox, enclosePath, includeBox, placeBox } from './boxes.js';
import { blendPlacements, haveSameAxes, mostStretch } from './placement.js';
import type { SceneHit, SceneShapeHit } from './scene-types.js';
import type { Member, Snapshot } from './snapshot.js';

const IDENTITY = /* @__PURE__ */ mat4.identity();
const blended = /* @__PURE__ */ mat4.identity();
const laterBox = /* @__PURE__ */ blankBox();
const farthest: Vec3 = [0.5, 0.5, 0.5];

/** One placing of a `Bvh`. */
export class PlacedTree implements Member {
  readonly object: Bvh;
  readonly #tree: Tree;
  readonly #order: number;
  readonly #matrix = mat4.identity();
  readonly #box: number[];
  #boxRefit: number;
  /** `null` since it was last moved. */
  #latest: TreeSnapshot | null = null;

  constructor(caller: string, bvh: Bvh, order: number) {
    this.object = bvh;
    this.#tree = Bvh.treeOf(caller, bvh);
    this.#order = order;
    this.#box = this.#tree.bounds(blankBox());
    this.#boxRefit = this.#tree.lastRefit;
  }

  get order(): number {
    return this.#order;
  }

  get tree(): Tree {
    return this.#tree;
  }

  get transform(): Readonly<Mat4> {
    return mat4.clone(this.#matrix);
  }

  set transform(matrix: Mat4Like) {
    checkMatrices('SceneEntry', 'transform', matrix, 1);
    loadAffine(matrix, 0, this.#matrix);
    this.#latest = null;
  }

  /** Round the triangles as they are now, in their own space. */
  get box(): readonly number[] {
    if (this.#tree.lastRefit > this.#boxRefit) {
      this.#tree.bounds(this.#box);
      this.#boxRefit = this.#tree.lastRefit;
    }
    return this.#box;
  }

  capture(spare: TreeSnapshot | null): TreeSnapshot {
    this.#latest ??= (spare ?? new TreeSnapshot(this)).take(this.#matrix);
    return this.#latest;
  }
}

class TreeSnapshot implements Snapshot {
  readonly entry: PlacedTree;
  firstTick = -1;
  lastTick = -1;
  readonly #matrix = mat4.identity();
  #isInPlace = true;

  constructor(entry: PlacedTree) {
    this.entry = entry;
  }

  take(matrix: Mat4): this {
    mat4.copy(matrix, this.#matrix);
    this.#isInPlace = haveSameAxes(matrix, IDENTITY) && matrix[12] === 0 && matrix[13] === 0 && matrix[14] === 0;
    this.firstTick = -1;
    return this;
  }

  enclose(later: TreeSnapshot, boxes: Boxes, at: number): void {
    const { box } = this.entry;
    placeBox(box, this.#matrix, boxes, at);
    if (later === this || !(box[0] <= box[3])) return;
    if (haveSameAxes(this.#matrix, later.#matrix)) {
      placeBox(box, later.#matrix, laterBox, 0);
      includeBox(laterBox, 0, boxes, at);
      return;
    }
    for (let axis = 0; axis < 3; axis++) farthest[axis] = Math.max(-box[axis], box[axis + 3]);
    const radius = vec3.length(farthest) * mostStretch(this.#matrix, later.#matrix);
    enclosePath(this.#matrix, later.#matrix, radius, boxes, at);
  }

  search(later: TreeSnapshot, share: number, caller: string, query: Query, object: number): void {
    const tree = Bvh.treeOf(caller, this.entry.object);
    if (this.#isInPlace && later.#isInPlace) tree.search(query, undefined, object);
    else if (later === this) tree.search(query, this.#matrix, object);
    else tree.search(query, blendPlacements(this.#matrix, later.#matrix, share, blended), object);
  }

  read(_later: TreeSnapshot, _share: number, query: Query, found: number, isShape: boolean, out?: SceneHit): SceneHit {
    if (out?.mesh) out.mesh = out.joint = out.node = undefined;
    return (isShape ? readShapeHit(query, found, out as SceneShapeHit) : readFound(query, found, out)) as SceneHit;
  }
}

import { mat4 } from '../../math/index.js';
import type { Mat4 } from '../../types/index.js';
import { ORIGIN } from '../deform/deformer.js';
import type { DrawnMesh } from '../model/rig.js';
import { Pose } from '../pose/pose.js';
import type { Runtime } from './runtime.js';

/** An instance this many times its own size from the origin has lost five bits of its floats. */
const FAR = 32;

/** The inside of a `ModelInstance`: its pose, and what is kept of it until it changes. */
export class InstanceState {
  readonly runtime: Runtime;
  readonly pose: Pose;
  readonly #hull = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
  readonly #partHulls: number[] = [];
  #hullStamp = 0;
  #origin = ORIGIN;
  #originStamp = 0;
  #matrices: Float64Array | undefined;
  #matricesStamp = 0;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.pose = new Pose(runtime.rig);
  }

  /** A copy of the world matrices, the nodes' and then the slots', for those who ask for them one at a time. */
  get matrices(): Float64Array {
    const { workspace } = this.runtime;
    this.#matrices ??= new Float64Array(workspace.matrixBytes / 8);
    if (this.#matricesStamp !== this.pose.stamp) {
      workspace.enter(this.pose);
      this.#matrices.set(new Float64Array(workspace.memory.buffer, workspace.worlds, this.#matrices.length));
      this.#matricesStamp = this.pose.stamp;
    }
    return this.#matrices;
  }

  /** The world matrix of a node, or the transform for −1. */
  worldMatrix(node: number, out?: Mat4): Mat4 {
    return node < 0
      ? mat4.load(this.pose.stored, this.pose.transformAt, out)
      : mat4.load(this.matrices, node * 16, out);
  }

  mirrors(part: DrawnMesh): boolean {
    const { workspace } = this.runtime;
    workspace.enterSlots(this.pose);
    return workspace.mirrors(part);
  }

  /** The two corners of a box that holds every mesh, hidden or not. With linear skinning it costs no vertex. */
  get hull(): readonly number[] {
    if (this.#hullStamp !== this.pose.stamp) this.#findHull();
    return this.#hull;
  }

  /** As `hull`, for each part. */
  get partHulls(): readonly number[] {
    if (this.#hullStamp !== this.pose.stamp) this.#findHull();
    return this.#partHulls;
  }

  /** The point to measure floats from, so that they keep their digits: the world's origin, unless that is far off. */
  get origin(): readonly number[] {
    if (this.#originStamp !== this.pose.stamp) this.#spanLinear();
    return this.#origin;
  }

  /** Writes the two corners of the smallest box round the vertices of those parts that `includes` takes. */
  measure(parts: readonly DrawnMesh[], includes: (part: DrawnMesh) => boolean, out: number[]): number[] {
    const { origin } = this;
    this.runtime.deformer.measure(this.pose, parts, includes, origin, out);
    for (let cell = 0; cell < 6; cell++) out[cell] += origin[cell % 3];
    return out;
  }

  /** Finds the hulls that linear skinning would have, and from them the origin. */
  #spanLinear(): void {
    const hull = this.#hull;
    this.runtime.shapes.span(this.pose, this.#partHulls);
    unite(this.#partHulls, hull);
    const size = sizeOf(hull);
    const far = size >= 0 && distanceOf(hull) > size * FAR;
    this.#origin = far ? roundMiddleOf(hull, size) : ORIGIN;
    this.#originStamp = this.pose.stamp;
  }

  #findHull(): void {
    const hull = this.#hull;
    const partHulls = this.#partHulls;
    const { origin } = this;
    if (this.pose.dualQuaternion && sizeOf(hull) >= 0) {
      // A vertex swings round its joints, out of their boxes, so only skinning it shows where it is.
      const margin = sizeOf(hull) * 1e-5 + distanceOf(hull) * (origin === ORIGIN ? 1e-5 : 1e-14);
      for (const part of this.runtime.rig.drawnMeshes) {
        if (part.skin === null) continue;
        this.measure([part], () => true, hull);
        for (let cell = 0; cell < 6; cell++) {
          partHulls[part.index * 6 + cell] = hull[cell] + (cell < 3 ? -margin : margin);
        }
      }
      unite(partHulls, hull);
    }
    this.#hullStamp = this.pose.stamp;
  }
}

const sizeOf = (box: readonly number[]) => Math.max(box[3] - box[0], box[4] - box[1], box[5] - box[2]);
const distanceOf = (box: readonly number[]) => Math.max(Math.abs(box[0]), Math.abs(box[1]), Math.abs(box[2]));

/** A point near the box's middle with few digits, so that taking it off and adding it again rounds nothing. */
function roundMiddleOf(box: readonly number[], size: number): number[] {
  const step = 2 ** Math.floor(Math.log2(size));
  return [0, 1, 2].map((axis) => (step > 0 ? Math.round((box[axis] + box[axis + 3]) / 2 / step) * step : box[axis]));
}

function unite(boxes: readonly number[], out: number[]): void {
  for (let axis = 0; axis < 3; axis++) {
    let min = Infinity;
    let max = -Infinity;
    for (let at = axis; at < boxes.length; at += 6) {
      if (boxes[at] < min) min = boxes[at];
      if (boxes[at + 3] > max) max = boxes[at + 3];
    }
    out[axis] = min;
    out[axis + 3] = max;
  }
}

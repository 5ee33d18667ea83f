import { ORIGIN } from '../deform/skin-palette.js';
import type { PlacedPose } from '../matrices/placed-pose.js';
import type { Runtime } from './runtime.js';

/** An instance this many times its own size from the origin has lost five bits of its floats. */
const FAR = 32;
const LARGEST_FLOAT = 3.4e38;

const bits = /* @__PURE__ */ new DataView(new ArrayBuffer(8));

/** Where a posed instance lies, for queries, kept until it changes. A box is its two corners. */
export class Extent {
  readonly #runtime: Runtime;
  readonly #placed: PlacedPose;
  readonly #hull = [0.5, 0.5, 0.5, 0.5, 0.5, 0.5];
  readonly #meshHulls: number[] = [];
  #hullVersion = 0;
  #farOrigin: number[] | undefined;
  #isFar = false;
  #originVersion = 0;
  /** Queries go back and forth through a crowd, so an instance that they come near keeps a copy of its palette. */
  #palette: Float64Array | undefined;
  #paletteVersion = 0;
  #wasQueried = false;

  constructor(runtime: Runtime, placed: PlacedPose) {
    this.#runtime = runtime;
    this.#placed = placed;
  }

  /** A box that holds every mesh that the pose shows, `visible` or not. It costs no vertex. */
  get hull(): readonly number[] {
    if (this.#hullVersion !== this.#placed.version) this.#findHulls();
    return this.#hull;
  }

  /** As `hull`, for each mesh. It is empty for one that the pose does not show, or has thrown past the floats. */
  get meshHulls(): readonly number[] {
    if (this.#hullVersion !== this.#placed.version) this.#findHulls();
    return this.#meshHulls;
  }

  /** The point to measure floats from, so that they keep their digits: the world's origin, unless that is far off. */
  get origin(): readonly number[] {
    if (this.#originVersion !== this.#placed.version) this.#spanLinear();
    return this.#isFar ? (this.#farOrigin as number[]) : ORIGIN;
  }

  /** Brings the workspace's palette and morph weights to this instance. */
  enterPalette(): void {
    const { workspace } = this.#runtime;
    const placed = this.#placed;
    if (workspace.hasPalette(placed)) return;
    if (this.#paletteVersion === placed.version) workspace.restorePalette(placed, this.#palette as Float64Array);
    else workspace.resolvePalette(placed);
  }

  /** As `enterPalette`, for a query that has come near. */
  enterForQuery(): void {
    if (this.#placed.dualQuaternion) this.#runtime.clusters.duals.enter(this.#placed);
    this.enterPalette();
    this.#keepPalette();
    this.#wasQueried = true;
  }

  /** Writes the smallest box round the vertices of the meshes that are shown, and `visible` in a list of them all. */
  measure(meshes: readonly { readonly visible: boolean }[], out: number[]): number[] {
    const { origin } = this;
    const { rig, deformer, workspace } = this.#runtime;
    this.enterPalette();
    empty(out, 0);
    for (let index = 0; index < meshes.length; index++) {
      const mesh = rig.drawnMeshes[index];
      if (meshes[index].visible && workspace.shows(mesh)) deformer.enclose(this.#placed, mesh, origin, out);
    }
    for (let cell = 0; cell < 6; cell++) out[cell] += origin[cell % 3];
    return out;
  }

  #keepPalette(): void {
    if (this.#paletteVersion === this.#placed.version) return;
    const view = this.#runtime.workspace.viewPalette();
    this.#palette ??= new Float64Array(view.length);
    this.#palette.set(view);
    this.#paletteVersion = this.#placed.version;
  }

  /** Finds the hulls that linear skinning would have, and from them the origin. */
  #spanLinear(): void {
    const { rig, workspace, clusters } = this.#runtime;
    const hull = this.#hull;
    const meshHulls = this.#meshHulls;
    this.enterPalette();
    // What a query came near in the last pose, one will likely come near in this.
    if (this.#wasQueried) this.#keepPalette();
    this.#wasQueried = false;
    clusters.span(meshHulls, hull);
    if (rig.mayHide || !fitsFloats(hull, 0)) {
      for (let index = 0; index < rig.drawnMeshes.length; index++) {
        if (!workspace.shows(rig.drawnMeshes[index]) || !fitsFloats(meshHulls, index * 6)) empty(meshHulls, index * 6);
      }
      unite(meshHulls, hull);
    }
    this.#findOrigin();
    this.#originVersion = this.#placed.version;
  }

  /** Far off, it is a point near the hull's middle with few digits, so that taking it off and adding it rounds nothing. */
  #findOrigin(): void {
    const hull = this.#hull;
    const size = Math.max(hull[3] - hull[0], hull[4] - hull[1], hull[5] - hull[2]);
    this.#isFar = size >= 0 && Math.max(Math.abs(hull[0]), Math.abs(hull[1]), Math.abs(hull[2])) > size * FAR;
    if (!this.#isFar) return;
    // The size's exponent alone is the power of two at or below it.
    bits.setFloat64(0, size);
    bits.setUint32(0, bits.getUint32(0) & 0x7ff00000);
    bits.setUint32(4, 0);
    const step = bits.getFloat64(0);
    this.#farOrigin ??= [0.5, 0.5, 0.5];
    for (let axis = 0; axis < 3; axis++) {
      this.#farOrigin[axis] = step > 0 ? Math.round((hull[axis] + hull[axis + 3]) / 2 / step) * step : hull[axis];
    }
  }

  #findHulls(): void {
    if (this.#originVersion !== this.#placed.version) this.#spanLinear();
    if (this.#placed.dualQuaternion) {
      // A vertex swings round its joints, out of their boxes.
      const { rig, clusters } = this.#runtime;
      const meshHulls = this.#meshHulls;
      clusters.duals.enter(this.#placed);
      this.enterPalette();
      for (let index = 0, at = 0; index < rig.drawnMeshes.length; index++, at += 6) {
        const mesh = rig.drawnMeshes[index];
        if (mesh.skin !== null && meshHulls[at] <= meshHulls[at + 3]) clusters.spanDuals(mesh, meshHulls, at);
      }
      unite(meshHulls, this.#hull);
    }
    this.#hullVersion = this.#placed.version;
  }
}

function empty(boxes: number[], at: number): number[] {
  for (let cell = 0; cell < 6; cell++) boxes[at + cell] = cell < 3 ? Infinity : -Infinity;
  return boxes;
}

function fitsFloats(boxes: readonly number[], at: number): boolean {
  for (let cell = at; cell < at + 6; cell++) if (!(Math.abs(boxes[cell]) < LARGEST_FLOAT)) return false;
  return true;
}

function unite(boxes: readonly number[], out: number[]): void {
  empty(out, 0);
  for (let at = 0; at < boxes.length; at += 6) {
    for (let axis = 0; axis < 3; axis++) {
      if (boxes[at + axis] < out[axis]) out[axis] = boxes[at + axis];
      if (boxes[at + axis + 3] > out[axis + 3]) out[axis + 3] = boxes[at + axis + 3];
    }
  }
}

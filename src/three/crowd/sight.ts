import { type ArrayCamera, type Camera, Frustum, Matrix4, type PerspectiveCamera, Vector3 } from 'three';

const toClip = /* @__PURE__ */ new Matrix4();
const frustum = /* @__PURE__ */ new Frustum();
const middle = /* @__PURE__ */ new Vector3();

/** What a camera sees of a crowd's own space. */
export class Sight {
  camera: Camera | undefined;
  /** For each view, the normals and the constants of six planes. */
  readonly #frusta: Float64Array[] = [];
  readonly #eye = new Vector3();
  readonly #toWorld = new Matrix4();
  #zoom = 1;

  /** Without a camera everything is seen, and near. */
  aim(camera: Camera | undefined, crowdToWorld: Matrix4, culls: boolean): void {
    this.camera = camera;
    const views = camera && culls ? ((camera as ArrayCamera).cameras ?? [camera]) : [];
    this.#frusta.length = views.length;
    if (!camera) return;
    camera.updateWorldMatrix(true, false);
    views.forEach((view, index) => {
      toClip.multiplyMatrices(view.projectionMatrix, view.matrixWorldInverse).multiply(crowdToWorld);
      this.#frusta[index] ??= new Float64Array(24);
      const { planes } = frustum.setFromProjectionMatrix(toClip, view.coordinateSystem, view.reversedDepth);
      this.#frusta[index].set(planes.flatMap(({ normal, constant }) => [...normal, constant]));
    });
    this.#eye.setFromMatrixPosition(camera.matrixWorld);
    this.#toWorld.copy(crowdToWorld);
    this.#zoom = (camera as PerspectiveCamera).zoom ?? 1;
  }

  /** Whether a renderer that draws with this camera sees no more than was kept. */
  covers(camera: Camera): boolean {
    return (
      camera === this.camera || Boolean((this.camera as ArrayCamera)?.cameras?.includes(camera as PerspectiveCamera))
    );
  }

  /** Whether it may see the box whose two corners begin at `at`. */
  sees(corners: Float32Array, at: number): boolean {
    for (const planes of this.#frusta) if (meets(planes, corners, at)) return true;
    return this.#frusta.length === 0;
  }

  /** To a box's middle, in the world's units. A zoom brings things nearer, as it does for three.js's `LOD`. */
  distanceTo(corners: Float32Array, at: number): number {
    if (!this.camera) return 0;
    middle.set(corners[at] + corners[at + 3], corners[at + 1] + corners[at + 4], corners[at + 2] + corners[at + 5]);
    return middle.multiplyScalar(0.5).applyMatrix4(this.#toWorld).distanceTo(this.#eye) / this.#zoom;
  }
}

function meets(planes: Float64Array, corners: Float32Array, at: number): boolean {
  for (let plane = 0; plane < 24; plane += 4) {
    const x = planes[plane] * corners[planes[plane] > 0 ? at + 3 : at];
    const y = planes[plane + 1] * corners[planes[plane + 1] > 0 ? at + 4 : at + 1];
    const z = planes[plane + 2] * corners[planes[plane + 2] > 0 ? at + 5 : at + 2];
    if (x + y + z + planes[plane + 3] < 0) return false;
  }
  return true;
}

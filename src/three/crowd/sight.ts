import { type ArrayCamera, type Box3, type Camera, Frustum, Matrix4, type PerspectiveCamera, Vector3 } from 'three';

const toClip = /* @__PURE__ */ new Matrix4();
const middle = /* @__PURE__ */ new Vector3();

/** What a camera sees of a crowd's own space. */
export class Sight {
  camera: Camera | undefined;
  readonly #frusta: Frustum[] = [];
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
      this.#frusta[index] ??= new Frustum();
      this.#frusta[index].setFromProjectionMatrix(toClip, view.coordinateSystem, view.reversedDepth);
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

  sees(box: Box3): boolean {
    for (const frustum of this.#frusta) if (frustum.intersectsBox(box)) return true;
    return this.#frusta.length === 0;
  }

  /** In the world's units. A zoom brings things nearer, as it does for three.js's `LOD`. */
  distanceTo(box: Box3): number {
    return this.camera ? box.getCenter(middle).applyMatrix4(this.#toWorld).distanceTo(this.#eye) / this.#zoom : 0;
  }
}

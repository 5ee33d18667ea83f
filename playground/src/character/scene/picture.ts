import * as THREE from 'three';
import { mat4, type Quat } from 'trihedron';
import type { Camera, Size } from '../../stage/camera.js';
import { element } from '../../ui/dom.js';
import type { Performer, Settings } from '../posing.js';
import type { Survey } from '../work/survey.js';
import { Body } from './body.js';
import { colorOf } from './color.js';
import { Platform } from './platform.js';
import { Skeleton } from './skeleton.js';

/** A performer, and the camera that sees it. */
export interface Shot {
  readonly performer: Performer;
  readonly camera: Camera;
  readonly tilt: Quat;
}

/** One performer's scene. It keeps its objects for as long as they are of the same file. */
class Stand {
  readonly scene = new THREE.Scene();
  readonly #platform = new Platform();
  #asset: Performer['asset'] | null = null;
  #survey: Survey | null = null;
  #body: Body | null = null;
  #skeleton: Skeleton | null = null;

  constructor() {
    const sun = new THREE.DirectionalLight('white', 1.9);
    sun.position.set(1.5, 5, 3);
    sun.castShadow = true;
    Object.assign(sun.shadow.camera, { left: -1.3, right: 1.3, bottom: -1.3, top: 1.8, far: 12 });
    this.scene.add(sun, new THREE.HemisphereLight('white', 'darkgray', 1.7), this.#platform.object);
  }

  show({ performer, tilt }: Shot, { showsSkeleton, marked }: Settings): void {
    const { asset } = performer;
    if (asset !== this.#asset) {
      this.#body?.dispose();
      // If the body cannot be made, the next frame shows the skeleton alone.
      [this.#asset, this.#body] = [asset, null];
      if (asset.isDrawn) this.#body = new Body(asset.look);
      if (this.#body) this.scene.add(this.#body.crowd);
    }
    if (!this.#skeleton || asset.survey !== this.#survey) {
      this.#skeleton?.dispose();
      this.#skeleton = new Skeleton(asset);
      this.#survey = asset.survey;
      this.scene.add(this.#skeleton.object);
    }
    this.#body?.follow(performer.figure);
    this.#platform.follow(performer.travel, tilt);
    this.#skeleton.object.visible = showsSkeleton || marked !== null || !this.#body;
    this.#skeleton.follow(performer, marked);
  }
}

/** The character and its source, drawn by three.js. */
export class Picture {
  readonly canvas: HTMLCanvasElement;
  readonly #renderer: THREE.WebGLRenderer;
  readonly #camera = new THREE.Camera();
  readonly #stands = [new Stand(), new Stand()];

  /** `null` without WebGL 2, of which three.js would log an error. */
  static create(): Picture | null {
    const canvas = element('canvas');
    const context = canvas.getContext('webgl2', { alpha: false });
    return context && new Picture(canvas, context);
  }

  private constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext) {
    this.canvas = canvas;
    this.#renderer = new THREE.WebGLRenderer({ canvas, context });
    this.#renderer.shadowMap.enabled = true;
    this.#camera.matrixAutoUpdate = false;
    this.#renderer.autoClear = false;
  }

  /** The character's shot, and then the source's, if there are any. */
  draw(shots: readonly Shot[], settings: Settings, size: Size): void {
    const renderer = this.#renderer;
    const [width, height] = [size.width, size.height].map((side) => Math.round(side * Math.min(devicePixelRatio, 2)));
    if (width !== this.canvas.width || height !== this.canvas.height) renderer.setSize(width, height, false);
    renderer.setClearColor(colorOf('stage'));
    renderer.clear();
    for (const [index, shot] of shots.entries()) {
      this.#camera.matrix.fromArray(mat4.invertRigid(shot.camera.view));
      this.#camera.projectionMatrix.fromArray(shot.camera.lens);
      this.#camera.updateMatrixWorld(true);
      this.#stands[index].show(shot, settings);
      renderer.render(this.#stands[index].scene, this.#camera);
    }
  }
}

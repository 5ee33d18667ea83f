import { cameras, mat4, type Plane, ray3, type Vec3, vec3 } from 'trihedron';
import { element } from '../ui/dom.js';
import { onArrowKeys, onDrag } from '../ui/drag.js';
import { type Camera, type Size, worldToClip } from './camera.js';

export interface HandleOptions {
  readonly label: string;
  /** Where the handle is now, or `null` to hide it. */
  at(): Vec3 | null;
  /** Every call of one drag has the same `gesture`. */
  move(to: Vec3, gesture?: object): void;
  /** The normal of the plane in which it slides. Without one it slides across the view. */
  readonly normal?: Vec3;
}

const pixelsPerKey = 12;

/** A ring over a point of the scene, which the pointer or the arrow keys move. */
export class Handle {
  readonly element: HTMLElement;
  readonly #options: HandleOptions;
  #seen: { camera: Camera; size: Size } | null = null;

  constructor(options: HandleOptions, onMove: () => void) {
    this.#options = options;
    this.element = element('button', {
      type: 'button',
      class: 'handle',
      hidden: true,
      title: options.label,
      'aria-label': options.label,
      'aria-description': 'Drag, or use the arrow keys.',
    });
    const slide = (from: Vec3 | null, right: number, down: number, gesture?: object): void => {
      const to = from && this.#slid(from, right, down);
      if (!to) return;
      options.move(to, gesture);
      onMove();
    };
    onDrag(this.element, (press) => {
      const at = options.at();
      const start = at && vec3.clone(at);
      return { move: (right, down) => slide(start, right, down, press) };
    });
    onArrowKeys(this.element, (right, down) => slide(options.at(), right * pixelsPerKey, down * pixelsPerKey));
  }

  place(camera: Camera, size: Size): void {
    this.#seen = { camera, size };
    const at = this.#options.at();
    const pixel = at && cameras.project(at, worldToClip(camera), size);
    this.element.hidden = !pixel;
    if (!pixel) return;
    // A handle that has left the picture waits at its edge, where it can be pulled back.
    this.element.style.left = `clamp(14px, ${pixel[0]}px, 100% - 14px)`;
    this.element.style.top = `clamp(14px, ${pixel[1]}px, 100% - 14px)`;
  }

  /** The point of the handle's plane that is seen so many pixels from `from`. */
  #slid(from: Vec3, right: number, down: number): Vec3 | null {
    if (!this.#seen) return null;
    const { camera, size } = this.#seen;
    const toClip = worldToClip(camera);
    const pixel = cameras.project(from, toClip, size);
    if (!pixel) return null;
    const normal = this.#options.normal ?? vec3.load(mat4.row(camera.view, 2));
    const plane: Plane = [normal[0], normal[1], normal[2], -vec3.dot(normal, from)];
    const ray = cameras.pickRay([pixel[0] + right, pixel[1] + down], toClip, size);
    const distance = ray3.intersectPlane(ray, plane);
    return distance === null ? null : ray3.at(ray, distance);
  }
}

/** Rounds to twentieths, so that the numbers stay short and special cases can be hit exactly. */
export function snap(point: Vec3, out: Vec3 = [0, 0, 0]): Vec3 {
  for (const axis of [0, 1, 2]) out[axis] = Math.round(point[axis] * 20) / 20;
  return out;
}

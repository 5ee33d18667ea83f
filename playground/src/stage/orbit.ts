import { cameras, mat4, radians, type Vec3, vec3 } from 'trihedron';
import { iconButton } from '../ui/controls.js';
import { element } from '../ui/dom.js';
import { onArrowKeys, onDrag } from '../ui/drag.js';
import type { Camera, Size } from './camera.js';

/** A place from which to look at `target`. The angles are in degrees. */
export interface Viewpoint {
  readonly yaw: number;
  readonly pitch: number;
  /** How far from the target the picture reaches, along its shorter side. */
  readonly radius: number;
  readonly target: Vec3;
}

const defaultViewpoint: Viewpoint = { yaw: 30, pitch: 20, radius: 2.4, target: [0, 0.8, 0] };
const halfAngle = radians(16);
const degreesPerPixel = 0.4;

export function clamp(value: number, min: number, max: number): number {
  return Math.min(Math.max(value, min), max);
}

/** A camera that the user turns round a point, by pointer, wheel, keys or buttons. */
export class Orbit {
  viewpoint: Viewpoint;
  /** Where the reset button leads. */
  home: () => Viewpoint;
  readonly #onChange: () => void;

  constructor(viewpoint: Partial<Viewpoint>, onChange: () => void) {
    const start = { ...defaultViewpoint, ...viewpoint };
    this.viewpoint = start;
    this.home = () => start;
    this.#onChange = onChange;
  }

  camera({ width, height }: Size): Camera {
    const { yaw, pitch, radius, target } = this.viewpoint;
    const distance = radius / Math.tan(halfAngle);
    const turn = mat4.chain(mat4.rotationX(radians(-pitch)), mat4.rotationY(radians(yaw)));
    const eye = vec3.add(target, mat4.transformDirection(turn, [0, 0, distance]));
    const aspect = width / height;
    const fovY = 2 * Math.atan(Math.tan(halfAngle) / Math.min(aspect, 1));
    const lens = cameras.perspective({ fovY, aspect, near: distance / 20, far: distance * 50 });
    return { view: cameras.lookAt({ eye, target }), lens };
  }

  set(change: Partial<Viewpoint>): void {
    const { yaw, pitch, radius, target } = { ...this.viewpoint, ...change };
    this.viewpoint = { yaw: yaw % 360, pitch: clamp(pitch, -85, 85), radius: clamp(radius, 0.05, 1e6), target };
    this.#onChange();
  }

  /** Listens on `surface`, and gives the buttons that do the same work. */
  attach(surface: HTMLElement, onTap?: (event: PointerEvent) => void): HTMLElement {
    const turn = ({ yaw, pitch }: Viewpoint, right: number, down: number): void =>
      this.set({ yaw: yaw - right * degreesPerPixel, pitch: pitch + down * degreesPerPixel });
    const zoom = (factor: number): void => this.set({ radius: this.viewpoint.radius * factor });

    surface.tabIndex = 0;
    surface.ariaDescription = 'Drag or use the arrow keys to turn the view.';
    surface.classList.add('turnable');
    onDrag(surface, () => {
      const start = this.viewpoint;
      return { move: (right, down) => turn(start, right, down), tap: onTap };
    });
    onArrowKeys(surface, (right, down) => turn(this.viewpoint, 12.5 * right, 12.5 * down));
    const onWheel = (event: WheelEvent): void => {
      event.preventDefault();
      zoom(Math.exp(clamp(event.deltaY, -100, 100) / 800));
    };
    surface.addEventListener('wheel', onWheel, { passive: false });
    return element(
      'div',
      { class: 'view-buttons' },
      iconButton('plus', 'Zoom in', () => zoom(0.8)),
      iconButton('minus', 'Zoom out', () => zoom(1.25)),
      iconButton('frame', 'Reset the view', () => this.set(this.home())),
    );
  }
}

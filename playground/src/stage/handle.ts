import { cameras, type Vec3, vec3 } from 'trihedron';
import { element } from '../ui/dom.js';
import { onArrowKeys, onDrag } from '../ui/drag.js';
import { type Camera, type Size, worldToClip } from './camera.js';
import { clamp } from './orbit.js';
import { type Manner, slideFrom } from './slide.js';

export interface HandleOptions extends Manner {
  readonly label: string;
  /** Where the handle is now, or `null` to hide it. */
  at(): Vec3 | null;
  /** The point from which `at` and `move` measure, if that is not the origin. */
  base?(): Vec3 | null;
  /** Every call of one drag has the same `gesture`. */
  move(to: Vec3, gesture?: object): void;
}

/** From the middle of a ring to the edge of what can be pressed. */
const reach = 18;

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
    const move = (to: Vec3 | null, gesture?: object): void => {
      if (!to) return;
      options.move(to, gesture);
      onMove();
    };
    onDrag(this.element, (press) => {
      const slide = this.#slide();
      return slide && { move: (right, down) => move(slide.dragged(right, down), press) };
    });
    onArrowKeys(this.element, (right, down) => move(this.#slide()?.stepped(right, down) ?? null));
  }

  /** `buttons` lie over the picture too, and the ring gives way to them. */
  place(camera: Camera, size: Size, buttons: HTMLElement | null): void {
    this.#seen = { camera, size };
    const at = this.#options.at();
    const pixel = at && cameras.project(vec3.add(at, this.#base()), worldToClip(camera), size);
    this.element.hidden = !pixel;
    if (!pixel) return;
    // A handle that has left the picture waits at its edge, where it can be pulled back.
    let [x, y] = [clamp(pixel[0], 14, size.width - 14), clamp(pixel[1], 14, size.height - 14)];
    if (buttons?.offsetWidth) {
      const { offsetLeft: left, offsetTop: top, offsetWidth: width, offsetHeight: height } = buttons;
      const beside = 2 * left + width > size.width ? Math.min(x, left - reach) : Math.max(x, left + width + reach);
      if (y > top - reach && y < top + height + reach) x = beside;
    }
    this.element.style.left = `${x}px`;
    this.element.style.top = `${y}px`;
  }

  #base(): Vec3 {
    return this.#options.base?.() ?? [0, 0, 0];
  }

  #slide() {
    const at = this.#options.at();
    return (
      at && this.#seen && slideFrom(vec3.clone(at), this.#base(), this.#seen.camera, this.#seen.size, this.#options)
    );
  }
}

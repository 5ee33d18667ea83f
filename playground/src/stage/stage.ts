import { element, oncePerFrame } from '../ui/dom.js';
import type { Camera, Size } from './camera.js';
import { type Frame, frame, noWebGl } from './frame.js';
import { Handle, type HandleOptions } from './handle.js';
import { placeLabels } from './labels.js';
import type { Orbit } from './orbit.js';
import { Renderer } from './renderer.js';
import { Sketch } from './sketch.js';

export interface StageOptions {
  /** What the picture shows, for those who cannot see it. */
  readonly description: string;
  /** Written in its corner. */
  readonly title?: string;
  /** A camera of the picture's own, in place of the one that the user turns. */
  camera?(size: Size): Camera;
  draw(sketch: Sketch, camera: Camera, size: Size): void;
}

/** A picture with its labels and handles. It is drawn only when `invalidate` says that something has changed. */
export class Stage {
  readonly element: HTMLElement;
  readonly invalidate: () => void;
  readonly #frame: Frame;
  readonly #handles: Handle[] = [];
  readonly #buttons: HTMLElement | null = null;

  /** Stages that are given the same `orbit` turn together. */
  constructor(options: StageOptions, orbit: Orbit, signal: AbortSignal) {
    const renderer = Renderer.acquire();
    this.invalidate = oncePerFrame(() => {
      const size = this.#frame.size();
      if (!renderer || !size) return;
      const camera = options.camera?.(size) ?? orbit.camera(size);
      const sketch = new Sketch();
      options.draw(sketch, camera, size);
      renderer.render(sketch, camera, size);
      placeLabels(this.#frame.labels, sketch, camera, size);
      for (const handle of this.#handles) handle.place(camera, size, this.#buttons);
    }, signal);
    this.#frame = frame(options.description, this.invalidate, signal);
    this.element = this.#frame.element;

    if (options.title) this.element.append(element('p', { class: 'stage-title' }, options.title));
    if (renderer) {
      this.#frame.surface.append(renderer.canvas);
      if (!options.camera) this.#buttons = this.element.appendChild(orbit.attach(this.#frame.surface));
      signal.addEventListener('abort', () => renderer.release());
    } else {
      this.element.append(element('p', { class: 'stage-message' }, noWebGl));
    }
  }

  /** `null` while it has no room. */
  size(): Size | null {
    return this.#frame.size();
  }

  addHandle(options: HandleOptions, onMove: () => void = this.invalidate): void {
    const handle = new Handle(options, onMove);
    this.#handles.push(handle);
    this.element.insertBefore(handle.element, this.#buttons);
  }
}

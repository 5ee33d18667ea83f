import { type Box, box3, type Vec3 } from 'trihedron';
import type { Camera, Size } from '../../stage/camera.js';
import type { HandleOptions } from '../../stage/handle.js';
import { Orbit, type Viewpoint } from '../../stage/orbit.js';
import type { Manner } from '../../stage/slide.js';
import { Stage, type StageOptions } from '../../stage/stage.js';
import * as controls from '../../ui/controls.js';
import { type Child, element, oncePerFrame, prose } from '../../ui/dom.js';
import { type Fact, factList } from '../../ui/facts.js';
import { type MatrixGridOptions, matrixGrid } from '../../ui/matrix-grid.js';

export interface Pane {
  /** The camera that the user turns, for a picture of this size. */
  camera(size: Size): Camera;
  handle(options: HandleOptions): void;
  /** A handle that moves `point` in place. `reach` is a box to stay in, or how far it may go along each axis. */
  dragPoint(label: string, point: Vec3, options?: Manner & { reach?: number | Box }): void;
  /** `null` until it is on the page. */
  size(): Size | null;
}

/**
 * What a lesson is built from. A lesson keeps its state in controls and plain values, and describes its pictures and
 * numbers by functions of them. After any input the kit calls those functions again.
 */
export class Kit {
  readonly panes = element('div', { class: 'panes' });
  readonly controls = element('div', { class: 'stack' });
  readonly numbers = element('div', { class: 'stack' });
  readonly #stages: Stage[] = [];
  readonly #readouts: (() => void)[] = [];
  readonly #signal: AbortSignal;
  readonly #showNumbers: () => void;
  readonly #redraw = (): void => {
    for (const stage of this.#stages) stage.invalidate();
  };
  readonly #changed = (): void => {
    this.#redraw();
    this.#showNumbers();
  };
  #orbit = new Orbit({}, this.#redraw);

  constructor(signal: AbortSignal) {
    this.#signal = signal;
    this.#showNumbers = oncePerFrame(() => {
      for (const show of this.#readouts) show();
    }, signal);
    // Some numbers are measured on a picture.
    addEventListener('resize', this.#showNumbers, { signal });
  }

  /** A picture. One without a `viewpoint` shares that of the pane before it, and turns with it. */
  pane({ viewpoint, ...options }: StageOptions & { viewpoint?: Partial<Viewpoint> }): Pane {
    if (viewpoint) this.#orbit = new Orbit(viewpoint, this.#redraw);
    const orbit = this.#orbit;
    const stage = new Stage(options, orbit, this.#signal);
    this.#stages.push(stage);
    this.panes.append(stage.element);
    const handle = (handleOptions: HandleOptions): void => stage.addHandle(handleOptions, this.#changed);
    return {
      camera: (size) => orbit.camera(size),
      size: () => stage.size(),
      handle,
      dragPoint(label, point, { reach = 4, ...manner } = {}) {
        const limits: Box =
          typeof reach === 'number' ? { min: [-reach, -reach, -reach], max: [reach, reach, reach] } : reach;
        handle({ label, snaps: true, ...manner, at: () => point, move: (to) => box3.closestPoint(to, limits, point) });
      },
    };
  }

  slider(options: controls.SliderOptions): controls.Control<number> {
    return this.#add(controls.slider(options, this.#changed));
  }

  segments<Value extends string>(options: controls.ChoiceOptions<Value>): controls.Control<Value> {
    return this.#add(controls.segments(options, this.#changed));
  }

  menu<Value extends string>(options: controls.ChoiceOptions<Value>): controls.Control<Value> {
    return this.#add(controls.menu(options, this.#changed));
  }

  checkbox(label: string, value: boolean): controls.Control<boolean> {
    return this.#add(controls.checkbox(label, value, this.#changed));
  }

  /** A row of buttons, each of which sets up a case worth seeing. */
  presets(actions: Readonly<Record<string, () => void>>): void {
    const buttons = Object.entries(actions).map(([label, act]) =>
      controls.button(label, () => {
        act();
        this.#changed();
      }),
    );
    this.controls.append(element('div', { class: 'row' }, ...buttons));
  }

  facts(facts: () => readonly Fact[]): void {
    this.readout(() => [factList(facts())]);
  }

  matrix(label: string, matrix: () => ArrayLike<number>, options?: MatrixGridOptions): void {
    const grid = matrixGrid(label.replaceAll('`', ''), options);
    const caption = element('p', { class: 'label' }, ...prose(label));
    this.readout(() => {
      grid.show(matrix());
      return [caption, grid.element];
    });
  }

  /** Anything else that follows the lesson's state. */
  readout(content: () => Child[]): void {
    const place = this.numbers.appendChild(element('div'));
    this.#readouts.push(() => place.replaceChildren(element('div', {}, ...content())));
    this.#showNumbers();
  }

  #add<Value>(control: controls.Control<Value>): controls.Control<Value> {
    this.controls.append(control.element);
    return control;
  }
}

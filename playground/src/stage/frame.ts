import { element } from '../ui/dom.js';
import { onThemeChange } from '../ui/theme.js';
import type { Size } from './camera.js';

/** The elements of one picture: a surface for its canvas, and a layer of labels over it. */
export interface Frame {
  readonly element: HTMLElement;
  readonly surface: HTMLElement;
  readonly labels: HTMLElement;
  /** `null` while it has no room. */
  size(): Size | null;
}

export const noWebGl = 'This picture needs WebGL 2, which the browser does not offer. The numbers still work.';

/** `redraw` is called when the frame's size or the theme changes. */
export function frame(description: string, redraw: () => void, signal: AbortSignal): Frame {
  const surface = element('div', { class: 'surface', role: 'img', 'aria-label': description });
  const labels = element('div', { class: 'labels', 'aria-hidden': 'true' });
  const observer = new ResizeObserver(redraw);
  observer.observe(surface);
  signal.addEventListener('abort', () => observer.disconnect());
  onThemeChange(redraw, signal);
  return {
    element: element('div', { class: 'stage' }, surface, labels),
    surface,
    labels,
    size() {
      const { clientWidth: width, clientHeight: height } = surface;
      return width > 0 && height > 0 ? { width, height } : null;
    },
  };
}

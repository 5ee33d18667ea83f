import { cameras, type Vec2, vec2 } from 'trihedron';
import { element } from '../ui/dom.js';
import { type Camera, type Size, worldToClip } from './camera.js';
import { clamp } from './orbit.js';
import type { Label } from './sketch.js';

const gap = 15;

/** Lays a sketch's labels over its picture as text, each clear of its point and of the labels before it. */
export function placeLabels(layer: HTMLElement, labels: readonly Label[], camera: Camera, size: Size): void {
  const toClip = worldToClip(camera);
  const visible = labels.flatMap(({ text, at, ink, awayFrom }) => {
    const pixel = cameras.project(at, toClip, size);
    if (!pixel || !(pixel[0] >= 0 && pixel[0] <= size.width && pixel[1] >= 0 && pixel[1] <= size.height)) return [];
    const behind = awayFrom && cameras.project(awayFrom, toClip, size);
    const away: Vec2 = behind ? vec2.normalize([pixel[0] - behind[0], pixel[1] - behind[1]]) : [0, -1];
    return [{ span: element('span', { 'data-ink': ink }, text), pixel, away }];
  });
  layer.replaceChildren(...visible.map(({ span }) => span));

  const boxes = visible.map(({ span, pixel, away }) => {
    const [width, height] = [span.offsetWidth, span.offsetHeight];
    const left = pixel[0] + away[0] * (gap + width / 2) - width / 2;
    const top = clamp(pixel[1] + away[1] * (gap + height / 2) - height / 2, 0, size.height - height);
    return { span, width, height, left: clamp(left, 2, size.width - width - 2), top, step: away[1] > 0 ? 4 : -4 };
  });
  for (const [index, box] of boxes.entries()) {
    const overlaps = (other: typeof box): boolean =>
      box.left < other.left + other.width &&
      other.left < box.left + box.width &&
      Math.abs(box.top - other.top) < box.height;
    while (boxes.slice(0, index).some(overlaps)) box.top += box.step;
    box.span.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
  }
}

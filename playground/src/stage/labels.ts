import { cameras, mat2, type Vec2, vec2 } from 'trihedron';
import { element } from '../ui/dom.js';
import { type Camera, type Size, worldToClip } from './camera.js';
import { clamp } from './orbit.js';
import type { Sketch } from './sketch.js';

interface Area extends Size {
  readonly left: number;
  top: number;
}

const gap = 15;
/** The sides of its point that a label tries, in eighths of a turn from its own. */
const turns = [0, 1, -1, 2, -2, 3, -3, 4].map((eighths) => mat2.rotation((eighths * Math.PI) / 4));

function overlap(a: Area, b: Area): boolean {
  return a.left < b.left + b.width && b.left < a.left + a.width && a.top < b.top + b.height && b.top < a.top + a.height;
}

function areaRound(pixels: readonly ArrayLike<number>[]): Area {
  const [across, down] = [0, 1].map((axis) => pixels.map((pixel) => pixel[axis]));
  const [left, top] = [Math.min(...across), Math.min(...down)];
  return { left, top, width: Math.max(...across) - left, height: Math.max(...down) - top };
}

/** Lays a sketch's labels over its picture as text, each clear of its point and of the labels before it. */
export function placeLabels(layer: HTMLElement, { labels, keptClear }: Sketch, camera: Camera, size: Size): void {
  const toClip = worldToClip(camera);
  const visible = labels.flatMap(({ text, at, ink, awayFrom }) => {
    const pixel = cameras.project(at, toClip, size);
    if (!pixel || !(pixel[0] >= 0 && pixel[0] <= size.width && pixel[1] >= 0 && pixel[1] <= size.height)) return [];
    const behind = awayFrom && cameras.project(awayFrom, toClip, size);
    const away: Vec2 = behind ? vec2.normalize([pixel[0] - behind[0], pixel[1] - behind[1]]) : [0, -1];
    return [{ span: element('span', { 'data-ink': ink }, text), pixel, away }];
  });
  layer.replaceChildren(...visible.map(({ span }) => span));

  const marks = keptClear
    .map((corners) =>
      areaRound(corners.map((corner) => cameras.project(corner, toClip, size)).filter((pixel) => pixel !== null)),
    )
    // One that fills the picture leaves a label nowhere to go, and is legible under it.
    .filter(({ width, height }) => Math.max(width, height) < 10 * gap);
  const boxes = visible.map(({ span, pixel, away }) => {
    const [width, height] = [span.offsetWidth, span.offsetHeight];
    const places = turns.map((turn): Area => {
      const [x, y] = mat2.transform(turn, away);
      const left = clamp(pixel[0] + x * (gap + width / 2) - width / 2, 2, size.width - width - 2);
      const top = clamp(pixel[1] + y * (gap + height / 2) - height / 2, 0, size.height - height);
      return { left, top, width, height };
    });
    return places.find((place) => !marks.some((mark) => overlap(place, mark))) ?? places[0];
  });
  for (const [index, box] of boxes.entries()) {
    const { span, away } = visible[index];
    const taken = [...marks, ...boxes.slice(0, index)];
    while (taken.some((other) => overlap(box, other))) box.top += away[1] > 0 ? 4 : -4;
    span.style.translate = `${Math.round(box.left)}px ${Math.round(box.top)}px`;
  }
}

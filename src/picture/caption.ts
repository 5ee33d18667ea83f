import { vec4 } from '../math/index.js';
import { fromHex } from './color.js';
import { SAMPLES, type Shape } from './shape.js';
import { Strokes } from './strokes.js';

/** Each digit is a path over six points, two across and three down, which are numbered row by row. */
const DIGITS = ['01540', '04', '013245', '0132354', '02315', '102354', '104532', '015', '0154023', '320154'];
const POINT = '44';
const COLOR = /* @__PURE__ */ fromHex(0xaab3c2);
/** In pixels: the distance from the corner, between a digit's points, and between digits. */
const INSET = 10;
const STEP = 5.5;
const GAP = 4;
const IN_FRONT = 4;

/** A time in seconds, in the upper left corner. */
export function caption(seconds: number): Shape {
  const points: number[] = [];
  const elements: number[] = [];
  let left = INSET;
  for (const character of seconds.toFixed(2)) {
    const path = DIGITS[Number(character)] ?? POINT;
    for (const [index, point] of Array.from(path, Number).entries()) {
      const vertex = points.length / 3;
      points.push((left + (point % 2) * STEP) * SAMPLES, (INSET + (point >> 1) * STEP) * SAMPLES, IN_FRONT);
      if (index > 0) elements.push(vertex - 1, vertex);
    }
    left += /[135]/.test(path) ? STEP + GAP : GAP;
  }
  const samples = Float64Array.from(points);
  return new Strokes({ samples, elements, ends: 2, width: 1.4, colorOf: (_, out) => vec4.copy(COLOR, out) });
}

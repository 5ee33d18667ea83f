import { transformPoints } from '../batch/index.js';
import { mat4, vec3, vec4 } from '../math/index.js';
import type { Camera } from './camera.js';
import { fromHex } from './color.js';
import { SAMPLES, type Shape } from './shape.js';
import { Strokes } from './strokes.js';
import type { Studio } from './studio.js';

const COLORS = [0xf03e3e, 0x40d050, 0x3d7bff];
/** The strokes of X, Y and Z, each as two ends in a square of side 2, with y down. */
const LETTERS = [
  [-1, -1, 1, 1, -1, 1, 1, -1],
  [-1, -1, 0, 0, 1, -1, 0, 0, 0, 0, 0, 1],
  [-1, -1, 1, -1, 1, -1, -1, 1, -1, 1, 1, 1],
];
/** In pixels: where the compass stands from the lower left corner, the length of its arms, and half a letter. */
const COMPASS = { inset: 72, arm: 42, letter: 4.5 };

/**
 * The two ends of each axis, which runs from the world's origin to a little past the model. There are none where the
 * origin is so far off that framing it would shrink the model.
 */
export function axisEnds({ origin, box }: Studio): Float64Array[] {
  if (vec3.length(origin) > 2) return [];
  return origin.map((start, axis) => {
    const length = Math.max(box.max[axis] - start + 0.12, 0.8);
    return Float64Array.from([...origin, ...origin.with(axis, start + length)]);
  });
}

export function sceneAxes(ends: readonly Float64Array[], camera: Camera): Shape[] {
  return ends.map((points, axis) => axisStrokes(axis, transformPoints(camera.toSamples, points)));
}

/** The three axes again, lettered, in a corner where nothing hides them. */
export function compass(camera: Camera): Shape[] {
  const { inset, arm, letter } = COMPASS;
  return LETTERS.map((strokes, axis) => {
    const [right, up] = mat4.column(camera.view, axis);
    const at = (distance: number, x = 0, y = 0) => [
      (inset + right * distance + x * letter) * SAMPLES,
      (camera.size.height - inset - up * distance + y * letter) * SAMPLES,
      2,
    ];
    const past = arm + (3 * letter) / Math.hypot(right, up);
    const marks = strokes.flatMap((x, index) => (index % 2 === 0 ? at(past, x, strokes[index + 1]) : []));
    return axisStrokes(axis, Float64Array.from([...at(0), ...at(arm), ...marks]));
  });
}

function axisStrokes(axis: number, samples: Float64Array): Shape {
  const color = fromHex(COLORS[axis]);
  const elements = Array.from({ length: samples.length / 3 }, (_, vertex) => vertex);
  return new Strokes({ samples, elements, ends: 2, width: 2, colorOf: (_, out) => vec4.copy(color, out) });
}

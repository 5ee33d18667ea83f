import { type Box, polygon3, triangle3, type Vec3, vec3 } from 'trihedron';
import type { Viewpoint } from '../stage/orbit.js';
import { drawAngle, drawGrid, drawPlumbLine } from '../stage/scenery.js';
import { box, polygons } from '../stage/shapes.js';
import { formatAngle, formatNumber, formatVector } from '../ui/format.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const origin: Vec3 = [0, 0, 0];
const upright: Vec3 = [0, 0, 1];
const level: Vec3 = [0, 1, 0];
const fromTheFront: Viewpoint = { yaw: 14, pitch: 16, radius: 2.8, target: [0.5, 0.9, 0] };

const sum: Part = {
  slug: 'sum',
  title: 'Sum',
  text: [
    'A vector is a length and a direction, with no place of its own. To add two, add their numbers in pairs, which is the same as walking one and then the other.',
    'Either order ends at the same point, so the two walks enclose a parallelogram.',
  ],
  task: 'Drag the tip of `b`. Drag anywhere else to turn the view.',
  build(kit) {
    const a: Vec3 = [2, 0.5, 0];
    const b: Vec3 = [0.5, 1.5, 0];
    const description = 'Two arrows, and their sum across the parallelogram that they make.';
    const pane = kit.pane({
      description,
      viewpoint: fromTheFront,
      draw(sketch) {
        const both = vec3.add(a, b);
        drawGrid(sketch);
        sketch.path([a, both, b], { dashed: true });
        sketch.arrow(origin, a, 'ink', 'a');
        sketch.arrow(origin, b, 'grip', 'b');
        sketch.arrow(origin, both, 'result', 'a + b');
      },
    });
    pane.dragPoint('The tip of b', b, { normal: upright });
    kit.facts(() => [
      ['`a`', formatVector(a)],
      ['`b`', formatVector(b)],
      ['`a + b`', formatVector(vec3.add(a, b)), true],
    ]);
  },
};

const dot: Part = {
  slug: 'dot',
  title: 'Dot',
  text: [
    'The dot product is one number: the two lengths times the cosine of the angle between them. It is positive while the vectors lean the same way, zero at a right angle, and negative beyond.',
    'Divided by the length of `a`, it is how far `b` reaches along `a`.',
  ],
  task: 'Swing `b` past the vertical.',
  mistakes: [
    'Taking the angle from `asin` of the cross product folds every angle past 90° back under it, and `acos` of the dot product loses half its digits near 0°. `atan2(|a × b|, a · b)` is right everywhere.',
  ],
  build(kit) {
    const a: Vec3 = [2.5, 0, 0];
    const b: Vec3 = [1.2, 1.6, 0];
    const hasAngle = (): boolean => vec3.length(b) > 0;
    const inWords = (angle: number): string => (hasAngle() ? formatAngle(angle) : 'none: b has no direction');
    const pane = kit.pane({
      description: 'Two arrows, the angle between them, and the projection of one on the other.',
      viewpoint: fromTheFront,
      draw(sketch) {
        const along = vec3.projectOnto(b, a);
        drawGrid(sketch);
        sketch.line(b, along, { dashed: true });
        sketch.arrow(origin, a, 'ink', 'a');
        sketch.arrow(origin, b, 'grip', 'b');
        sketch.arrow(origin, along, 'result', '', { width: 4.5 });
        sketch.label(
          vec3.lerp(origin, along, 0.5),
          'b along a',
          'result',
          vec3.add(vec3.lerp(origin, along, 0.5), level),
        );
        if (hasAngle()) drawAngle(sketch, origin, a, b, formatAngle(vec3.angleBetween(a, b)));
      },
    });
    pane.dragPoint('The tip of b', b, { normal: upright });
    kit.facts(() => [
      ['`a`', formatVector(a)],
      ['`b`', formatVector(b)],
      ['`a · b`', formatNumber(vec3.dot(a, b)), true],
      ['The angle, by `atan2`', inWords(vec3.angleBetween(a, b))],
      [
        'What `asin` says',
        inWords(Math.asin(Math.min(vec3.length(vec3.cross(vec3.normalize(a), vec3.normalize(b))), 1))),
      ],
    ]);
  },
};

const cross: Part = {
  slug: 'cross',
  title: 'Cross',
  text: [
    'The cross product is a vector at right angles to both, as long as the area of their parallelogram. Curl the fingers of your right hand from `a` to `b`, and it lies along your thumb.',
    'So it is zero for parallel vectors, and `b × a` points the other way.',
  ],
  task: 'Drag `b` across the line of `a`.',
  build(kit) {
    const a: Vec3 = [1.5, 0, 0];
    const b: Vec3 = [0.4, 0, -1.2];
    const pane = kit.pane({
      description: 'Two arrows on the ground, their parallelogram, and their cross product standing on it.',
      viewpoint: { yaw: 20, pitch: 30, radius: 2.6, target: [0.5, 0.3, 0] },
      draw(sketch) {
        drawGrid(sketch);
        sketch.solid(polygons([origin, a, vec3.add(a, b), b]), { color: 'result', opacity: 0.18, shading: 'plain' });
        sketch.arrow(origin, a, 'ink', 'a');
        sketch.arrow(origin, b, 'grip', 'b');
        sketch.arrow(origin, vec3.cross(a, b), 'result', 'a × b');
      },
    });
    pane.dragPoint('The tip of b', b, { normal: level });
    kit.facts(() => [
      ['`a`', formatVector(a)],
      ['`b`', formatVector(b)],
      ['`a × b`', formatVector(vec3.cross(a, b)), true],
      ['The parallelogram’s area', formatNumber(vec3.length(vec3.cross(a, b)))],
    ]);
  },
};

const reflection: Part = {
  slug: 'reflection',
  title: 'Reflection',
  text: [
    'A bounce keeps the part of `d` that runs along the surface, and reverses the part that runs into it. For a normal `n` of length 1, that part is `(d · n) n`.',
    'Taking it away once leaves a slide along the surface. Taking it away again gives the bounce: `r = d − 2(d · n) n`.',
  ],
  task: 'Drag the start of `d`. The two angles stay equal.',
  mistakes: [
    'The formula already holds its 2. Doubling again, often in a helper that has been handed `2(d · n)`, sends the ray off steeper and longer than it came.',
  ],
  build(kit) {
    const start: Vec3 = [-1.8, 1.4, 0];
    const surface = box([-2.2, -0.08, -1], [2.2, 0, 1]);
    const aboveSurface: Box = { min: [-2.4, 0.05, 0], max: [2.4, 2.4, 0] };
    const bounce = (): Vec3 => vec3.reflect(vec3.negate(start), level);
    const pane = kit.pane({
      description: 'An arrow that meets a surface, the surface’s normal, and the reflected arrow.',
      viewpoint: { ...fromTheFront, target: [0, 0.5, 0] },
      draw(sketch) {
        sketch.solid(surface, { color: 'floor' });
        sketch.path([origin, vec3.negate(start), bounce()], { dashed: true, onTop: true });
        sketch.label(vec3.lerp(vec3.negate(start), bounce(), 0.75), '−2(d · n) n', 'muted', [0, 0.5 * start[1], 0]);
        sketch.arrow(start, origin, 'grip');
        sketch.label(start, 'd', 'grip', origin);
        sketch.arrow(origin, level, 'ink', 'n');
        sketch.arrow(origin, bounce(), 'result', 'r');
        for (const ray of [start, bounce()]) {
          drawAngle(sketch, origin, level, ray, formatAngle(vec3.angleBetween(level, ray)));
        }
      },
    });
    pane.dragPoint('The start of d', start, { normal: upright, reach: aboveSurface });
    kit.facts(() => [
      ['`d`', formatVector(vec3.negate(start))],
      ['`d · n`', formatNumber(vec3.dot(vec3.negate(start), level))],
      ['`r`', formatVector(bounce()), true],
    ]);
  },
};

const triangle: Part = {
  slug: 'triangle',
  title: 'Triangle',
  text: [
    'A triangle’s normal is `(B − A) × (C − A)`, scaled to length 1. From the side that it points to, the corners A, B, C run counter-clockwise.',
    'That order is the winding. It is all that tells a GPU which side is the front.',
  ],
  task: 'Drag C across the edge AB.',
  mistakes: [
    'Half of one side times another is the area only where those two meet at a right angle. Half the length of their cross product is always the area.',
  ],
  build(kit) {
    const a: Vec3 = [-1.2, 0.5, 0.3];
    const b: Vec3 = [1.4, 0.5, 0.3];
    const c: Vec3 = [0.5, 0.5, -1.5];
    const winding = (): number => polygon3.winding([a, b, c], level);
    const pane = kit.pane({
      description: 'A triangle with arrows along its edges, and its normal.',
      viewpoint: { yaw: 12, pitch: 36, radius: 2.4, target: [0, 0.5, 0] },
      draw(sketch) {
        const middle = vec3.divideScalar(vec3.add(vec3.add(a, b), c), 3);
        drawGrid(sketch);
        sketch.solid(polygons([a, b, c]), { color: 'result', backColor: 'muted', opacity: 0.3, shading: 'plain' });
        for (const [index, corner] of [a, b, c].entries()) {
          sketch.arrow(corner, [b, c, a][index], 'ink', '', { width: 2 });
          sketch.label(corner, 'ABC'[index], 'ink', middle);
          drawPlumbLine(sketch, corner);
        }
        sketch.arrow(middle, vec3.add(middle, triangle3.normal(a, b, c)), 'result', winding() ? 'normal' : '');
      },
    });
    pane.dragPoint('Corner C', c, { normal: level, reach: 3 });
    kit.facts(() => [
      ['Normal', formatVector(triangle3.normal(a, b, c))],
      ['Winding, from above', ['clockwise: the back', 'none: a line', 'counter-clockwise'][winding() + 1], true],
      ['Area', formatNumber(triangle3.area(a, b, c))],
      ['Half of AB times AC', formatNumber((vec3.distance(a, b) * vec3.distance(a, c)) / 2)],
    ]);
  },
};

export const vectors: Lesson = { slug: 'vectors', title: 'Vectors', parts: [sum, dot, cross, reflection, triangle] };

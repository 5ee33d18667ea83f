import { cameras, type Mat4, mat4, radians, type Vec3 } from 'trihedron';
import type { Camera, Size } from '../stage/camera.js';
import { polygons, rectangle, samples } from '../stage/shapes.js';
import { Sketch } from '../stage/sketch.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const distances = [4, 25, 80, 160, 320];
/** Between each poster and its wall, in metres. */
const gap = 0.01;

function formatLength(meters: number): string {
  const [unit, size] = (
    [
      ['km', 1e3],
      ['m', 1],
      ['cm', 1e-2],
      ['mm', 1e-3],
    ] as const
  ).find(([, each]) => meters >= 0.995 * each) ?? ['µm', 1e-6];
  return `${Number((meters / size).toPrecision(2))} ${unit}`;
}

/** Five walls in a row. Each is as much larger as it is farther, so all look the same size. */
function drawWalls(sketch: Sketch): void {
  const square = (half: number) => polygons(rectangle(-half, -half, half, half));
  for (const [index, distance] of distances.entries()) {
    const tilt = mat4.chain(mat4.rotationY(radians(2.5)), mat4.rotationX(radians(1)));
    const wall = mat4.translateWorld(tilt, wallCenter(index, 0));
    sketch.solid(square(0.085 * distance), { matrix: wall, color: 'clay', shading: 'plain' });
    const poster = mat4.translateLocal(wall, [0, 0, gap]);
    sketch.solid(square(0.07 * distance), { matrix: poster, color: [0.16, 0.02, 0.5], shading: 'plain' });
  }
}

function wallCenter(index: number, height: number): Vec3 {
  return [(index - 2) * 0.19 * distances[index], height * distances[index], -distances[index]];
}

/** A field of view that holds the row of walls in a pane of any shape. */
function shapeOf({ width, height }: Size) {
  return { aspect: width / height, fovY: 2 * Math.atan(Math.max((0.5 * height) / width, 0.17)) };
}

/** The chart's units are powers of ten: of distance across, and of the depth step upward. */
const chart = { left: -3, right: 5, bottom: -7, top: 2 };

function chartCamera({ width, height }: Size): Camera {
  const across = (chart.right - chart.left) / Math.max(width - 90, 1);
  const up = (chart.top - chart.bottom) / Math.max(height - 66, 1);
  const sides = { left: chart.left - 62 * across, right: chart.right + 28 * across };
  const lens = cameras.orthographic({
    ...sides,
    bottom: chart.bottom - 34 * up,
    top: chart.top + 32 * up,
    near: -1,
    far: 1,
  });
  return { view: mat4.identity(), lens };
}

function drawChartFrame(sketch: Sketch): void {
  const { left, right, bottom, top } = chart;
  for (let x = left; x <= right; x++) {
    sketch.line([x, bottom, 0], [x, top, 0], { color: 'grid', width: 1, opacity: 0.3 });
    if (x % 2 === 0) sketch.label([x, bottom, 0], formatLength(10 ** x), 'muted', [x, top, 0]);
  }
  for (const y of [-6, -3, 0]) {
    sketch.line([left, y, 0], [right, y, 0], { color: 'grid', width: 1, opacity: 0.3 });
    sketch.label([left, y, 0], formatLength(10 ** y), 'muted', [right, y, 0]);
  }
  sketch.line([left, Math.log10(gap), 0], [right, Math.log10(gap), 0], { color: 'ink', dashed: true });
  sketch.label([-0.3, Math.log10(gap), 0], 'the 1 cm gap');
}

const fighting: Part = {
  slug: 'fighting',
  title: 'Z-fighting',
  stacked: true,
  text: [
    'Each poster hangs 1 cm in front of its wall. A depth buffer counts in steps, and where one step is longer than that gap, the two round to the same depth and the wall shows through.',
    'A lens spends its steps close to the near plane, so they grow with the square of the distance. Moving near out helps in proportion, while far hardly matters.',
    'Floats are finest near zero. Reversed depth puts zero at the far end, where the steps were coarsest. It helps only a float buffer, in a clip space that runs from 0 to 1, as here.',
  ],
  task: 'Drag near to the right. Then put it back, choose the 32-bit float, and tick “Reversed depth”.',
  build(kit) {
    const power = (label: string, min: number, max: number, value: number) =>
      kit.slider({ label, min, max, value, format: (exponent) => formatLength(10 ** exponent) });
    const near = power('Near', -3, 1, -1.7);
    const far = power('Far', 2, 5, 3.3);
    const options = { unorm16: '16 bits', unorm24: '24 bits', float32: '32-bit float' };
    const format = kit.segments({ label: 'Depth buffer', options, value: 'unorm24' });
    const reversed = kit.checkbox('Reversed depth', false);

    const depthOptions = () => ({ clipSpace: 'webgpu', reversedZ: reversed.value, format: format.value }) as const;
    const lens = (size: Size): Mat4 =>
      cameras.perspective({ ...shapeOf(size), near: 10 ** near.value, far: 10 ** far.value, ...depthOptions() });
    const stepAt = (distance: number): number =>
      cameras.depthResolution(distance, lens({ width: 1, height: 1 }), depthOptions());
    const isClipped = (distance: number): boolean => distance < 10 ** near.value || distance > 10 ** far.value;
    function verdict(distance: number): string {
      if (isClipped(distance)) return 'clipped';
      // The arithmetic before the buffer rounds too, by a step or two.
      return stepAt(distance) > gap ? 'fights' : stepAt(distance) > gap / 3 ? 'at risk' : 'clean';
    }

    kit.pane({
      description: 'Five posters on walls, from 4 to 320 metres away. Those that fight are broken into stripes.',
      camera: (size) => ({ view: mat4.identity(), lens: cameras.perspective({ ...shapeOf(size), near: 0.5 }) }),
      draw(sketch, { view }, size) {
        const walls = new Sketch();
        drawWalls(walls);
        const window = { sketch: walls, camera: { view, lens: lens(size), depth: depthOptions() } };
        sketch.solid(polygons(rectangle(-9, -9, 9, 9)), { matrix: mat4.translation([0, 0, -1]), window });
        for (const [index, distance] of distances.entries()) {
          sketch.label(wallCenter(index, 0.075), formatLength(distance));
          sketch.label(wallCenter(index, -0.075), verdict(distance), 'muted', wallCenter(index, 0));
        }
      },
    });

    // The walls are a strip, and the chart needs the height.
    kit.panes.style.gridTemplateRows = 'minmax(6.5rem, 1fr) 1.6fr';
    const plot = kit.pane({
      title: 'One step of depth, by distance',
      description: 'A chart of the size of a depth step against distance, from the near plane to the far plane.',
      camera: chartCamera,
      draw(sketch) {
        const pointAt = (x: number): Vec3 => [x, Math.log10(stepAt(10 ** x)), 0];
        const inChart = ([, y]: Vec3): boolean => y >= chart.bottom && y <= chart.top;
        const curve = samples(240, (t) => pointAt(near.value + t * (far.value - near.value)));
        drawChartFrame(sketch);
        sketch.path(curve.filter(inChart), { color: 'result', width: 2.5 });
        const walls = distances.filter((distance) => !isClipped(distance)).map(Math.log10);
        for (const point of walls.map(pointAt).filter(inChart)) sketch.dot(point, 'result');
        for (const [name, { value }] of Object.entries({ near, far })) {
          sketch.line([value, chart.bottom, 0], [value, chart.top, 0], { color: 'grip' });
          sketch.label([value, -4.5, 0], name, 'grip', [value + 1, -4.5, 0]);
        }
      },
    });
    for (const [name, plane] of Object.entries({ near, far })) {
      plot.handle({
        label: `The ${name} plane`,
        at: () => [plane.value, -4.5, 0],
        move([x]) {
          plane.value = x;
        },
      });
    }
    const stepInWords = (distance: number): string =>
      isClipped(distance) ? 'none: it is clipped' : formatLength(stepAt(distance));
    kit.facts(() => distances.map((distance) => [`One step at ${distance} m`, stepInWords(distance)]));
  },
};

export const depth: Lesson = { slug: 'depth', title: 'Z-fighting', parts: [fighting] };

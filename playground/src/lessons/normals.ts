import { cameras, type Mat3, type Mat4, mat3, mat4, type Vec3, vec3 } from 'trihedron';
import { transformDirections, transformNormals, transformPoints } from 'trihedron/batch';
import { clamp } from '../stage/orbit.js';
import { gamma } from '../stage/palette.js';
import { onSphere, samples, sheet, sphere } from '../stage/shapes.js';
import { formatAngle, formatVector } from '../ui/format.js';
import type { Lesson, Part } from './scaffold/lesson.js';

const underScale: Part = {
  slug: 'scale',
  title: 'Under a scale',
  text: [
    'Flatten a ball and its surface faces more nearly up, so its normals should rise. Sent through the same matrix as the vertices, they are flattened too, and lean the wrong way. The light follows them.',
    'The inverse transpose turns as the matrix does, but scales by the reciprocals. It keeps every normal at a right angle to its surface.',
  ],
  task: 'Drag the corner to squash the ball.',
  mistakes: [
    'A normal is not just a direction with `w = 0`. That passes for turns and even scales, which is why the fault lies hidden until something is stretched.',
  ],
  build(kit) {
    const ball = sphere();
    const corner: Vec3 = [1.5, 0.55, 0];
    const matrix = (): Mat4 => mat4.scaling([Math.max(corner[0], 0.2), Math.max(corner[1], 0.2), 1]);
    const rim = samples(23, (t): Vec3 => [Math.cos((23 * t * Math.PI) / 12), Math.sin((23 * t * Math.PI) / 12), 0]);
    const marked = rim[3];
    const tangent = (): Vec3 => vec3.normalize(mat4.transformDirection(matrix(), [-marked[1], marked[0], 0]));
    const ways = [
      { title: 'Wrong: by the matrix', one: mat4.transformDirection, all: transformDirections },
      { title: 'Right: by its inverse transpose', one: mat4.transformNormal, all: transformNormals },
    ].map(({ title, one, all }) => ({
      title,
      normalAt: (point: Vec3): Vec3 => vec3.normalize((one as typeof mat4.transformDirection)(matrix(), point)),
      normals: (): Float32Array => all(matrix(), ball.normals),
    }));

    for (const [index, { title, normalAt, normals }] of ways.entries()) {
      const pane = kit.pane({
        title,
        description: `${title}. A squashed ball, lit by its normals, which are drawn round its rim.`,
        viewpoint: index === 0 ? { yaw: 0, pitch: 6, radius: 2.05, target: [0, 0, 0] } : undefined,
        draw(sketch) {
          sketch.light = [0.25, 1, 0.25];
          sketch.solid({ ...ball, positions: transformPoints(matrix(), ball.positions), normals: normals() });
          for (const point of rim) {
            const foot = mat4.transformPoint(matrix(), point);
            if (point !== marked) sketch.line(foot, vec3.addScaled(foot, normalAt(point), 0.3));
          }
          const foot = mat4.transformPoint(matrix(), marked);
          const angle = formatAngle(vec3.angleBetween(tangent(), normalAt(marked)));
          const ends = [-0.7, 0.7].map((reach) => vec3.addScaled(foot, tangent(), reach));
          sketch.path(ends, { color: 'ink', onTop: true });
          sketch.arrow(foot, vec3.addScaled(foot, normalAt(marked), 0.8), 'result', angle);
        },
      });
      pane.handle({
        label: `The corner of the ${index ? 'right' : 'wrong'} ball`,
        normal: [0, 0, 1],
        at: () => [corner[0], -corner[1], 0],
        move: ([x, y]) => vec3.copy([clamp(x, 0.2, 1.8), clamp(-y, 0.2, 1.8), 0], corner),
      });
    }
    kit.facts(() => [
      ['Scale', formatVector([corner[0], corner[1], 1])],
      ...ways.map(
        ({ title, normalAt }) => [title, formatAngle(vec3.angleBetween(tangent(), normalAt(marked)))] as const,
      ),
    ]);
  },
};

/** What the normal map holds: a grid of round studs. */
function mapped(u: number, v: number): Vec3 {
  const [x, y] = [12 * u, 6 * v].map((cells) => 2.3 * ((cells % 1) - 0.5));
  const slope = 3 * Math.max(0, 1 - x * x - y * y);
  return vec3.normalize([slope * x, slope * y, 1]);
}

/** The map's middle faces +Z. */
const onBall = (u: number, v: number): Vec3 => onSphere(u - 0.5, v);

function frameAt(u: number, v: number): Mat3 {
  const alongU = vec3.cross([0, 1, 0], onBall(u, 0.5));
  return mat3.tangentFrame(onBall(u, v), alongU);
}

const tangentSpace: Part = {
  slug: 'tangent-space',
  title: 'Tangent space',
  stacked: true,
  text: [
    'A normal map stores each normal relative to the surface, so that one picture can wrap any shape. Its x runs along the tangent T, its y along the bitangent B, and its z straight out along the normal N. Most point nearly straight out, so such maps look blue.',
    'T, B and N are the columns of a matrix, which carries the stored normal onto the model. This ball is perfectly smooth: its bumps are only light.',
  ],
  task: 'Drag the point across the map.',
  build(kit) {
    const [columns, rows] = [240, 120];
    const overMap = (at: (u: number, v: number) => number[]): Float32Array =>
      new Float32Array(samples(rows, (v) => samples(columns, (u) => at(u, v))).flat(2));
    const ball = sheet(columns, rows, onBall);
    const normals = { frame: overMap((u, v) => mat3.transform(frameAt(u, v), mapped(u, v))), raw: overMap(mapped) };
    const colors = overMap((u, v) => [...mapped(u, v).map((part) => (part / 2 + 0.5) ** gamma), 1]);
    const map = { ...sheet(columns, rows, (u, v) => [2 * u, v, 0]), colors };
    const options = { frame: 'Through T, B, N', raw: 'As stored' };
    const use = kit.segments({ label: 'Light it with the normals', options, value: 'frame' });
    let [u, v] = [0.555, 0.56];
    const used = (): Vec3 => (use.value === 'raw' ? mapped(u, v) : mat3.transform(frameAt(u, v), mapped(u, v)));

    kit.pane({
      description: 'A smooth ball that looks bumpy, with the tangent, bitangent and normal at one point.',
      viewpoint: { yaw: -22, pitch: 4, radius: 1.45, target: [0, 0.15, 0] },
      draw(sketch) {
        sketch.light = [-0.6, 0.7, 0.6];
        sketch.solid({ ...ball, normals: normals[use.value] });
        const frame = mat4.translateWorld(mat4.fromMat3(frameAt(u, v)), onBall(u, v));
        sketch.axes(frame, { length: 0.55, names: ['T', 'B', 'N'] });
        sketch.arrow(onBall(u, v), vec3.addScaled(onBall(u, v), used(), 0.75), 'result', 'from the map');
      },
    });
    const flat = kit.pane({
      title: 'The normal map',
      description: 'The normal map as a picture: red for x, green for y and blue for z.',
      camera({ width, height }) {
        const half = Math.max(0.66, (1.08 * height) / width);
        const across = (half * width) / height;
        const sides = { left: 1 - across, right: 1 + across, bottom: 0.57 - half, top: 0.57 + half };
        return { view: mat4.identity(), lens: cameras.orthographic({ ...sides, near: -1, far: 1 }) };
      },
      draw: (sketch) => sketch.solid(map, { color: [1, 1, 1], shading: 'plain' }),
    });
    flat.handle({
      label: 'The point on the map',
      at: () => [2 * u, v, 0],
      move([x, y]) {
        [u, v] = [clamp(x / 2, 0, 1), clamp(y, 0, 1)];
      },
    });
    kit.facts(() => [
      ['Stored in the map', formatVector(mapped(u, v))],
      ['Used for the light', formatVector(used()), true],
    ]);
    kit.matrix('The frame at the point', () => frameAt(u, v), { size: 3, headings: ['T', 'B', 'N'] });
  },
};

export const normals: Lesson = { slug: 'normals', title: 'Normals', parts: [underScale, tangentSpace] };

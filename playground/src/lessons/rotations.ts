import { degrees, type Mat4, mat4, type Quat, quat, radians, type Vec3, vec3 } from 'trihedron';
import { clamp } from '../stage/orbit.js';
import { box, polygons, samples } from '../stage/shapes.js';
import type { Sketch } from '../stage/sketch.js';
import { formatAngle, formatNumber, formatVector } from '../ui/format.js';
import type { Lesson, Part } from './scaffold/lesson.js';

/** Yaw about Y, then pitch about the new X, then roll about the new Z, in degrees. */
const fromAngles = (angles: Vec3): Quat => quat.fromEuler(angles.map(radians), 'YXZ');

/** It flies down −Z, as a camera looks. */
const nose: Vec3 = [0, 0, -1];
const aircraft = [
  box([-0.07, -0.07, -0.6], [0.07, 0.07, 0.7]),
  polygons(
    [nose, [-0.07, 0.07, -0.6], [0.07, 0.07, -0.6], [0.07, -0.07, -0.6], [-0.07, -0.07, -0.6], [-0.07, 0.07, -0.6]],
    [
      [0, 0, -0.45],
      [-0.8, 0, 0.3],
      [0, 0, 0.15],
      [0.8, 0, 0.3],
    ],
    [
      [0, 0, 0.4],
      [-0.3, 0, 0.72],
      [0.3, 0, 0.72],
    ],
  ),
];
const fin = polygons([
  [0, 0.07, 0.35],
  [0, 0.07, 0.7],
  [0, 0.45, 0.78],
]);

function drawAircraft(sketch: Sketch, rotation: Quat, faint = false): void {
  const style = faint ? ({ color: 'grid', opacity: 0.1, shading: 'plain' } as const) : {};
  const matrix = mat4.fromQuat(rotation);
  for (const piece of aircraft) sketch.solid(piece, { matrix, color: [0.92, 0.55, 0.25], ...style });
  sketch.solid(fin, { matrix, color: 'result', ...style });
}

/** The circle through two axes of `frame`. */
function ring(frame: Mat4, first: Vec3, second: Vec3, radius: number): Vec3[] {
  return samples(96, (t) => {
    const point = vec3.addScaled(
      vec3.multiplyScalar(first, Math.cos(2 * Math.PI * t)),
      second,
      Math.sin(2 * Math.PI * t),
    );
    return mat4.transformPoint(frame, vec3.multiplyScalar(point, radius));
  });
}

const x: Vec3 = [1, 0, 0];
const y: Vec3 = [0, 1, 0];
const z: Vec3 = [0, 0, 1];

const gimbalLock: Part = {
  slug: 'gimbal-lock',
  title: 'Gimbal lock',
  text: [
    'Euler angles are three turns, each carried by the one before, like these rings: yaw, then pitch, then roll.',
    'At a pitch of 90° the roll axis lies along the yaw axis. Two of the three controls now do the same thing, and none can swing the nose sideways. The aircraft can still take any attitude; it is the three numbers that must jump to reach some of them.',
  ],
  task: 'Pull the nose straight up. Then try yaw, and roll.',
  build(kit) {
    const angle = (label: string, reach: number, value: number) =>
      kit.slider({ label, min: -reach, max: reach, step: 1, value, unit: '°' });
    const [yaw, pitch, roll] = [angle('Yaw', 180, 0), angle('Pitch', 90, 30), angle('Roll', 180, 20)];
    const attitude = (): Quat => fromAngles([yaw.value, pitch.value, roll.value]);
    const pane = kit.pane({
      description: 'An aircraft inside three rings, for yaw, pitch and roll.',
      viewpoint: { yaw: 52, pitch: 20, radius: 2.2, target: [0, 0, 0] },
      draw(sketch) {
        const gimbals = [
          { name: 'yaw', ink: 'y', angles: [yaw.value, 0, 0], axis: y, through: x, radius: 1.6 },
          { name: 'pitch', ink: 'x', angles: [yaw.value, pitch.value, 0], axis: x, through: z, radius: 1.4 },
          { name: 'roll', ink: 'z', angles: [yaw.value, pitch.value, roll.value], axis: z, through: y, radius: 1.2 },
        ] as const;
        for (const { name, ink, angles, axis, through, radius } of gimbals) {
          const frame = mat4.fromQuat(fromAngles([...angles]));
          const along = (distance: number): Vec3 => mat4.transformPoint(frame, vec3.multiplyScalar(axis, distance));
          sketch.path(ring(frame, axis, through, radius), { color: ink, width: 3.5 });
          for (const side of [-1, 1]) {
            sketch.line(along(side * radius), along(side * (radius + 0.2)), { color: ink, width: 7 });
          }
          sketch.line(along(-radius), along(radius), { color: ink, dashed: true, width: 1 });
          sketch.label(along((name === 'roll' ? -1 : 1) * (radius + 0.2)), name, ink, [0, 0, 0]);
        }
        drawAircraft(sketch, attitude());
      },
    });
    pane.handle({
      label: 'The nose',
      at: () => quat.rotate(attitude(), nose),
      // By its height alone: the plane in which the nose swings may be seen edge on.
      move([, height]) {
        pitch.value = degrees(Math.asin(clamp(height, -1, 1)));
      },
    });
    kit.facts(() => {
      const apart = vec3.angleBetween(y, quat.rotate(attitude(), nose));
      return [
        ['Between the yaw and roll axes', formatAngle(Math.min(apart, Math.PI - apart))],
        ['Locked', Math.abs(pitch.value) === 90 ? 'yes' : 'no', true],
        ['The angles, read back', formatVector(quat.toEuler(attitude(), 'YXZ').map(degrees), 0)],
        ['The quaternion', formatVector(attitude())],
      ];
    });
  },
};

const interpolation: Part = {
  slug: 'interpolation',
  title: 'Interpolation',
  text: [
    'Both aircraft share a start and an end. Blending the three angles turns about three axes at once, so the nose takes a detour and its speed varies.',
    '`slerp` blends quaternions. It turns about one fixed axis, the short way, at one speed. The dots mark equal steps of time.',
  ],
  task: 'Drag from start to end.',
  build(kit) {
    const start: Vec3 = [-90, 15, -90];
    const end: Vec3 = [90, 80, 90];
    const time = kit.slider({ label: 'From start to end', min: 0, max: 1, value: 0.3 });
    const ways: Record<string, (t: number) => Quat> = {
      'Euler angles': (t) => fromAngles(vec3.lerp(start, end, t)),
      'Quaternion slerp': (t) => quat.slerp(fromAngles(start), fromAngles(end), t),
    };
    for (const [index, [title, at]] of Object.entries(ways).entries()) {
      kit.pane({
        title,
        description: `${title}: an aircraft between two attitudes, and the path of its nose.`,
        viewpoint: index === 0 ? { yaw: 165, pitch: 28, radius: 1.3, target: [0, 0.15, 0] } : undefined,
        draw(sketch) {
          const noseAt = (t: number): Vec3 => quat.rotate(at(t), nose);
          sketch.light = [0.3, 0.7, -0.7];
          sketch.path(ring(mat4.identity(), x, z, 1), { color: 'grid', width: 1 });
          for (const t of [0, 1]) drawAircraft(sketch, at(t), true);
          drawAircraft(sketch, at(time.value));
          sketch.path(samples(64, noseAt), { color: 'result', width: 2 });
          for (const point of samples(12, noseAt)) sketch.dot(point, 'result', '', { width: 7 });
          sketch.label(noseAt(0), 'start');
          sketch.label(noseAt(1), 'end');
        },
      });
    }
    kit.facts(() =>
      Object.entries(ways).flatMap(([title, at]) => {
        const steps = samples(360, at);
        const total = steps.slice(1).reduce((sum, step, index) => sum + quat.angleBetween(steps[index], step), 0);
        const speed = quat.angleBetween(at(time.value), at(time.value + 1e-4)) / 1e-4;
        return [
          [`${title}: turns through`, formatAngle(total)],
          [`${title}: speed now`, `${formatNumber(speed / total)} × its mean`],
        ] as const;
      }),
    );
  },
};

export const rotations: Lesson = {
  slug: 'rotations',
  title: 'Euler angles and quaternions',
  parts: [gimbalLock, interpolation],
};

import fc from 'fast-check';
import { affine3, cameras, conventions, frustum3, mat4, quat, vec3 } from 'trihedron';
import { between } from '../geometry/samples.js';
import { orders } from '../math/samples.js';

const listOf = (item, count) => fc.array(item, { minLength: count, maxLength: count });
const power = fc.noBias(fc.integer({ min: -30, max: 29 })).map((exponent) => 10 ** exponent);
const signed = (size) => fc.tuple(size, fc.boolean()).map(([x, isNegative]) => (isNegative ? 0 - x : x));
const small = fc.constantFrom(0, 0, 1, -1, 2);

/** Lists of numbers of everyday size. */
export const ordinary = (count) => listOf(between(-3, 3), count);

/** Lists of numbers that are zero or from 1e-30 to 1e30: of mixed sizes, of one size, and so plain that they often coincide. */
export const extreme = (count) =>
  fc.oneof(
    listOf(fc.oneof(small, signed(fc.constantFrom(1e-30, 1e30)), signed(power)), count),
    fc.tuple(listOf(signed(between(1, 10)), count), power).map(([list, unit]) => list.map((x) => x * unit)),
    fc.tuple(listOf(small, count), fc.oneof(fc.constant(1), power)).map(([list, unit]) => list.map((x) => x * unit)),
    fc.constant(0).map(() => Array.from({ length: count }, () => 0)),
  );

/** What `make` builds from a sample, of the samples that it accepts. */
function built(samples, make) {
  const attempt = (sample) => {
    try {
      return make(sample);
    } catch {
      return null;
    }
  };
  return samples.map(attempt).filter((value) => value !== null);
}

const record = (fields) => fc.record(fields, { noNullPrototype: true });

/** A source of values for each kind of argument, made from lists of `numbers`. */
export function kindsOf(numbers) {
  const number = numbers(1).map(([x]) => x);
  const size = number.map(Math.abs);
  const positive = size.filter((x) => x > 0);
  const point = numbers(3);
  const rotation = fc.oneof(
    numbers(4),
    numbers(4).map((q) => quat.normalize(q)),
  );
  const clip = {
    clipSpace: fc.constantFrom('webgl', 'webgpu', 'vulkan'),
    reversedZ: fc.boolean(),
    handedness: fc.constantFrom('right', 'left'),
  };
  const picture = { fovY: positive, aspect: positive };
  const image = { width: positive, height: positive };
  const lensOptions = record({
    ...clip,
    ...picture,
    ...image,
    ...{ left: number, right: number, bottom: number, top: number, near: size, far: size },
    ...{ fx: positive, fy: positive, cx: number, cy: number, separation: size, convergence: positive },
  });
  const realLens = fc.oneof(built(lensOptions, cameras.perspective), built(lensOptions, cameras.orthographic));
  const affine = numbers(12).map((m) => affine3.toMat4(m));
  const box = fc.tuple(point, point).map(([a, b]) => ({ min: vec3.min(a, b), max: vec3.max(a, b) }));
  return {
    number,
    index: fc.integer({ min: 0, max: 3 }),
    offset: fc.integer({ min: 0, max: 8 }),
    buffer: fc.oneof(numbers(32), numbers(3)),
    target: numbers(32),
    vec2: numbers(2),
    vec3: point,
    vec4: numbers(4),
    points: fc.array(point, { maxLength: 5 }),
    quat: rotation,
    order: fc.constantFrom(...orders, 'XXY'),
    axisAngle: record({ axis: point, angle: number }),
    swingTwist: record({ swing: rotation, twist: rotation }),
    dualQuat: numbers(8),
    threeDualQuats: listOf(numbers(8), 3),
    mat2: numbers(4),
    mat3: numbers(9),
    mat4: fc.oneof(numbers(16), affine, affine, realLens),
    mat2Lines: listOf(numbers(2), 2),
    mat3Lines: listOf(point, 3),
    mat4Lines: listOf(numbers(4), 4),
    matN: fc
      .constantFrom([3, 3], [3, 3], [3, 2], [2, 3], [12, 12])
      .chain(([rows, columns]) => numbers(rows * columns).map((elements) => ({ rows, columns, elements }))),
    affine2: numbers(6),
    affine3: numbers(12),
    parts: record({ translation: point, rotation, scale: point, shear: point }),
    parts2: record({ translation: numbers(2), rotation: number, scale: numbers(2), shear: number }),
    plane3: numbers(4),
    box3: fc.oneof(box, box, record({ min: point, max: point })),
    sphere3: record({ center: point, radius: fc.oneof(size, number) }),
    capsule3: record({ start: point, end: point, radius: fc.oneof(size, number) }),
    ray3: record({ origin: point, direction: point }),
    frustum3: fc.oneof(
      listOf(numbers(4), 6),
      fc.tuple(affine, realLens).map((steps) => frustum3.fromMat4(mat4.chain(...steps))),
    ),
    slice: fc.record({ near: size, far: size }, { requiredKeys: [] }),
    lensOptions,
    lens: fc.oneof(realLens, realLens, numbers(16)),
    view: record({ ...picture, eye: point, position: point, target: point, direction: point, up: point, front: point }),
    viewport: record({ ...clip, ...image, x: number, y: number, format: fc.constantFrom('unorm16', 'float32') }),
    convention: fc.constantFrom(...conventions.names()),
    layout: fc.constantFrom('column-major', 'row-major', 'scale-column'),
  };
}

// Every batch function as rows in and rows out, with the single functions' answer for a row.
import { box3, cameras, dualQuat, frustum3, mat3, mat4, quat, sphere3, vec3, vec4 } from 'trihedron';
import { seededRandom } from '../../bench/harness.js';

const numbers = (random, length, size = 1) => new Array(length).fill(0).map(() => (2 * random() - 1) * size);
const rotation = (random) => quat.normalize(numbers(random, 4));
const stretch = (random) => numbers(random, 3).map((x) => x + Math.sign(x) / 2);
const rigid = (random) => mat4.compose({ translation: numbers(random, 3), rotation: rotation(random) });
const affine = (random) =>
  mat4.multiply(rigid(random), mat4.compose({ scale: stretch(random), shear: numbers(random, 3, 0.3) }));
/** Half are affine, and the rest diagonally dominant, so that all are far from singular. */
const invertible = (random) =>
  random() < 0.5 ? affine(random) : numbers(random, 16, 0.2).map((x, cell) => x + Number(cell % 5 === 0));

const fixed = seededRandom(11);
const m = mat4.compose({
  translation: [1, 2, 3],
  rotation: rotation(fixed),
  scale: [1, 2, -0.5],
  shear: [0.3, 0, 0.1],
});
const lens = cameras.perspective({ fovY: 0.5, aspect: 1.5, near: 3.5, far: 4.6 });
const toClip = mat4.chain(cameras.lookAt({ eye: [2, 2, 3], target: [0, 0, 0] }), lens);
const frustum = frustum3.fromMat4(toClip);
const sphere = { center: [0.1, -0.2, 0.05], radius: 0.2 };

const field = (size, draw, type = 'float32') => ({ size, draw, type });
const vertex = (size, draw = (random) => numbers(random, size), type = 'float32') => ({
  size,
  draw,
  type,
  strides: true,
});
const doubles = vertex(3, undefined, 'float64');

/** `inPlace` gives, for each output, the inputs that it may be. */
const transform = (name, single, matrix, from = vertex(3), to = from) => ({
  inputs: { from },
  outputs: { to },
  inPlace: from === to ? [{ to: 'from' }] : [],
  run: (batch, { from, to }) => batch[name](matrix, from, to),
  row: ({ from }) => ({ to: single(matrix, from) }),
  tolerance: to === doubles ? 1e-14 : 2e-6,
});

const product = (inputs, to, factors) => ({
  inputs,
  outputs: { to },
  inPlace: Object.keys(inputs).flatMap((name) => (inputs[name].type === to.type ? [{ to: name }] : [])),
  run: (batch, arrays) => batch.multiplyMatrices(...factors(arrays), arrays.to),
  row: (rows) => ({ to: mat4.multiply(...factors(rows)) }),
  tolerance: to.type === 'float64' ? 1e-14 : 2e-6,
});
const matrices = field(16, invertible);
const doubleMatrices = field(16, invertible, 'float64');

const JOINTS = 7;
function skinning(method, influences) {
  const random = seededRandom(3);
  // Near each other, so that no blend is nearly flat. One case is mirrored and unevenly scaled.
  const base = method === 'linear' ? m : mat4.identity();
  const near = () =>
    mat4.compose({ translation: numbers(random, 3), rotation: quat.fromRotationVector(numbers(random, 3, 0.6)) });
  const palette = Array.from({ length: JOINTS }, () => mat4.multiply(base, near()).map(Math.fround));
  function drawWeights(random) {
    const used = 1 + Math.floor(random() * influences);
    const weights = numbers(random, influences).map((x, rank) => (rank < used ? 0.1 + Math.abs(x) : 0));
    const sum = random() < 0.9 ? weights.reduce((a, b) => a + b) : 1;
    return random() < 0.2 ? weights.reverse().map((x) => x / sum) : weights.map((x) => x / sum);
  }
  function blend(joints, weights) {
    const sum = weights.reduce((a, b) => a + b);
    const chosen = joints.map((joint) => palette[joint]);
    if (method !== 'linear')
      return dualQuat.toMat4(
        dualQuat.blend(
          chosen.map((joint) => dualQuat.fromMat4(joint)),
          weights,
        ),
      );
    const blended = chosen
      .map((joint, rank) => mat4.multiplyScalar(joint, weights[rank] / sum))
      .reduce((a, b) => mat4.add(a, b));
    return blended.with(15, 1);
  }
  const direction = (random) => quat.rotate(rotation(random), [1, 0, 0]);
  return {
    inputs: {
      positions: vertex(3),
      normals: vertex(3, direction),
      tangents: vertex(4, (random) => [...direction(random), random() < 0.5 ? -1 : 1]),
      joints: vertex(
        influences,
        (random) => Array.from({ length: influences }, () => Math.floor(random() * JOINTS)),
        'uint16',
      ),
      weights: vertex(influences, drawWeights),
    },
    outputs: { moved: vertex(3), turned: vertex(3), along: vertex(4) },
    inPlace: [
      { moved: 'positions', turned: 'normals', along: 'tangents' },
      { moved: 'normals', turned: 'positions' },
    ],
    run: (batch, { moved, turned, along, ...vertices }) =>
      batch.skin({ ...vertices, method, influences }, new Float32Array(palette.flat()), {
        positions: moved,
        normals: turned,
        tangents: along,
      }),
    row({ positions, normals, tangents, joints, weights }) {
      const matrix = blend(joints, weights);
      const along = vec3.normalize(mat4.transformDirection(matrix, tangents.slice(0, 3)));
      return {
        moved: mat4.transformPoint(matrix, positions),
        turned: mat4.transformNormal(matrix, normals),
        along: [...along, mat3.mirrors(mat3.fromMat4(matrix)) ? -tangents[3] : tangents[3]],
      };
    },
    tolerance: 5e-6,
  };
}

const slerping = (t) => ({
  inputs: {
    a: vertex(4, rotation),
    b: vertex(4, rotation),
    ...(t === null && { t: field(1, (random) => [1.2 * random() - 0.1]) }),
  },
  outputs: { to: vertex(4) },
  inPlace: [{ to: 'a' }, { to: 'b' }],
  run: (batch, arrays) => batch.slerp(arrays.a, arrays.b, t ?? arrays.t, arrays.to),
  row: (rows) => ({ to: quat.slerp(rows.a, rows.b, t ?? rows.t[0]) }),
  tolerance: 1e-6,
});

const inverting = (name) => ({
  inputs: { matrices },
  outputs: { to: matrices },
  inPlace: [{ to: 'matrices' }],
  run: (batch, { matrices, to }) => batch[name](matrices, to),
  row: ({ matrices }) => ({ to: mat4.invert(matrices) }),
  tolerance: 5e-6,
});

const composing = (inputs) => ({
  inputs,
  outputs: { to: matrices },
  inPlace: [],
  run: (batch, { to, ...parts }) => batch.composeMatrices(parts, to),
  row: ({ translations, rotations, scales }) => ({
    to: mat4.compose({ translation: translations, rotation: rotations, scale: scales }),
  }),
  tolerance: 1e-6,
});

/** `inputs` has `locals`, or their parts. */
const forest = (inputs) => ({
  inputs: { parents: field(1, (random, node) => [Math.floor(random() * (node + 1)) - 1], 'int32'), ...inputs },
  outputs: { to: matrices },
  inPlace: inputs.locals ? [{ to: 'locals' }] : [],
  run: (batch, { parents, locals, to, ...parts }) => batch.worldMatrices(parents, locals ?? parts, to),
  row({ parents: [parent], locals, translations, rotations, scales }, earlier) {
    const local = locals ?? mat4.compose({ translation: translations, rotation: rotations, scale: scales });
    return { to: parent < 0 ? local : mat4.multiply(earlier[parent].to, local) };
  },
  tolerance: 1e-5,
  // Its pieces are as long as the staging allows.
  longBytes: 3e6,
});

const table = Array.from({ length: 9 }, () => numbers(fixed, 5).map(Math.fround));

/** Jobs that give a row for each row. `row` is also given the rows of the answer so far. */
export const rowJobs = {
  points: transform('transformPoints', mat4.transformPoint, m),
  'projected points': transform(
    'transformPoints',
    mat4.transformPoint,
    mat4.multiply(mat4.scaling([0.2, 0.2, 0.05]), toClip),
  ),
  directions: transform('transformDirections', mat4.transformDirection, m),
  normals: transform('transformNormals', mat4.transformNormal, m),
  'points in doubles': transform('transformPoints', mat4.transformPoint, m, doubles),
  'directions from doubles': transform('transformDirections', mat4.transformDirection, m, doubles, vertex(3)),
  'normals to doubles': transform('transformNormals', mat4.transformNormal, m, vertex(3), doubles),
  products: product({ a: matrices, b: matrices }, matrices, ({ a, b }) => [a, b]),
  'one on the left': product({ b: matrices }, matrices, ({ b }) => [m, b]),
  'one on the right': product({ a: matrices }, matrices, ({ a }) => [a, m]),
  'products of doubles': product({ a: doubleMatrices, b: matrices }, doubleMatrices, ({ a, b }) => [a, b]),
  'doubles to floats': product({ b: doubleMatrices }, matrices, ({ b }) => [m, b]),
  inverses: inverting('invertMatrices'),
  'tried inverses': inverting('tryInvertMatrices'),
  'all parts': composing({ translations: vertex(3), rotations: vertex(4, rotation), scales: vertex(3) }),
  'rotations alone': composing({ rotations: vertex(4, rotation) }),
  'no rotations': composing({ translations: vertex(3), scales: vertex(3) }),
  'a forest': forest({ locals: field(16, rigid) }),
  'a forest, partly projective': forest({
    locals: field(16, (random) => rigid(random).with(7, random() < 0.3 ? 0.1 : 0)),
  }),
  'a forest of parts': forest({ translations: vertex(3), rotations: vertex(4, rotation), scales: vertex(3) }),
  'a forest of rotations': forest({ rotations: vertex(4, rotation) }),
  'a forest with no rotations': forest({ translations: vertex(3), scales: vertex(3) }),
  'slerp by one t': slerping(0.3125),
  'slerp past the end': slerping(2.5),
  'slerp by many t': slerping(null),
  morphs: {
    inputs: { base: vertex(3), first: vertex(3), unused: vertex(3, () => [NaN, 0, 0]), second: vertex(3) },
    outputs: { to: vertex(3) },
    inPlace: [{ to: 'base' }, { to: 'second' }],
    run: (batch, { base, first, unused, second, to }) => batch.morph(base, [first, unused, second], [0.75, 0, -2], to),
    row: ({ base, first, second }) => ({ to: vec3.addScaled(vec3.addScaled(base, first, 0.75), second, -2) }),
    tolerance: 1e-6,
  },
  ...Object.fromEntries(
    ['uint16', 'uint32', 'int32'].map((type) => [
      `gather by ${type}`,
      {
        inputs: { indices: field(1, (random) => [Math.floor(random() * table.length)], type) },
        outputs: { to: field(5) },
        inPlace: [],
        run(batch, { indices, to }, arena) {
          const array = indices.length % 2 ? arena.float32(45) : new Float32Array(45);
          array.set(table.flat());
          batch.gather(array, indices, 5, to);
        },
        row: ({ indices }) => ({ to: table[indices[0]] }),
        tolerance: 0,
      },
    ]),
  ),
  'linear skinning': skinning('linear', 4),
  'linear skinning by eight': skinning('linear', 8),
  'dual quaternions': skinning('dual-quaternion', 4),
  'dual quaternions by eight': skinning('dual-quaternion', 8),
};

const drawBox = (random, min = numbers(random, 3, 2)) => [...min, ...min.map((x) => x + random() - 0.05)];
const similarity = (random) => mat4.chain(mat4.scaling(Array(3).fill(2 * random() - 1)), rigid(random), rigid(random));
const heightsOf = (point) => frustum.map((plane) => vec4.dot(plane, vec4.fromPoint(point)));
const reachOf = ({ center, radius }) => (radius < 0 ? -1 : Math.min(...heightsOf(center)) + radius);

/** The culls. `reach` is how far a shape comes inside the plane that it is most outside of. */
export const cullJobs = {
  spheres: {
    shapes: vertex(4, (random) => [...numbers(random, 3, 2), 0.5 * random() - 0.05]),
    run: (batch, shapes, visible) => batch.cullSpheres(frustum, shapes, visible),
    reach: (row) => reachOf(sphere3.load(row)),
  },
  boxes: {
    shapes: vertex(6, (random) => drawBox(random)),
    run: (batch, shapes, visible) => batch.cullBoxes(frustum, shapes, visible),
    reach(row) {
      if (box3.isEmpty(box3.load(row))) return -1;
      const corners = Array.from({ length: 8 }, (_, bits) =>
        heightsOf([0, 1, 2].map((axis) => row[axis + 3 * ((bits >> axis) & 1)])),
      );
      return Math.min(...frustum.map((_, side) => Math.max(...corners.map((heights) => heights[side]))));
    },
  },
  instances: {
    shapes: vertex(16, similarity),
    run: (batch, shapes, visible) => batch.cullInstances(frustum, sphere, shapes, visible),
    reach: (row) => reachOf(sphere3.transform(row, sphere)),
  },
};

export const points = vertex(3);

// One loop for each operation, in each library's own words.
import { workerData } from 'node:worker_threads';

const inputs = JSON.parse(workerData.inputs);
export const COUNT = inputs.points.length;

/** The same inputs for every library, each in that library's own form, and values for its results to be written over. */
function inputsAs({ matrix, vector, rotation }) {
  return {
    models: inputs.models.map((m) => matrix(m)),
    given: inputs[workerData.matrices].map((m) => matrix(m)),
    points: inputs.points.map((v) => vector(v)),
    scales: inputs.scales.map((v) => vector(v)),
    starts: inputs.starts.map((q) => rotation(q)),
    ends: inputs.ends.map((q) => rotation(q)),
    matrices: inputs.models.map((m) => matrix(m)),
    vectors: inputs.points.map((v) => vector(v)),
    rotations: inputs.starts.map((q) => rotation(q)),
  };
}

const anyArray = (convert) => inputsAs({ matrix: convert, vector: convert, rotation: convert });

/** Loops that each write all of one list of results, and return it. */
// biome-ignore format: an operation a line
export function trihedron({ mat4, quat, vec3 }, convert) {
  const { given, models, points, scales, starts, ends, matrices, vectors, rotations } = anyArray(convert);
  return {
    multiply() { for (let i = 0; i < COUNT; i++) mat4.multiply(given[i], models[i], matrices[i]); return matrices; },
    invert() { for (let i = 0; i < COUNT; i++) mat4.invert(given[i], matrices[i]); return matrices; },
    compose() { for (let i = 0; i < COUNT; i++) mat4.compose({ translation: points[i], rotation: starts[i], scale: scales[i] }, matrices[i]); return matrices; },
    transformPoint() { for (let i = 0; i < COUNT; i++) mat4.transformPoint(given[i], points[i], vectors[i]); return vectors; },
    slerp() { for (let i = 0; i < COUNT; i++) quat.slerp(starts[i], ends[i], (i + 0.5) / COUNT, rotations[i]); return rotations; },
    cross() { for (let i = 0; i < COUNT; i++) vec3.cross(points[i], scales[i], vectors[i]); return vectors; },
    normalize() { for (let i = 0; i < COUNT; i++) vec3.normalize(points[i], vectors[i]); return vectors; },
  };
}

/** gl-matrix and mathcat have the same names. */
// biome-ignore format: an operation a line
export function outFirst({ mat4, quat, vec3 }, convert) {
  const { given, models, points, scales, starts, ends, matrices, vectors, rotations } = anyArray(convert);
  return {
    multiply() { for (let i = 0; i < COUNT; i++) mat4.multiply(matrices[i], given[i], models[i]); return matrices; },
    invert() { for (let i = 0; i < COUNT; i++) mat4.invert(matrices[i], given[i]); return matrices; },
    compose() { for (let i = 0; i < COUNT; i++) mat4.fromRotationTranslationScale(matrices[i], starts[i], points[i], scales[i]); return matrices; },
    transformPoint() { for (let i = 0; i < COUNT; i++) vec3.transformMat4(vectors[i], points[i], given[i]); return vectors; },
    slerp() { for (let i = 0; i < COUNT; i++) quat.slerp(rotations[i], starts[i], ends[i], (i + 0.5) / COUNT); return rotations; },
    cross() { for (let i = 0; i < COUNT; i++) vec3.cross(vectors[i], points[i], scales[i]); return vectors; },
    normalize() { for (let i = 0; i < COUNT; i++) vec3.normalize(vectors[i], points[i]); return vectors; },
  };
}

/** wgpu-matrix has no `compose`: three calls in place are its shortest way there. */
// biome-ignore format: an operation a line
export function wgpuMatrix({ mat4, quat, vec3 }, convert) {
  const { given, models, points, scales, starts, ends, matrices, vectors, rotations } = anyArray(convert);
  return {
    multiply() { for (let i = 0; i < COUNT; i++) mat4.multiply(given[i], models[i], matrices[i]); return matrices; },
    invert() { for (let i = 0; i < COUNT; i++) mat4.inverse(given[i], matrices[i]); return matrices; },
    compose() { for (let i = 0; i < COUNT; i++) mat4.setTranslation(mat4.scale(mat4.fromQuat(starts[i], matrices[i]), scales[i], matrices[i]), points[i], matrices[i]); return matrices; },
    transformPoint() { for (let i = 0; i < COUNT; i++) vec3.transformMat4(points[i], given[i], vectors[i]); return vectors; },
    slerp() { for (let i = 0; i < COUNT; i++) quat.slerp(starts[i], ends[i], (i + 0.5) / COUNT, rotations[i]); return rotations; },
    cross() { for (let i = 0; i < COUNT; i++) vec3.cross(points[i], scales[i], vectors[i]); return vectors; },
    normalize() { for (let i = 0; i < COUNT; i++) vec3.normalize(points[i], vectors[i]); return vectors; },
  };
}

/** Methods change their receiver, so keeping the input takes a copy. */
// biome-ignore format: an operation a line
export function three({ Matrix4, Quaternion, Vector3 }) {
  const { given, models, points, scales, starts, ends, matrices, vectors, rotations } = inputsAs({
    matrix: (m) => new Matrix4().fromArray(m),
    vector: (v) => new Vector3(...v),
    rotation: (q) => new Quaternion(...q),
  });
  return {
    multiply() { for (let i = 0; i < COUNT; i++) matrices[i].multiplyMatrices(given[i], models[i]); return matrices; },
    invert() { for (let i = 0; i < COUNT; i++) matrices[i].copy(given[i]).invert(); return matrices; },
    compose() { for (let i = 0; i < COUNT; i++) matrices[i].compose(points[i], starts[i], scales[i]); return matrices; },
    transformPoint() { for (let i = 0; i < COUNT; i++) vectors[i].copy(points[i]).applyMatrix4(given[i]); return vectors; },
    slerp() { for (let i = 0; i < COUNT; i++) rotations[i].slerpQuaternions(starts[i], ends[i], (i + 0.5) / COUNT); return rotations; },
    cross() { for (let i = 0; i < COUNT; i++) vectors[i].crossVectors(points[i], scales[i]); return vectors; },
    normalize() { for (let i = 0; i < COUNT; i++) vectors[i].copy(points[i]).normalize(); return vectors; },
  };
}

/** The WGSL that carries a vertex through its matrix, which the library's own shaders use too. */
export const vertexWgsl: string = /* wgsl */ `
// Unit length, or zero. Scaling first keeps the square within a float's range.
fn skinUnit(v: vec3f) -> vec3f {
  let size = max(max(abs(v.x), abs(v.y)), abs(v.z));
  if (size == 0.0) { return vec3f(); }
  return normalize(v / size);
}

// The upper 3 by 3 with its largest element at 1, so that products of its elements neither overflow nor vanish.
fn skinAxes(m: mat4x4f) -> mat3x3f {
  let sizes = max(max(abs(m[0].xyz), abs(m[1].xyz)), abs(m[2].xyz));
  let scale = 1.0 / max(max(sizes.x, sizes.y), max(sizes.z, 1e-37));
  return mat3x3f(m[0].xyz * scale, m[1].xyz * scale, m[2].xyz * scale);
}

fn skinPosition(m: mat4x4f, position: vec3f) -> vec3f {
  return (m * vec4f(position, 1.0)).xyz;
}

// Cofactors are the inverse transpose times the determinant, and exist where the inverse does not.
fn skinNormal(m: mat4x4f, normal: vec3f) -> vec3f {
  let a = skinAxes(m);
  let cofactors = mat3x3f(cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1]));
  return skinUnit(cofactors * normal) * select(1.0, -1.0, dot(a[0], cofactors[0]) < 0.0);
}

fn skinTangent(m: mat4x4f, tangent: vec4f) -> vec4f {
  let a = skinAxes(m);
  return vec4f(skinUnit(a * tangent.xyz), select(tangent.w, -tangent.w, determinant(a) < 0.0));
}
`;

const blendWgsl = /* wgsl */ `
fn skinSum(joints: vec4u, weights: vec4f) -> mat4x4f {
  var sum = mat4x4f();
  for (var index = 0; index < 4; index++) {
    if (weights[index] != 0.0) { sum += jointMatrix(joints[index]) * weights[index]; }
  }
  return sum;
}

fn skinMatrix8(joints: vec4u, weights: vec4f, moreJoints: vec4u, moreWeights: vec4f) -> mat4x4f {
  let total = dot(weights + moreWeights, vec4f(1.0));
  if (total == 0.0) { return mat4x4f(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1); }
  return skinSum(joints, weights / total) + skinSum(moreJoints, moreWeights / total);
}

fn skinMatrix(joints: vec4u, weights: vec4f) -> mat4x4f {
  return skinMatrix8(joints, weights, vec4u(), vec4f());
}
`;

/**
 * WGSL functions that skin a vertex as `skin` does with the linear method. The shader that includes them defines
 * `fn jointMatrix(joint: u32) -> mat4x4f`, and keeps its matrices where it likes.
 *
 * `skinMatrix(joints, weights)` blends four joints, and `skinMatrix8(joints, weights, moreJoints, moreWeights)` eight.
 * Weights are divided by their sum, and give the identity if that is zero. `skinPosition(matrix, position)`,
 * `skinNormal(matrix, normal)` and `skinTangent(matrix, tangent)` apply the blend. Every name begins with `skin`.
 */
export const skinningWgsl: string = blendWgsl + vertexWgsl;

/**
 * The functions of `skinningWgsl` in GLSL ES 3.00, for a vertex shader, after its `#version` line. The shader defines
 * `mat4 jointMatrix(uint joint)`, before or after them. Joints are a `uvec4`.
 */
export const skinningGlsl: string = /* glsl */ `
mat4 jointMatrix(uint joint);

mat4 skinSum(uvec4 joints, vec4 weights) {
  mat4 sum = mat4(0.0);
  for (int index = 0; index < 4; index++) {
    if (weights[index] != 0.0) sum += jointMatrix(joints[index]) * weights[index];
  }
  return sum;
}

mat4 skinMatrix8(uvec4 joints, vec4 weights, uvec4 moreJoints, vec4 moreWeights) {
  float total = dot(weights + moreWeights, vec4(1.0));
  if (total == 0.0) return mat4(1.0);
  return skinSum(joints, weights / total) + skinSum(moreJoints, moreWeights / total);
}

mat4 skinMatrix(uvec4 joints, vec4 weights) {
  return skinMatrix8(joints, weights, uvec4(0u), vec4(0.0));
}

// Unit length, or zero. Scaling first keeps the square within a float's range.
vec3 skinUnit(vec3 v) {
  float size = max(max(abs(v.x), abs(v.y)), abs(v.z));
  return size == 0.0 ? vec3(0.0) : normalize(v / size);
}

// The upper 3 by 3 with its largest element at 1, so that products of its elements neither overflow nor vanish.
mat3 skinAxes(mat4 m) {
  vec3 sizes = max(max(abs(m[0].xyz), abs(m[1].xyz)), abs(m[2].xyz));
  return mat3(m) / max(max(sizes.x, sizes.y), max(sizes.z, 1e-37));
}

vec3 skinPosition(mat4 m, vec3 position) {
  return (m * vec4(position, 1.0)).xyz;
}

// Cofactors are the inverse transpose times the determinant, and exist where the inverse does not.
vec3 skinNormal(mat4 m, vec3 normal) {
  mat3 a = skinAxes(m);
  mat3 cofactors = mat3(cross(a[1], a[2]), cross(a[2], a[0]), cross(a[0], a[1]));
  return skinUnit(cofactors * normal) * (dot(a[0], cofactors[0]) < 0.0 ? -1.0 : 1.0);
}

vec4 skinTangent(mat4 m, vec4 tangent) {
  mat3 a = skinAxes(m);
  return vec4(skinUnit(a * tangent.xyz), determinant(a) < 0.0 ? -tangent.w : tangent.w);
}
`;

// What takes the place of three.js's shader chunks. It keeps their names for what a user's own code may read.
import type { ShaderInputs } from './shading.js';

const declarations = ({ recordSize, transformAt, morphs }: ShaderInputs) => /* glsl */ `
attribute vec4 skinIndex;
attribute vec4 skinWeight;
attribute vec3 crowdPlace;
uniform highp sampler2D crowdRecords;
varying vec3 vCrowdTint;
const mat4 bindMatrix = mat4(1.0);
const mat4 bindMatrixInverse = mat4(1.0);

vec4 crowdTexel(highp sampler2D source, int at) {
  int width = textureSize(source, 0).x;
  return texelFetch(source, ivec2(at % width, at / width), 0);
}

vec4 crowdRecord(int at) {
  return crowdTexel(crowdRecords, int(crowdPlace.x) * ${recordSize} + at);
}

mat4 crowdTransform() {
  return mat4(crowdRecord(${transformAt}), crowdRecord(${transformAt + 1}), crowdRecord(${transformAt + 2}), vec4(0.0));
}

mat4 getBoneMatrix(const in float joint) {
  int at = 4 * int(joint);
  return mat4(crowdRecord(at), crowdRecord(at + 1), crowdRecord(at + 2), crowdRecord(at + 3));
}

mat3 crowdInverseTranspose(mat3 m) {
  mat3 cofactors = mat3(cross(m[1], m[2]), cross(m[2], m[0]), cross(m[0], m[1]));
  float determinant = dot(m[0], cofactors[0]);
  return determinant == 0.0 ? cofactors : cofactors / determinant;
}
${morphs ? morphDeclarations : ''}`;

const morphDeclarations = /* glsl */ `
uniform highp sampler2D crowdMorphs;

vec3 crowdMorph(int kind) {
  vec3 offset = vec3(0.0);
  if (crowdPlace.z < 0.0) return offset;
  ivec2 header = ivec2(crowdTexel(crowdMorphs, int(crowdPlace.z)).xy);
  int first = int(crowdPlace.z) + 1 + gl_VertexID * header.y * 2 + kind;
  for (int target = 0; target < header.y; target++) {
    float weight = crowdRecord((header.x + target) / 4)[(header.x + target) % 4];
    if (weight != 0.0) offset += weight * crowdTexel(crowdMorphs, first + target * 2).xyz;
  }
  return offset;
}`;

const blend = /* glsl */ `
mat4 skinMatrix = mat4(0.0);
if (crowdPlace.y >= 0.0) {
  skinMatrix = getBoneMatrix(crowdPlace.y);
} else {
  for (int influence = 0; influence < 4; influence++) {
    if (skinWeight[influence] != 0.0) skinMatrix += skinWeight[influence] * getBoneMatrix(skinIndex[influence]);
  }
}`;

// three.js turns a normal by the joints' own matrices, and then by the inverse transpose of the object's. Here the
// member's transform is in the joints' matrices, so it is taken out again.
const normal = /* glsl */ `
#ifdef USE_DISPLACEMENTMAP
  vec3 crowdOutward = mat3(skinMatrix) * normalize(objectNormal);
#endif
mat3 crowdNormalMatrix = crowdInverseTranspose(mat3(crowdPlace.y >= 0.0 ? skinMatrix : crowdTransform()));
if (crowdPlace.y < 0.0) objectNormal = mat3(skinMatrix) * objectNormal * crowdNormalMatrix;
objectNormal = normalize(crowdNormalMatrix * objectNormal);
#ifdef USE_TANGENT
  objectTangent = mat3(skinMatrix) * objectTangent;
#endif`;

const position = /* glsl */ `
transformed = (skinMatrix * vec4(transformed, 1.0)).xyz;
vCrowdTint = transpose(crowdTransform())[3].rgb;`;

/** For the shaders that have this chunk. A displacement is in the mesh's units, and `transformed` no longer is. */
export const displacement = /* glsl */ `
#ifdef USE_DISPLACEMENTMAP
  transformed += crowdOutward * (texture2D(displacementMap, vDisplacementMapUv).x * displacementScale + displacementBias);
#endif`;

/** The code for each chunk of a vertex shader. */
export function vertexChunks(inputs: ShaderInputs): Record<string, string> {
  return {
    skinning_pars_vertex: declarations(inputs),
    skinbase_vertex: blend,
    skinnormal_vertex: normal,
    skinning_vertex: position,
    ...(inputs.morphs && {
      morphnormal_vertex: 'objectNormal += crowdMorph(1);',
      morphtarget_vertex: 'transformed += crowdMorph(0);',
    }),
  };
}

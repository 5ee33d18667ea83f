// What the two APIs have in common: the vertices, the image and the contents of the uniform buffer.
// Morph targets, vertex colours and transparency are left out.
import { type Box, cameras, type Mat4, mat4, vec4 } from 'trihedron';
import type { ModelInstance, PosedMesh } from 'trihedron/animation';
import { vertexNormals } from 'trihedron/mesh';

/** Draws the instance as it is posed now, through the matrix from the world to that API's clip space. */
export type Draw = (camera: (clipSpace: 'webgl' | 'webgpu') => Mat4) => void;

/** With the camera and the colour, this many fill the 16 KB that every WebGL 2 allows a uniform block. */
export const MOST_JOINTS = 254;

/** A camera that sees the box, with room for the model to move. */
export function frame(box: Box, clipSpace: 'webgl' | 'webgpu'): Mat4 {
  const { near, far, ...view } = cameras.fit(box, { direction: [-0.5, -0.3, -1], fovY: 0.6, aspect: 1 });
  const lens = cameras.perspective({ fovY: 0.7, aspect: 1, near: near / 2, far: far * 2, clipSpace });
  return mat4.chain(cameras.lookAt(view), lens);
}

/** The triangle meshes of an instance, ready to upload. */
export async function readMeshes(instance: ModelInstance) {
  const { materials, images } = instance.model;
  const white = await createImageBitmap(new ImageData(new Uint8ClampedArray(4).fill(255), 1));
  const bitmaps = await Promise.all(
    images.map(({ bytes }) => (bytes ? createImageBitmap(new Blob([bytes]), { colorSpaceConversion: 'none' }) : white)),
  );
  const meshes = instance.meshes.filter(({ source }) => source.indices.length > 0);
  return meshes.map((mesh) => {
    const material = mesh.source.material === null ? null : materials[mesh.source.material];
    const texture = material?.baseColorTexture;
    const jointCount = mesh.skin === null ? 1 : instance.model.skins[mesh.skin].joints.length;
    if (jointCount > MOST_JOINTS) throw new Error(`${mesh.name} has ${jointCount} joints, and ${MOST_JOINTS} fit.`);

    // Matrices and four-vectors lie in a uniform buffer as they do in an array, in both APIs.
    const uniforms = new Float32Array(20 + 16 * MOST_JOINTS);
    const joints = uniforms.subarray(20, 20 + 16 * jointCount);
    vec4.store(material?.baseColor ?? [1, 1, 1, 1], uniforms, 16);
    return {
      attributes: readAttributes(mesh, texture?.uvSet ?? 0),
      indices: mesh.source.indices,
      image: texture ? bitmaps[texture.image] : white,
      uniformBytes: uniforms.byteLength,
      /** The part of the uniform buffer that is in use, for the present pose. */
      uniforms(worldToClip: Mat4) {
        mat4.store(worldToClip, uniforms);
        if (mesh.skin !== null) instance.jointMatrices(mesh.skin, joints);
        else mat4.store(mesh.matrix as Mat4, joints);
        return uniforms.subarray(0, 20 + joints.length);
      },
    };
  });
}

/** The floats of each vertex attribute: position, normal, UV, then two fours of joints and two of weights. */
export const ATTRIBUTE_SIZES = [3, 3, 2, 4, 4, 4, 4] as const;

/** A mesh with no skin is drawn as one that hangs from a single joint. */
function readAttributes({ source, skin }: PosedMesh, uvSet: number) {
  const { positions, normals, uvs, joints, weights } = source.attributes;
  const count = positions.length / 3;
  const influences = skin === null ? 0 : (joints?.length ?? 0) / count;
  const four = (array: ArrayLike<number> = [], first: number, firstOtherwise = 0) =>
    new Float32Array(4 * count).map((_, at) => {
      if (first < influences) return array[(at >> 2) * influences + first + (at % 4)];
      return at % 4 === 0 ? firstOtherwise : 0;
    });
  return [
    positions,
    normals ?? vertexNormals({ positions, indices: source.indices }),
    uvs?.[uvSet] ?? new Float32Array(2 * count),
    four(joints, 0),
    four(joints, 4),
    four(weights, 0, 1),
    four(weights, 4),
  ];
}

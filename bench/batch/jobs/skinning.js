// Every vertex has four joints, chosen at random, and no weight is zero. gl-matrix and wgpu-matrix do not skin.
import { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import { Bone, BufferAttribute, BufferGeometry, Matrix4, Skeleton, SkinnedMesh, Vector3 } from 'three';
import { mat4, vec3 } from 'trihedron';
import { skin } from 'trihedron/batch';
import { between, pack, transform, triple, unpack } from '../inputs.js';
import { asDoubles } from '../peers.js';

const JOINTS = 30;

function threeMesh({ joints, weights }, matrices) {
  const geometry = new BufferGeometry()
    .setAttribute('skinIndex', new BufferAttribute(joints, 4))
    .setAttribute('skinWeight', new BufferAttribute(weights, 4));
  const bones = unpack(matrices, 16, (numbers) => {
    const bone = new Bone();
    bone.matrixWorld.fromArray(numbers);
    return bone;
  });
  const mesh = new SkinnedMesh(geometry);
  mesh.bind(
    new Skeleton(
      bones,
      bones.map(() => new Matrix4()),
    ),
    new Matrix4(),
  );
  return mesh;
}

export function skinning(count) {
  const matrices = pack(JOINTS, 16, () => transform(1));
  const positions = pack(count, 3, () => triple(-1, 1));
  const joints = Uint16Array.from({ length: 4 * count }, () => between(0, JOINTS));
  const weights = pack(count, 4, () => {
    const shares = triple(0.05, 0.3);
    return [...shares, 1 - shares[0] - shares[1] - shares[2]];
  });
  const out = new Float32Array(3 * count);
  const [mesh, threeVector] = [threeMesh({ joints, weights }, matrices), new Vector3()];
  const palette = unpack(matrices, 16, asDoubles);
  const [point, moved, sum] = [triple(0, 1), triple(0, 1), triple(0, 1)];
  return {
    bytes: 48 * count,
    tolerance: 1e-5,
    batch(place) {
      const vertices = { positions: place(positions), joints: place(joints), weights: place(weights) };
      const [jointMatrices, posed] = [place(matrices), { positions: place(out) }];
      return () => skin(vertices, jointMatrices, posed).positions;
    },
    single() {
      for (let vertex = 0; vertex < count; vertex++) {
        vec3.load(positions, 3 * vertex, point);
        sum[0] = sum[1] = sum[2] = 0;
        for (let slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
          vec3.addScaled(sum, mat4.transformPoint(palette[joints[slot]], point, moved), weights[slot], sum);
        }
        vec3.store(sum, out, 3 * vertex);
      }
      return out;
    },
    loop() {
      for (let vertex = 0; vertex < count; vertex++) {
        // biome-ignore format: a vector a line
        const x = positions[3 * vertex], y = positions[3 * vertex + 1], z = positions[3 * vertex + 2];
        // biome-ignore format: a vector a line
        let u = 0, v = 0, w = 0;
        for (let slot = 4 * vertex; slot < 4 * vertex + 4; slot++) {
          const at = 16 * joints[slot];
          const weight = weights[slot];
          u += weight * (matrices[at] * x + matrices[at + 4] * y + matrices[at + 8] * z + matrices[at + 12]);
          v += weight * (matrices[at + 1] * x + matrices[at + 5] * y + matrices[at + 9] * z + matrices[at + 13]);
          w += weight * (matrices[at + 2] * x + matrices[at + 6] * y + matrices[at + 10] * z + matrices[at + 14]);
        }
        out[3 * vertex] = u;
        out[3 * vertex + 1] = v;
        out[3 * vertex + 2] = w;
      }
      return out;
    },
    peers: {
      'three.js'() {
        for (let vertex = 0; vertex < count; vertex++) {
          mesh.applyBoneTransform(vertex, threeVector.fromArray(positions, 3 * vertex)).toArray(out, 3 * vertex);
        }
        return out;
      },
      // The loop behind a mesh's `getPositionData`, without the scene round it. It works in place.
      'Babylon.js'() {
        out.set(positions);
        AbstractMesh._ApplySkeleton(out, 'position', matrices, joints, weights, null, null);
        return out;
      },
    },
  };
}

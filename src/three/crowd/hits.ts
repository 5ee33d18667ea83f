import {
  BackSide,
  DoubleSide,
  type Intersection,
  Matrix4,
  type Object3D,
  type Raycaster,
  Vector2,
  Vector3,
} from 'three';
import type { ModelHit, ModelInstance, PosedMesh } from '../../animation/index.js';
import type { Piece } from '../model/geometry.js';
import { type Member, materialOf, type Subject } from './drawing.js';
import type { Records } from './records.js';

/** Where a `Raycaster` met a member. The `object` is the crowd, and the face is one of the source's geometry. */
export interface CrowdIntersection extends Intersection {
  instance: ModelInstance;
  mesh: PosedMesh;
  /** The name of the joint with the most weight there, or of the one that carries a rigid mesh. */
  joint: string | null;
}

export function raycastMembers(
  crowd: Object3D,
  members: readonly Member[],
  subject: Subject,
  records: Records | undefined,
  { ray, near, far }: Raycaster,
  intersects: Intersection[],
): void {
  if (crowd.matrixWorld.determinant() === 0) return;
  const local = ray.clone().applyMatrix4(new Matrix4().copy(crowd.matrixWorld).invert());
  const inCrowd = { origin: local.origin.toArray(), direction: local.direction.toArray() };
  for (const { instance, index } of members) {
    if (records?.misses(instance, index, local)) continue;
    for (const hit of instance.raycastAll(inCrowd)) {
      const mesh = subject.model.meshes.indexOf(hit.mesh.source);
      const { side } = materialOf(subject, mesh);
      const front = new Vector3(...hit.normal).dot(local.direction) < 0;
      if (side !== DoubleSide && front === (side === BackSide)) continue;
      const point = new Vector3(...hit.point).applyMatrix4(crowd.matrixWorld);
      const distance = point.distanceTo(ray.origin);
      if (distance < near || distance > far) continue;
      const face = describeFace(hit, subject.pieces[mesh], local.direction);
      const found: CrowdIntersection = {
        distance,
        point,
        object: crowd,
        ...face,
        instance,
        mesh: hit.mesh,
        joint: hit.joint,
      };
      intersects.push(found);
    }
  }
}

/** What three.js tells of a face, in the crowd's space. */
function describeFace({ mesh, triangle, barycentric, normal }: ModelHit, piece: Piece, direction: Vector3) {
  const corners = piece.corners.subarray(triangle * 3, triangle * 3 + 3);
  const [first, second, third] = barycentric;
  // A hit's corners are reversed under a mirror, and three.js's never are.
  const weights = mesh.mirrors ? [first, third, second] : barycentric;
  const mix = (values: Float32Array, size: number) =>
    Array.from({ length: size }, (_, axis) =>
      weights.reduce((sum, weight, at) => sum + weight * values[corners[at] * size + axis], 0),
    );
  const { uvs = [], normals } = mesh.source.attributes;
  const smooth = normals && new Vector3().fromArray(mix(mesh.normals as Float32Array, 3));
  const [a, b, c] = corners;
  return {
    face: { a, b, c, normal: new Vector3(...normal), materialIndex: piece.materialIndex },
    faceIndex: Math.floor(piece.starts[triangle] / 3),
    barycoord: new Vector3().fromArray(weights),
    ...(uvs[0] && { uv: new Vector2().fromArray(mix(uvs[0], 2)) }),
    ...(uvs[1] && { uv1: new Vector2().fromArray(mix(uvs[1], 2)) }),
    ...(smooth && { normal: smooth.dot(direction) > 0 ? smooth.negate() : smooth }),
  };
}

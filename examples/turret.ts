// A turret that stands on a slope by its normal and tangent, and aims. Run it with `npx tsx examples/turret.ts`.
import { degrees, mat3, mat4, quat, type Vec3, vec3 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { Bvh, vertexNormals, vertexTangents } from 'trihedron/mesh';

// Ground that rises 3 in every 4 along x, as its texture's u does.
const ground = {
  positions: [-8, -6, 8, 8, 6, 8, 8, 6, -8, -8, -6, -8],
  uvs: [0, 0, 1, 0, 1, 1, 0, 1],
  indices: [0, 1, 2, 0, 2, 3],
};
const terrain = new Bvh(ground);
const spot = terrain.raycast({ origin: [4, 100, 1], direction: [0, -1, 0] });
if (!spot) throw new Error('There is no ground there.');

/** An attribute at the spot, from the three corners of its triangle. */
const blend = (values: Float32Array, size: number): Vec3 =>
  spot.barycentric.reduce<Vec3>(
    (sum, weight, corner) =>
      vec3.addScaled(sum, vec3.load(values, ground.indices[spot.triangle * 3 + corner] * size), weight),
    [0, 0, 0],
  );
const frame = mat3.tangentFrame(blend(vertexNormals(ground), 3), blend(vertexTangents(ground), 4));

// Like the frame, the turret has +X for its front and +Z for its top. Its mount turns, and its barrel tilts.
const turret = new ModelInstance(
  createModel({
    nodes: [
      { name: 'mount', translation: [0, 0, 1] },
      { name: 'barrel', parent: 0 },
      { name: 'muzzle', parent: 1, translation: [2, 0, 0] },
    ],
  }),
);
turret.transform = mat4.compose({ translation: spot.point, rotation: quat.fromMat3(frame) });

const placeOf = (joint: string): Vec3 => mat4.transformPoint(turret.worldMatrix(joint), [0, 0, 0]);

/** The angles are found in the turret's own space, so its mount stays flat on the slope. */
function aim(target: Vec3): { yaw: number; pitch: number } {
  const [x, y, z] = mat4.transformDirection(
    mat4.invertRigid(turret.transform),
    vec3.subtract(target, placeOf('barrel')),
  );
  const [yaw, pitch] = [Math.atan2(y, x), Math.atan2(z, Math.hypot(x, y))];
  turret.setJoint('mount', { rotation: quat.fromAxisAngle([0, 0, 1], yaw) });
  turret.setJoint('barrel', { rotation: quat.fromAxisAngle([0, -1, 0], pitch) });
  return { yaw, pitch };
}

const format = (vector: number[]) => vector.map((value) => value.toFixed(2)).join(', ');

const { yaw, pitch } = aim([5.4, 9.8, -2]);
console.log(`Stands at ${format(spot.point)}, with its mount at ${format(placeOf('mount'))}`);
console.log(`Turns ${degrees(yaw).toFixed(1)}° and tilts ${degrees(pitch).toFixed(1)}°`);
console.log(`Fires from ${format(placeOf('muzzle'))}`);

terrain.dispose();

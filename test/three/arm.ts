import * as THREE from 'three';

/**
 * What a loader might give: a skinned sleeve of two materials that bends at its elbow and swells by a morph target, and
 * a rigid hand on the forearm. It is 2 long, and its bind matrix is no identity.
 */
export function createArm({ relative = true } = {}) {
  const geometry = new THREE.CylinderGeometry(0.2, 0.25, 2, 12, 8);
  const { position, normal } = geometry.attributes;
  const bends = Array.from({ length: position.count }, (_, vertex) =>
    THREE.MathUtils.smoothstep(position.getY(vertex), -0.4, 0.4),
  );
  geometry.setAttribute(
    'skinIndex',
    new THREE.Uint16BufferAttribute(
      bends.flatMap(() => [0, 1, 0, 0]),
      4,
    ),
  );
  geometry.setAttribute(
    'skinWeight',
    new THREE.Float32BufferAttribute(
      bends.flatMap((bend) => [1 - bend, bend, 0, 0]),
      4,
    ),
  );
  const target = (name, base, matrix) => {
    const moved = Object.assign(base.clone().applyMatrix4(matrix), { name });
    if (relative) moved.array.set(moved.array.map((value, at) => value - base.array[at]));
    return moved;
  };
  const [swell, lean] = [new THREE.Matrix4().makeScale(1.8, 1, 1.8), new THREE.Matrix4().makeShear(0, 0, 0.4, 0, 0, 0)];
  geometry.morphAttributes.position = [target('Swell', position, swell), target('Lean', position, lean)];
  geometry.morphAttributes.normal = [
    target('Swell', normal, new THREE.Matrix4()),
    target('Lean', normal, lean.invert().transpose()),
  ];
  geometry.morphTargetsRelative = relative;
  const count = geometry.index.count / 4;
  geometry.groups = [0, 1, 0, 1].map((materialIndex, at) => ({ start: at * count, count, materialIndex }));

  const named = (object, name, y) => Object.assign(object, { name }).translateY(y);
  const materials = [0xcc4422, 0x2266cc, 0xeecc99].map((color) => new THREE.MeshLambertMaterial({ color }));
  const sleeve = named(new THREE.SkinnedMesh(geometry, materials.slice(0, 2)), 'Sleeve', 1);
  const hand = named(new THREE.Mesh(new THREE.SphereGeometry(0.35, 8, 6), materials[2]), 'Hand', 1.2);
  const elbow = named(new THREE.Bone(), 'Elbow', 1).add(hand);
  const shoulder = named(new THREE.Bone(), 'Shoulder', 0).add(elbow);
  const scene = new THREE.Group().add(shoulder, sleeve);
  scene.updateMatrixWorld();
  sleeve.bind(new THREE.Skeleton([shoulder, elbow]));

  const turn = new THREE.Quaternion().setFromEuler(new THREE.Euler(0.3, 0.4, 1.5)).toArray();
  const bend = new THREE.AnimationClip('Bend', 2, [
    new THREE.QuaternionKeyframeTrack('Elbow.quaternion', [0, 2], [0, 0, 0, 1, ...turn]),
    new THREE.NumberKeyframeTrack('Sleeve.morphTargetInfluences', [0, 2], [1, 0, 0, 0.7]),
  ]);
  return { scene, animations: [bend] };
}

// Rays at a SkinnedMesh that three.js animates. Run it with `npx tsx examples/three-skinned-rays.ts`.
import * as THREE from 'three';
import { speedUpRaycast } from 'trihedron/three';

/** The scene that you already have: here an arm, 4 long, that bends at its elbow. */
function createArm() {
  const geometry = new THREE.CylinderGeometry(0.3, 0.3, 4, 32, 64).translate(0, 2, 0);
  const { position } = geometry.attributes;
  const bends = Array.from({ length: position.count }, (_, vertex) =>
    THREE.MathUtils.smoothstep(position.getY(vertex), 1.5, 2.5),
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

  const [shoulder, elbow] = ['shoulder', 'elbow'].map((name) => Object.assign(new THREE.Bone(), { name }));
  elbow.position.y = 2;
  const arm = new THREE.SkinnedMesh(geometry).add(shoulder.add(elbow));
  arm.position.set(10, 0, 0);
  arm.bind(new THREE.Skeleton([shoulder, elbow]));

  const mixer = new THREE.AnimationMixer(arm);
  const bend = new THREE.NumberKeyframeTrack('elbow.rotation[z]', [0, 1, 2], [0, -Math.PI / 2, 0]);
  mixer.clipAction(new THREE.AnimationClip('Bend', 2, [bend])).play();
  return { arm, mixer };
}

const [quick, plain] = [createArm(), createArm()];
speedUpRaycast(quick.arm);
const raycaster = new THREE.Raycaster(new THREE.Vector3(11.5, 2.1, 5), new THREE.Vector3(0, 0, -1));
const describe = ([hit]: THREE.Intersection[]) =>
  hit ? `face ${hit.faceIndex} at ${hit.distance.toFixed(4)}` : 'nothing';

for (const time of [0, 1]) {
  for (const { arm, mixer } of [quick, plain]) {
    mixer.setTime(time);
    // A renderer does this in every frame.
    arm.updateMatrixWorld();
  }
  const ours = describe(raycaster.intersectObject(quick.arm));

  // For comparison. three.js skins the whole mesh for its sphere, and again for each ray.
  plain.arm.computeBoundingSphere();
  console.log(`At ${time} s the ray meets ${ours}; three.js finds ${describe(raycaster.intersectObject(plain.arm))}`);
}

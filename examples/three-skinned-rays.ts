// Rays at a SkinnedMesh that three.js animates. Run it with `npx tsx examples/three-skinned-rays.ts`.
import * as THREE from 'three';
import { createModel, type Model, ModelInstance } from 'trihedron/animation';

/** Once for each geometry. Every joint is a root, since three.js will say where each one is. */
function modelOf({ geometry, skeleton, bindMatrix }: THREE.SkinnedMesh): Model {
  // Reading by component serves interleaved and quantized attributes too.
  const read = (attribute: THREE.BufferAttribute | THREE.InterleavedBufferAttribute) => {
    const { count, itemSize } = attribute;
    return new Float32Array(count * itemSize).map((_, at) =>
      attribute.getComponent(Math.floor(at / itemSize), at % itemSize),
    );
  };
  const { position, skinIndex, skinWeight } = geometry.attributes;
  const bound = new THREE.BufferAttribute(read(position), 3).applyMatrix4(bindMatrix);
  const attributes = { positions: bound.array, joints: read(skinIndex), weights: read(skinWeight) };
  return createModel({
    nodes: [...skeleton.bones.map(({ name }) => ({ name })), { meshes: [0], skin: 0 }],
    skins: [{ joints: [...skeleton.bones.keys()] }],
    meshes: [{ attributes, indices: geometry.index?.array }],
  });
}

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

const { arm, mixer } = createArm();
const double = new ModelInstance(modelOf(arm));
const raycaster = new THREE.Raycaster(new THREE.Vector3(11.5, 2, 5), new THREE.Vector3(0, 0, -1));

for (const time of [0, 1]) {
  mixer.setTime(time);
  // A renderer does these two in every frame.
  arm.updateMatrixWorld();
  arm.skeleton.update();

  // The bone matrices are in world space. After the first render their array is padded to fill a texture.
  const { boneMatrices, bones } = arm.skeleton;
  if (boneMatrices) double.setJointMatrices(0, boneMatrices.subarray(0, bones.length * 16));
  const { origin, direction } = raycaster.ray;
  const hit = double.raycast({ origin: origin.toArray(), direction: direction.toArray() }, { faces: 'front' });

  // For comparison. three.js skins the whole mesh for its sphere, and again for each ray.
  arm.computeBoundingSphere();
  const [theirs] = raycaster.intersectObject(arm);
  const ours = hit ? `the ${hit.joint} at ${hit.distance.toFixed(4)}` : 'nothing';
  console.log(`At ${time} s the ray meets ${ours}; three.js finds ${theirs?.distance.toFixed(4) ?? 'nothing'}`);
}

import * as THREE from 'three';
import { blockCharacter } from 'trihedron/animation';
import { clipToThree } from 'trihedron/three';

/** The block character as a loader would give it, so that the example needs no file. */
export function loadBlockCharacter(): { scene: THREE.Object3D; animations: THREE.AnimationClip[] } {
  const model = blockCharacter();
  const scene = new THREE.Group();
  const bones = model.nodes.map(({ name }) => Object.assign(new THREE.Bone(), { name }));
  for (const [node, { parent, translation }] of model.nodes.entries()) {
    bones[node].position.fromArray(translation);
    (bones[parent] ?? scene).add(bones[node]);
  }
  scene.updateMatrixWorld();
  const skeleton = new THREE.Skeleton(model.skins[0].joints.map((node) => bones[node]));

  for (const { attributes, indices, material } of model.meshes) {
    const geometry = new THREE.BufferGeometry().setIndex([...indices]);
    geometry.setAttribute('position', new THREE.Float32BufferAttribute(attributes.positions, 3));
    geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(attributes.joints ?? [], 4));
    geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(attributes.weights ?? [], 4));
    geometry.computeVertexNormals();
    const color = new THREE.Color().fromArray(model.materials[material ?? 0].baseColor);
    const mesh = new THREE.SkinnedMesh(geometry, new THREE.MeshStandardMaterial({ color }));
    mesh.bind(skeleton);
    scene.add(mesh);
  }
  return { scene, animations: [clipToThree(model, 'Walk', scene)] };
}

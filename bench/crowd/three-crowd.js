import { AnimationMixer, DoubleSide, Raycaster, Scene, Texture, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { placeOf } from './subject.js';

/** A crowd in three.js, driven as its manual and its examples do. */
export async function createThreeCrowd({ bytes, clip }, count) {
  // Node decodes no images.
  const loader = new GLTFLoader().register(() => ({ name: 'blank', loadTexture: async () => new Texture() }));
  const gltf = await loader.parseAsync(new Uint8Array(bytes).buffer, '');
  const scene = new Scene();
  const meshes = [];
  const mixers = Array.from({ length: count }, (_, index) => {
    const { position, turn } = placeOf(index);
    const member = clone(gltf.scene);
    member.position.fromArray(position);
    member.rotation.y = turn;
    member.traverse((object) => object.isMesh && meshes.push(object));
    scene.add(member);
    const mixer = new AnimationMixer(member);
    mixer.clipAction(gltf.animations.find(({ name }) => name === clip)).play();
    return mixer;
  });
  const phases = mixers.map((_, index) => placeOf(index).phase);
  const skinned = meshes.filter((mesh) => mesh.isSkinnedMesh);
  // A renderer updates each mesh's skeleton. The meshes of one character have the same, so one is enough.
  const skeletons = [...new Map(skinned.map(({ skeleton }) => [skeleton.bones[0], skeleton])).values()];
  const positions = meshes.map(({ geometry }) => new Float32Array(geometry.attributes.position.count * 3));
  for (const { material } of meshes) material.side = DoubleSide;
  const vertex = new Vector3();
  const raycaster = new Raycaster();
  const hits = [];

  function pose(time) {
    for (let index = 0; index < count; index++) mixers[index].setTime(time + phases[index]);
    scene.updateMatrixWorld();
  }

  return {
    pose,

    animate(time) {
      pose(time);
      for (const skeleton of skeletons) skeleton.update();
      return skeletons.map(({ boneMatrices }) => boneMatrices);
    },

    skin() {
      meshes.forEach((mesh, index) => {
        const out = positions[index];
        for (let at = 0; at < out.length; at += 3) {
          mesh
            .getVertexPosition(at / 3, vertex)
            .applyMatrix4(mesh.matrixWorld)
            .toArray(out, at);
        }
      });
      return positions;
    },

    /** A skinned mesh keeps the sphere of the first pose that it was asked about, so hits go missing unless it is renewed. */
    cast(rays) {
      for (const mesh of skinned) mesh.computeBoundingSphere();
      return rays.map(({ origin, direction }) => {
        raycaster.ray.origin.fromArray(origin);
        raycaster.ray.direction.fromArray(direction);
        hits.length = 0;
        return raycaster.intersectObjects(meshes, false, hits)[0]?.distance ?? Infinity;
      });
    },
  };
}

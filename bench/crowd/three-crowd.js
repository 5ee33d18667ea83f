import { Scene, Vector3 } from 'three';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import { placeOf } from './subject.js';
import { loadRig, play } from './three-rig.js';

/** A crowd in three.js: a clone and a mixer each, as its manual and its examples have it. */
export async function createThreeCrowd(subject, count, clipCount = 1, trimmed = true) {
  const rig = await loadRig(subject, clipCount, trimmed);
  const scene = new Scene();
  const members = Array.from({ length: count }, (_, index) => {
    const { position, turn } = placeOf(index);
    const member = clone(rig.scene);
    member.position.fromArray(position);
    member.rotation.y = turn;
    scene.add(member);
    return member;
  });
  const mixers = members.map((member) => play(member, rig.actions));
  const phases = mixers.map((_, index) => placeOf(index).phase);
  const meshes = scene.getObjectsByProperty('isMesh', true);
  // A renderer updates each mesh's skeleton. The meshes of one character have the same, so one is enough.
  const skeletons = members.map((member) => member.getObjectByProperty('isSkinnedMesh', true).skeleton);
  const palettes = skeletons.map(({ boneMatrices }) => boneMatrices);
  const positions = [];
  const vertex = new Vector3();

  function pose(time) {
    for (let index = 0; index < count; index++) mixers[index].setTime(time + phases[index]);
    scene.updateMatrixWorld();
  }

  return {
    members,
    pose,

    animate(time) {
      pose(time);
      for (const skeleton of skeletons) skeleton.update();
      return palettes;
    },

    skin() {
      meshes.forEach((mesh, index) => {
        positions[index] ??= new Float32Array(mesh.geometry.attributes.position.count * 3);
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
  };
}

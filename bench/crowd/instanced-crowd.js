import { InstancedMesh2 } from '@three.ez/instanced-mesh';
import { Matrix4 } from 'three';
import { placeOf } from './subject.js';
import { loadRig, play } from './three-rig.js';

/** A crowd in `@three.ez/instanced-mesh`: one skeleton and one mixer, which each instance borrows in turn. */
export async function createInstancedCrowd(subject, count, clipCount) {
  const { scene, actions } = await loadRig(subject, clipCount);
  const { geometry, material, skeleton } = scene.getObjectByProperty('isSkinnedMesh', true);
  const mixer = play(scene, actions);
  scene.updateMatrixWorld();
  const mesh = new InstancedMesh2(geometry, material, { capacity: count });
  mesh.initSkeleton(skeleton);
  mesh.addInstances(count);
  // The local matrix of a bone that no track moves need not be composed again.
  const tracks = actions.flatMap(({ clip }) => clip.tracks.map(({ name }) => name));
  const still = new Set(
    skeleton.bones.map(({ name }) => name).filter((bone) => !tracks.some((name) => name.startsWith(`${bone}.`))),
  );
  const phases = Array.from({ length: count }, (_, index) => placeOf(index).phase);

  function animate(time) {
    for (let index = 0; index < count; index++) {
      mixer.setTime(time + phases[index]);
      mesh.setBonesAt(index, true, still);
    }
  }

  return {
    animate,

    /** What its shader would make of each instance's bones and place, to compare. */
    palettes(time) {
      // It takes the bones in the skin's order, and needs parents first. Where they are not, it lags by a call a level.
      return phases.map((phase, index) => {
        mixer.setTime(time + phase);
        for (const _ of skeleton.bones) mesh.setBonesAt(index, true, still);
        const { position, turn } = placeOf(index);
        const place = new Matrix4().makeRotationY(turn).setPosition(...position);
        return skeleton.bones.flatMap((_, bone) => {
          return new Matrix4()
            .fromArray(mesh.boneTexture._data, (index * skeleton.bones.length + bone) * 16)
            .premultiply(place).elements;
        });
      });
    },
  };
}

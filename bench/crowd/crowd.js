import { mat4, quat, vec3 } from 'trihedron';
import { seededRandom } from '../harness.js';
import { placeOf, WEIGHTS } from './subject.js';

/** A crowd in a build of `trihedron/animation`, each of which plays `clipCount` clips. */
export function createCrowd({ ModelInstance, raycastInstances }, model, { clips, mask }, count, clipCount = 1) {
  const instances = Array.from({ length: count }, (_, index) => {
    const { position, turn } = placeOf(index);
    const instance = new ModelInstance(model);
    instance.transform = mat4.compose({ translation: position, rotation: quat.fromAxisAngle([0, 1, 0], turn) });
    return instance;
  });
  const phases = instances.map((_, index) => placeOf(index).phase);
  const palettes = instances.map((instance) => instance.jointMatrices(0));
  const [first, second, third] = clips;
  const [weight, secondWeight, thirdWeight] = WEIGHTS[clipCount - 1];
  const masked = [mask];

  /** The layers are written out each time, as a game's code has them. */
  function poseOne(index, now) {
    const time = now + phases[index];
    const base = { clip: first, time, loop: true, weight };
    if (clipCount === 1) return instances[index].pose(base);
    const other = { clip: second, time, loop: true, weight: secondWeight };
    if (clipCount === 2) return instances[index].pose([base, other]);
    instances[index].pose([base, other, { clip: third, time, loop: true, weight: thirdWeight, mask: masked }]);
  }

  return {
    instances,

    pose(time) {
      for (let index = 0; index < count; index++) poseOne(index, time);
    },

    /** Posing is lazy, so this takes the matrices that a renderer would. */
    animate(time) {
      for (let index = 0; index < count; index++) {
        poseOne(index, time);
        instances[index].jointMatrices(0, palettes[index]);
      }
      return palettes;
    },

    skin() {
      let numbers = 0;
      for (const { meshes } of instances) for (const mesh of meshes) numbers += mesh.positions.length;
      return numbers;
    },

    light() {
      let numbers = 0;
      for (const { meshes } of instances)
        for (const mesh of meshes) numbers += mesh.positions.length + mesh.normals.length;
      return numbers;
    },

    cast: (rays) => rays.map((ray) => raycastInstances(instances, ray)?.distance ?? Infinity),
  };
}

/** Shots from all round the first hundred, each aimed near one of them, and so through the ranks before it. */
export function aimShots(count) {
  const random = seededRandom();
  return Array.from({ length: count }, (_, index) => {
    const angle = random() * 2 * Math.PI;
    const origin = [13.5 + 25 * Math.cos(angle), 1 + random() * 4, 13.5 + 25 * Math.sin(angle)];
    const target = vec3.add(placeOf(index % 100).position, [random() - 0.5, 0.2 + random() * 1.8, random() - 0.5]);
    return { origin, direction: vec3.normalize(vec3.subtract(target, origin)) };
  });
}

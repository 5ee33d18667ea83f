import { mat4 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { Bvh } from 'trihedron/mesh';
import { creatureParts } from '../animation/creature.js';

export const creature = createModel(creatureParts());

/** From −1 to 1 on every axis. */
export const cubeMesh = {
  positions: [0, 1, 2, 3, 4, 5, 6, 7].flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 1 : -1))),
  indices: [0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5, 0, 5, 4, 2, 6, 7, 2, 7, 3, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6],
};

export const cube = () => new Bvh(cubeMesh);

export function standing(model, place) {
  const instance = new ModelInstance(model);
  instance.transform = mat4.translation(place);
  return instance;
}

export const along = (origin, direction = [1, 0, 0]) => ({ origin, direction });

/** Turned, and often stretched, mirrored or sheared. */
export function anyPlacement({ vector, turn, random }, spread) {
  const scale = random() < 0.5 ? [1, 1, 1] : vector().map((value) => value + Math.sign(value) * 0.4);
  return mat4.compose({ translation: vector(spread), rotation: turn(), scale, shear: vector(random() < 0.2 ? 1 : 0) });
}

/** Each way in which a creature's shape may change. */
export const changes = {
  clip: (instance, { random }) => instance.pose({ clip: Math.floor(random() * 3), time: random() * 2 }),
  blend: (instance, { random }) =>
    instance.pose([
      { clip: 'Sway', time: random() * 2, weight: random() },
      { clip: 'Coil', time: random(), mask: ['chest'], weight: random() },
      { clip: 'Nod', time: random(), additive: true, weight: 3 },
    ]),
  joint: (instance, { vector, turn, random }) =>
    instance.setJoint(Math.floor(random() * 5), {
      translation: vector(2),
      rotation: turn(),
      scale: vector().map((value) => 1.3 + value),
      shear: vector(0.5),
    }),
  morph: (instance, { vector }) => instance.setMorphWeights('tube', vector(4).slice(1)),
  matrices(instance, { random }) {
    const other = new ModelInstance(creature);
    other.transform = instance.transform;
    other.pose({ clip: 'Coil', time: random() });
    instance.setJointMatrices(0, other.jointMatrices());
  },
  skinning(instance) {
    instance.skinning = instance.skinning === 'linear' ? 'dual-quaternion' : 'linear';
  },
  hide(instance, { random }) {
    for (const mesh of instance.meshes) mesh.visible = random() < 0.6;
  },
  move(instance, sample) {
    instance.transform = anyPlacement(sample, 6);
  },
};

export const pick = (list, { random }) => list[Math.floor(random() * list.length)];

/** The farthest that any `step`th vertex of an instance lies from the scene's surfaces, if they are within `far`. */
export function farthestVertex(scene, instance, options, step = 1) {
  let farthest = 0;
  for (const { positions, indices, visible } of instance.meshes) {
    for (let at = 0; visible && indices.length > 0 && at < positions.length; at += 3 * step) {
      const hit = scene.closestPoint(positions.subarray(at, at + 3), { far: 1e-4, ...options });
      farthest = Math.max(farthest, hit?.distance ?? Infinity);
    }
  }
  return farthest;
}

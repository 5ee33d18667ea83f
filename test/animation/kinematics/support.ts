import { mat4, quat, vec3 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { seededRandom } from '../../../bench/harness.js';

export const placeOf = (instance, joint) => instance.worldMatrix(joint).slice(12, 15);
export const matricesOf = (instance) => instance.model.nodes.map((_, node) => instance.worldMatrix(node));
export const boneLengths = (instance) =>
  instance.model.nodes.map(({ parent }, node) =>
    parent < 0 ? 0 : vec3.distance(placeOf(instance, node), placeOf(instance, parent)),
  );

export function samples(seed) {
  const random = seededRandom(seed);
  const vector = (size = 1) => [0, 0, 0].map(() => (random() * 2 - 1) * size);
  return {
    random,
    vector,
    direction: () => vec3.normalize(vector()),
    turn: () => quat.fromRotationVector(vector(3)),
    /** An even scale, mirrored half of the time. */
    scale() {
      const size = 0.5 + random() * 2;
      return vector().map((sign) => Math.sign(sign) * size);
    },
  };
}

/** Nodes that stand at these places of the model's space, whose own axes `frame` turns and scales. */
export function nodesAt(joints, frame = () => ({})) {
  const worlds = joints.map(({ at }) => mat4.compose({ translation: at, ...frame() }));
  return joints.map(({ name, parent }, node) => {
    const local = parent < 0 ? worlds[node] : mat4.multiply(mat4.invert(worlds[parent]), worlds[node]);
    const { translation, rotation, scale } = mat4.decompose(local);
    return { name, parent, translation, rotation, scale };
  });
}

/** A chain through these points, as the nodes from 1, under a node 0. With `sample`, its axes are any at all. */
export function chainThrough(points, sample) {
  const joints = [[0, 0, 0], ...points].map((at, node) => ({ at, name: `joint${node}`, parent: node - 1 }));
  const frame = sample && (() => ({ rotation: sample.turn(), scale: sample.scale() }));
  return new ModelInstance(createModel({ nodes: nodesAt(joints, frame) }));
}

/** The unit direction in which `point` stands out from the line through `start` and `end`. */
export function sideOf(point, start, end) {
  const offset = vec3.subtract(point, start);
  return vec3.normalize(vec3.subtract(offset, vec3.projectOnto(offset, vec3.subtract(end, start))));
}

// A model that has some of everything, made with arithmetic that every engine does alike.
import { mat4, quat } from 'trihedron';
import { createModel } from 'trihedron/animation';

/** A name, a parent, and a place in the model. */
const JOINTS = [
  ['hips', -1, [0, 1, 0]],
  ['spine', 0, [0, 1.2, 0]],
  ['chest', 1, [0, 1.45, 0.02]],
  ['head', 2, [0, 1.75, 0]],
  ['arm', 2, [0.2, 1.5, 0]],
  ['forearm', 4, [0.5, 1.5, -0.03]],
  ['hand', 5, [0.8, 1.5, 0]],
  ['leftThigh', 0, [0.15, 0.95, 0]],
  ['leftShin', 7, [0.15, 0.5, 0.04]],
  ['leftFoot', 8, [0.15, 0.08, 0]],
  ['rightThigh', 0, [-0.15, 0.95, 0]],
  ['rightShin', 10, [-0.15, 0.5, 0.04]],
  ['rightFoot', 11, [-0.15, 0.08, 0]],
];

/** A grid of `size` by `size` vertices. */
export function gridIndices(size) {
  return Array.from({ length: size * (size - 1) }, (_, at) =>
    at % size < size - 1 ? [at, at + size, at + 1, at + 1, at + size, at + size + 1] : [],
  ).flat();
}

export function createBiped(random) {
  const signed = (size) => (random() * 2 - 1) * size;
  const numbers = (length, size) => Array.from({ length }, () => signed(size));
  const turn = (size) => quat.normalize([...numbers(3, size), 1]);

  // Each bone has a crumpled sheet, with no normals or tangents, so that they are derived.
  const meshes = JOINTS.slice(1).map(([name, parent, place], index) => {
    const attributes = { positions: [], uvs: [[]], joints: [], weights: [] };
    for (let vertex = 0; vertex < 25; vertex++) {
      const [u, v] = [(vertex % 5) / 4, Math.floor(vertex / 5) / 4];
      attributes.positions.push(
        ...place.map((end, axis) => end * v + JOINTS[parent][2][axis] * (1 - v) + signed(0.15)),
      );
      attributes.uvs[0].push(u, v);
      attributes.joints.push(parent, index + 1, 0, 2);
      attributes.weights.push(1.1 - v, v, u > 0.5 ? random() / 4 : 0, u === 1 ? 0.1 : 0);
    }
    return { name, attributes, indices: gridIndices(5), targets: [{ positions: numbers(75, 0.05) }] };
  });

  const clip = (name, interpolation, times, size) => {
    const keys = (value) =>
      times.flatMap((time) => {
        const key = value(time);
        return interpolation === 'cubic' ? [...numbers(key.length, 0.5), ...key, ...numbers(key.length, 0.5)] : key;
      });
    const channel = (node, path, value) => ({ node, path, interpolation, times, values: keys(value) });
    const channels = [
      ...JOINTS.map((_, node) => channel(node, 'rotation', () => turn(size))),
      channel(0, 'translation', (time) => [signed(0.1), 1 + signed(0.05), time]),
      channel(3, 'scale', () => numbers(3, 0.2).map((value) => 1 + value)),
      channel(JOINTS.length, 'weights', () => [random()]),
    ];
    return { name, channels };
  };

  return createModel({
    nodes: [
      ...JOINTS.map(([name, parent, place]) => ({
        name,
        parent,
        translation: place.map((value, axis) => value - (parent < 0 ? 0 : JOINTS[parent][2][axis])),
      })),
      { name: 'skin', meshes: [...meshes.keys()], skin: 0 },
    ],
    meshes,
    skins: [
      {
        joints: [...JOINTS.keys()],
        inverseBindMatrices: JOINTS.flatMap(([, , place]) => mat4.translation(place.map((value) => -value))),
      },
    ],
    clips: [
      clip('Walk', 'linear', [0, 0.3, 0.55, 0.8, 1.1], 0.15),
      clip('Run', 'linear', [0, 0.2, 0.45, 0.7], 0.3),
      clip('Sidle', 'cubic', [0, 0.5, 0.9], 0.2),
      clip('Twitch', 'step', [0, 0.1, 0.4], 0.2),
      clip('Flail', 'linear', [0, 0.4, 0.6], 3),
    ],
  });
}

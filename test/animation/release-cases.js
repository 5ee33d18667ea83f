// Seeded poses, and a digest of what a build makes of each. scripts/record-release.js keeps the release's digests.
import { seededRandom } from '../../bench/harness.js';

/** A jointed strip with every kind of channel: linear, step and cubic, on their own times, still or moving. */
export function variedParts(seed) {
  const random = seededRandom(seed);
  const signed = (count, size, middle = 0) => Array.from({ length: count }, () => middle + (random() * 2 - 1) * size);
  // More than 32, which is how many the kernels take at a time.
  const count = 37;
  const nodes = Array.from({ length: count }, (_, node) => ({
    name: `n${node}`,
    parent: node === 0 ? -1 : Math.floor(random() * Math.min(node, 12)),
    translation: signed(3, 0.5),
    rotation: signed(4, 1),
  }));
  nodes[5] = { ...nodes[5], matrix: [1, 0, 0, 0, 0.3, 1, 0, 0, -0.2, 0.1, 1, 0, 0.1, 0.2, 0.3, 1] };
  nodes.push({ name: 'strip', meshes: [0], skin: 0, weights: [0.2, 0, 0] }, { name: 'rigid', parent: 7, meshes: [0] });
  const vertices = 90;
  const attributes = {
    positions: signed(vertices * 3, 1),
    normals: signed(vertices * 3, 1),
    tangents: signed(vertices * 4, 1).map((value, at) => (at % 4 === 3 ? Math.sign(value) : value)),
    joints: Array.from({ length: vertices * 4 }, (_, at) => (Math.floor(at / 40) * 4 + (at % 4)) % count),
    // One joint leads, since a direction under an even blend of opposite turns has no digits to compare.
    weights: Array.from({ length: vertices * 4 }, (_, at) => (at % 4 === 1 ? 6 : Math.max(0, random() - 0.3))),
  };
  const targets = [0, 1, 2].map(() => ({ positions: signed(vertices * 3, 0.2), normals: signed(vertices * 3, 0.1) }));
  const channel = (node, path) => {
    const interpolation = ['linear', 'linear', 'step', 'cubic'][Math.floor(random() * 4)];
    const times = random() < 0.5 ? [0, 0.25, 0.5, 1] : signed(3, 0.5, 0.6).sort((a, b) => a - b);
    const value = () => (path === 'rotation' ? signed(4, 1) : signed(3, 0.3, path === 'scale' ? 1 : 0));
    const still = random() < 0.3 && value();
    const values = Array.from({ length: times.length * (interpolation === 'cubic' ? 3 : 1) }, () => still || value());
    return { node, path, interpolation, times, values: values.flat() };
  };
  const clips = [0.9, 0.9, 0.5, 0.1].map((density) => ({
    channels: [
      ...['translation', 'rotation', 'scale'].flatMap((path) => {
        return nodes.slice(0, count).flatMap((_, node) => (random() < density ? channel(node, path) : []));
      }),
      channel(count, 'weights'),
    ],
  }));
  return { nodes, meshes: [{ attributes, targets }], skins: [{ joints: [...Array(count).keys()] }], clips };
}

/** One to four layers each: plain, masked by a list or by shares, and additive. */
export function layersFor({ clips, nodes, skins }, count, seed) {
  const random = seededRandom(seed);
  const pick = (list) => list[Math.floor(random() * list.length)];
  const joints = skins[0]?.joints ?? [...nodes.keys()];
  const names = joints.map((node) => nodes[node].name).filter(Boolean);
  const masks = [
    () => [pick(joints), pick(joints)],
    () => (names.length > 0 ? { [names[0]]: random(), [pick(names)]: 1, [pick(names)]: 0 } : []),
  ];
  return Array.from({ length: count }, (_, index) =>
    Array.from({ length: 1 + (index % 4) }, (_, layer) => ({
      clip: pick([...clips.keys()]),
      time: random() * 3 - 0.5,
      loop: random() < 0.7,
      weight: index % 8 === 0 ? 1 : random() * 1.3,
      ...(index % 3 > 0 && layer > 0 && random() < 0.5 && { mask: pick(masks)() }),
      ...(index % 3 > 1 && layer > 0 && random() < 0.5 && { additive: true }),
    })),
  );
}

/** `lengths` scale with the model, and `directions` are of unit length. Each is a vertex or a joint, spread evenly. */
export function digest(instance) {
  const some = (array, size, count) =>
    Array.from(
      { length: array ? count : 0 },
      (_, at) => Math.floor(((at + 0.5) / count) * (array.length / size)) * size,
    ).flatMap((at) => [...array.slice(at, at + size)]);
  const { min, max } = instance.bounds();
  const every = Math.ceil(instance.meshes.length / 4);
  const meshes = instance.meshes.filter((_, index) => index % every === every - 1);
  const places = instance.model.nodes.flatMap((_, node) => instance.worldMatrix(node).slice(12, 15));
  return {
    size: Math.hypot(...max.map((value, axis) => value - min[axis])),
    lengths: [...min, ...max, ...some(places, 3, 5), ...meshes.flatMap((mesh) => some(mesh.positions, 3, 3))],
    directions: meshes.flatMap((mesh) => [...some(mesh.normals, 3, 2), ...some(mesh.tangents, 4, 1)]),
  };
}

export function digestAll({ ModelInstance }, model, count) {
  const instance = new ModelInstance(model);
  return layersFor(model, count, 13).map((layers, index) => {
    instance.skinning = index % 5 === 4 ? 'dual-quaternion' : 'linear';
    instance.pose(layers);
    return digest(instance);
  });
}

export const SEEDS = [1, 2, 3];
export const MODELS = ['Knight.glb', 'Fox.glb', 'CesiumMan.glb', 'AnimatedMorphCube.glb', 'interpolation_test.gltf'];
export const POSE_COUNT = 24;

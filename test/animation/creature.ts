import { mat4, quat } from 'trihedron';
import { seededRandom } from '../../bench/harness.js';

const RINGS = 13;
const SIDES = 8;
export const JOINTS = ['hips', 'spine', 'chest', 'neck', 'head'];

/**
 * The parts of a model that has some of everything: a closed tube with a seam, on a chain of five joints, with two morph
 * targets; a helmet with no skin on its head; and the clips `Sway`, `Coil` and `Nod`.
 */
export function creatureParts({ influences = 4, seed = 7 } = {}) {
  const random = seededRandom(seed);
  const signed = (size) => (random() * 2 - 1) * size;
  const turns = (keys, size) =>
    Array.from({ length: keys }, () => quat.fromRotationVector([signed(size), signed(size), signed(size)])).flat();
  const clip = (name, times, joints, size, ...channels) => ({
    name,
    channels: [
      ...joints.map((node) => ({ node, path: 'rotation', times, values: turns(times.length, size) })),
      ...channels,
    ],
  });

  return {
    nodes: [
      ...JOINTS.map((name, index) => ({ name, parent: index - 1, translation: [0, index === 0 ? 0 : 0.75, 0] })),
      // A skin ignores the transform of the node that draws it.
      { name: 'tube', meshes: [0], skin: 0, translation: [9, 9, 9] },
      { name: 'helmet', parent: 4, meshes: [1], translation: [0, 0.25, 0], scale: [0.5, 0.25, 0.75] },
    ],
    skins: [
      { joints: [0, 1, 2, 3, 4], inverseBindMatrices: JOINTS.flatMap((_, y) => mat4.translation([0, -0.75 * y, 0])) },
    ],
    meshes: [tube(influences, random), tetrahedron()],
    clips: [
      clip(
        'Sway',
        [0, 0.5, 1.25, 2],
        [0, 1, 2, 3, 4],
        0.5,
        { node: 0, path: 'translation', times: [0, 2], values: [0, 0, 0, 1, 0.5, -0.25] },
        { node: 5, path: 'weights', times: [0, 1, 2], values: [0, 0, 1, -0.5, 0.25, 1.5] },
      ),
      clip('Coil', [0, 0.25, 1], [1, 2, 3, 4], 1.1, {
        node: 2,
        path: 'scale',
        times: [0, 1],
        values: [1, 1, 1, 1.5, 0.75, 1.25],
      }),
      clip('Nod', [0, 1], [3, 4], 0.7, {
        node: 4,
        path: 'translation',
        times: [0, 1],
        values: [0, 0.75, 0, 0.25, 1, 0],
      }),
    ],
  };
}

function tube(influences, random) {
  const attributes = { positions: [], normals: [], tangents: [], joints: [], weights: [] };
  const bulge = [];
  const lean = [];
  const indices = [];
  for (let ring = 0; ring < RINGS; ring++) {
    const y = ring / 4;
    const radius = ring === 0 || ring === RINGS - 1 ? 0 : 0.3;
    // Every number of joints, with gaps, in no order.
    const weights = Array.from({ length: influences }, (_, slot) => (slot <= ring % influences ? 0.1 + random() : 0));
    const joints = weights.map(() => Math.min(4, Math.floor(y / 0.75 + random() * 1.5)));
    if (ring % 2) weights.reverse();
    const sum = weights.reduce((a, b) => a + b);
    for (let side = 0; side <= SIDES; side++) {
      const angle = (2 * Math.PI * (side % SIDES)) / SIDES;
      const [x, z] = [Math.cos(angle), Math.sin(angle)];
      attributes.positions.push(radius * x, y, radius * z);
      attributes.normals.push(x, 0, z);
      attributes.tangents.push(-z, 0, x, side < 4 ? 1 : -1);
      attributes.joints.push(...joints);
      attributes.weights.push(...weights.map((weight) => weight / sum));
      bulge.push(radius * x * Math.sin(y), 0, radius * z * Math.sin(y));
      lean.push(0.2 * y * y, 0, 0);
      const at = ring * (SIDES + 1) + side;
      if (ring < RINGS - 1 && side < SIDES)
        indices.push(at, at + SIDES + 1, at + 1, at + 1, at + SIDES + 1, at + SIDES + 2);
    }
  }
  const targets = [
    { name: 'bulge', positions: bulge },
    { name: 'lean', positions: lean },
  ];
  return { name: 'skin', attributes, indices, targets };
}

/** Its corners are the origin and the ends of the axes. */
export function tetrahedron() {
  return {
    name: 'tetrahedron',
    attributes: { positions: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1] },
    indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3],
  };
}

/** Turned, moved, and stretched unevenly. */
export const placement = () =>
  mat4.compose({ translation: [3, -1, 2], rotation: quat.fromRotationVector([0.3, 1.1, -0.4]), scale: [1.5, 0.75, 1] });

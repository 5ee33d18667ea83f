import { cosine, sine } from '../../math/support/exact-angles.js';
import { createModel } from './create.js';
import type { ClipParts, MeshParts, Model } from './model-types.js';

type Three = [number, number, number];

interface Block {
  name: string;
  /** Where its joint stands, and the box's middle and size, all in the model's space. */
  pivot: Three;
  center: Three;
  size: Three;
  material: number;
  /** How far it turns in the walk, in radians, and about which axis. */
  swing: number;
  axis: 0 | 1;
}

/** The first is the root, and the parent of the rest. */
function blocks(): Block[] {
  const limb = (name: string, x: number, y: number, top: number, material: number, swing: number): Block => {
    return { name, pivot: [x, y, 0], center: [x, top - 0.375, 0], size: [0.25, 0.75, 0.25], material, swing, axis: 0 };
  };
  return [
    {
      name: 'Body',
      pivot: [0, 0.75, 0],
      center: [0, 1.125, 0],
      size: [0.5, 0.75, 0.25],
      material: 1,
      swing: 0.06,
      axis: 1,
    },
    {
      name: 'Head',
      pivot: [0, 1.5, 0],
      center: [0, 1.75, 0],
      size: [0.5, 0.5, 0.5],
      material: 0,
      swing: -0.2,
      axis: 1,
    },
    limb('ArmLeft', 0.375, 1.375, 1.5, 2, 0.7),
    limb('ArmRight', -0.375, 1.375, 1.5, 2, -0.7),
    limb('LegLeft', 0.125, 0.75, 0.75, 3, -0.6),
    limb('LegRight', -0.125, 0.75, 0.75, 3, 0.6),
  ];
}

/** Bits 0, 1 and 2 of a corner's index choose its side along x, y and z. */
function boxMesh({ name, center, size, material }: Block, joint: number): MeshParts {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7];
  const faces = [
    [0, 4, 6, 2],
    [1, 3, 7, 5],
    [0, 1, 5, 4],
    [2, 6, 7, 3],
    [0, 2, 3, 1],
    [4, 5, 7, 6],
  ];
  return {
    name,
    material,
    attributes: {
      positions: corners.flatMap((corner) => center.map((c, axis) => c + (((corner >> axis) & 1) - 0.5) * size[axis])),
      joints: corners.flatMap(() => [joint, 0, 0, 0]),
      weights: corners.flatMap(() => [1, 0, 0, 0]),
    },
    indices: faces.flatMap(([a, b, c, d]) => [a, b, c, a, c, d]),
  };
}

function walk(parts: Block[]): ClipParts {
  const times = Array.from({ length: 17 }, (_, key) => key / 16);
  const phases = times.map((time) => sine(2 * Math.PI * (time % 1)));
  const turns = parts.map(({ swing, axis }, node) => {
    const values = phases.flatMap((phase) => {
      const half = (swing * phase) / 2;
      return [axis === 0 ? sine(half) : 0, axis === 1 ? sine(half) : 0, 0, cosine(half)];
    });
    return { node, path: 'rotation' as const, times, values };
  });
  // The hips stand as high as the lowest edge of a swung leg lies below them, so a foot stays on the ground.
  const { swing, size } = parts[parts.length - 1];
  const hips = phases.flatMap((phase) => {
    return [0, size[1] * cosine(swing * phase) + (size[2] / 2) * Math.abs(sine(swing * phase)), 0];
  });
  return { name: 'Walk', channels: [...turns, { node: 0, path: 'translation', times, values: hips }] };
}

/**
 * A figure of six boxes, 2 high, that stands on y = 0 and faces +Z: 48 vertices and 72 triangles. Its meshes and the
 * joints of its skin are `Body`, `Head`, `ArmLeft`, `ArmRight`, `LegLeft` and `LegRight`. Its clip `Walk` loops in a
 * second. Each call makes a new model.
 */
export function blockCharacter(): Model {
  const parts = blocks();
  const root = parts[0].pivot;
  const joints = parts.map(({ name, pivot }, index) => {
    if (index === 0) return { name, translation: pivot };
    return { name, parent: 0, translation: pivot.map((value, axis) => value - root[axis]) };
  });
  const cloth = { metallic: 0, roughness: 0.8 };
  return createModel({
    nodes: [...joints, { meshes: [...parts.keys()], skin: 0 }],
    meshes: parts.map(boxMesh),
    skins: [
      {
        name: 'Skeleton',
        joints: [...parts.keys()],
        inverseBindMatrices: parts.flatMap(({ pivot: [x, y] }) => [
          1,
          0,
          0,
          0,
          0,
          1,
          0,
          0,
          0,
          0,
          1,
          0,
          0 - x,
          -y,
          0,
          1,
        ]),
      },
    ],
    materials: [
      { name: 'Face', baseColor: [0.91, 0.62, 0.36, 1], ...cloth },
      { name: 'Tunic', baseColor: [0.8, 0.16, 0.07, 1], ...cloth },
      { name: 'Sleeves', baseColor: [0.92, 0.42, 0.08, 1], ...cloth },
      { name: 'Trousers', baseColor: [0.04, 0.17, 0.34, 1], ...cloth },
    ],
    clips: [walk(parts)],
  });
}

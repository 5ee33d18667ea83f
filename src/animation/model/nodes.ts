import { mat4 } from '../../math/index.js';
import type { Mat4, Quat, Vec3 } from '../../types/index.js';
import { type Checker, hasAffineRow } from './checker.js';
import type { ModelMesh, ModelNode, ModelSkin, NodeParts, SkinParts } from './model-types.js';

export function readSkin(check: Checker, skin: SkinParts, name: string, nodeCount: number): ModelSkin {
  const joints = Array.from(check.indices('joints', skin.joints, nodeCount, 'nodes'));
  if (joints.length === 0) check.fail('has no joints');
  const given = skin.inverseBindMatrices;
  if (given) check.length('inverseBindMatrices', given, joints.length * 16);
  const inverseBindMatrices = given
    ? check.matrices('inverseBindMatrices', given)
    : new Float32Array(joints.length * 16).map((_, index) => ((index % 16) % 5 === 0 ? 1 : 0));
  return { name, joints, inverseBindMatrices };
}

export function readNodes(
  check: Checker,
  nodes: readonly NodeParts[],
  meshes: readonly ModelMesh[],
  skins: readonly ModelSkin[],
): ModelNode[] {
  const lastJoints = meshes.map(({ attributes }) => attributes.joints?.reduce((a, b) => Math.max(a, b), 0) ?? 0);

  return check.each('node', nodes, (node, name) => {
    const given = node.parent ?? -1;
    const parent = given === -1 ? -1 : check.index('parent', given, nodes.length, 'nodes');
    const drawn = node.meshes ? Array.from(check.indices('meshes', node.meshes, meshes.length, 'meshes')) : [];
    const skin = node.skin == null ? null : check.index('skin', node.skin, skins.length, 'skins');
    const instances = node.instances ? check.matrices('instances', node.instances) : null;
    if (skin !== null) {
      if (instances) check.fail('has both a skin and instances, but a skin alone places what it deforms');
      const count = skins[skin].joints.length;
      const mesh = drawn.find((index) => lastJoints[index] >= count);
      if (mesh !== undefined) {
        check.fail(`draws mesh ${mesh}, whose joint ${lastJoints[mesh]} is out of range: skin ${skin} has ${count}`);
      }
    }

    const targetCount = drawn.reduce((most, index) => Math.max(most, meshes[index].targets.length), 0);
    const weights = node.weights?.length
      ? check.numbers<number[]>('weights', node.weights, targetCount)
      : Array.from({ length: targetCount }, () => 0);
    const hidden = check.choice('hidden', node.hidden ?? false, [true, false]);
    const transform = readTransform(check, node);
    return { name, parent, ...transform, meshes: drawn, skin, weights, instances, ...(hidden && { hidden }) };
  });
}

export function readMatrix(check: Checker, given: ArrayLike<number>): Mat4 {
  const matrix = check.numbers<Mat4>('matrix', given, 16);
  if (!hasAffineRow(matrix)) check.fail('has a matrix whose last row is not 0, 0, 0, 1');
  matrix[3] = matrix[7] = matrix[11] = 0;
  matrix[15] = 1;
  return matrix;
}

function readTransform(check: Checker, node: NodeParts) {
  if (node.matrix) {
    const matrix = readMatrix(check, node.matrix);
    const { translation, rotation, scale } = mat4.decompose(matrix);
    return { translation, rotation, scale, matrix };
  }
  return {
    translation: check.numbers<Vec3>('translation', node.translation ?? [0, 0, 0], 3),
    rotation: check.numbers<Quat>('rotation', node.rotation ?? [0, 0, 0, 1], 4),
    scale: check.numbers<Vec3>('scale', node.scale ?? [1, 1, 1], 3),
    matrix: null,
  };
}

export function readHumanoidBones(
  check: Checker,
  bones: Readonly<Record<string, number>>,
  nodeCount: number,
): Record<string, number> {
  return Object.fromEntries(
    Object.entries(bones).map(([name, node], index) => {
      check.at('humanoid bone', index, name);
      return [name, check.index('node', node, nodeCount, 'nodes')];
    }),
  );
}

/** The nodes' indices with every parent before its children. Refuses a cycle. */
export function orderNodes(check: Checker, nodes: readonly ModelNode[]): Int32Array {
  const order = new Int32Array(nodes.length);
  // For each node, one more than the node whose climb first met it.
  const climbs = new Int32Array(nodes.length);
  let count = 0;
  for (let start = 0; start < nodes.length; start++) {
    const first = count;
    let node = start;
    for (; node >= 0 && climbs[node] === 0; node = nodes[node].parent) {
      climbs[node] = start + 1;
      order[count++] = node;
    }
    if (node >= 0 && climbs[node] === start + 1) {
      check.at('node', node, nodes[node].name);
      check.fail('is its own ancestor: the nodes form a cycle');
    }
    if (count - first > 1) order.subarray(first, count).reverse();
  }
  return order;
}

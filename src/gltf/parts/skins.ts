import { hasAffineRow } from '../../animation/model/checker.js';
import type { MeshParts, NodeParts, SkinParts } from '../../animation/model/model-types.js';
import { isIndex } from '../../animation/model/names.js';
import * as mat4 from '../../math/mat4/index.js';
import { findUsedJoints } from '../check/needs.js';
import { indexInto } from '../check/rules.js';
import { allFinite, type ReadAccessor } from '../data/accessors.js';
import type { Faults } from '../faults.js';
import type { Gltf } from '../json.js';

/** Every skin, at its index in the file. A broken joint that moves no vertex gets a stand-in, so that the rest keep theirs. */
export function readSkins(
  json: Gltf,
  nodes: readonly NodeParts[],
  meshes: readonly MeshParts[],
  read: ReadAccessor,
  faults: Faults,
): SkinParts[] {
  let used: Set<number>[] | undefined;
  const isUsed = (skin: number, joint: number): boolean => {
    used ??= findUsedJoints(json.skins.length, nodes, meshes);
    return used[skin].has(joint);
  };
  const isNode = (node: unknown) => isIndex(node, nodes.length);

  return json.skins.map(({ name, joints: given, inverseBindMatrices }, skin) => {
    const pathOf = (joint: number) => `skins[${skin}].joints[${joint}]`;
    const joints = given.map((node, joint) => {
      if (isNode(node)) return node;
      const check = () => indexInto('nodes')(node, pathOf(joint), json);
      if (isUsed(skin, joint)) check();
      faults.forgive('that joint moves no vertex, and is passed over', check);
      return given.find(isNode) ?? 0;
    });
    if (inverseBindMatrices === undefined) return { name, joints };

    // There may be more matrices than joints.
    const stored = read(inverseBindMatrices).subarray(0, 16 * joints.length);
    const isSound = (at: number) => hasAffineRow(stored, at) && allFinite(stored.subarray(at, at + 16));
    const broken = [...joints.keys()].filter((joint) => !isSound(16 * joint));
    if (broken.length === 0 || broken.some((joint) => isUsed(skin, joint))) {
      return { name, joints, inverseBindMatrices: stored };
    }
    const mended = new Float32Array(16 * joints.length);
    mended.set(stored);
    for (const joint of broken) {
      mat4.store(mat4.identity(), mended, 16 * joint);
      faults.warn(`${pathOf(joint)} has no valid inverse bind matrix; it moves no vertex, and is given the identity`);
    }
    return { name, joints, inverseBindMatrices: mended };
  });
}

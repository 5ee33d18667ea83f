import type { ModelInstance } from './instance.js';
import type { PosedMesh } from './posed-mesh.js';

/** The meshes that neither the caller nor the pose hides. */
export function drawnMeshesOf({ meshes }: ModelInstance): PosedMesh[] {
  return meshes.filter(({ visible, shown }) => visible && shown);
}

/** Gathers the meshes that each node draws. An instance lists them side by side. */
export function groupByNode(meshes: readonly PosedMesh[]): PosedMesh[][] {
  const groups: PosedMesh[][] = [];
  for (const mesh of meshes) {
    const last = groups.at(-1);
    if (last?.[0].node === mesh.node) last.push(mesh);
    else groups.push([mesh]);
  }
  return groups;
}

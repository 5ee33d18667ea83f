// Rapier's SIMD build, as a peer and as a second opinion.
import RAPIER from '@dimforge/rapier3d-simd-compat';

await RAPIER.init();

export { RAPIER };
export const UPRIGHT = { x: 0, y: 0, z: 0, w: 1 };
export const vector = ([x, y, z]) => ({ x, y, z });

/** A world whose one collider is the mesh. */
export function worldOf({ positions, indices }) {
  const world = new RAPIER.World(vector([0, 0, 0]));
  const collider = world.createCollider(RAPIER.ColliderDesc.trimesh(positions, indices));
  world.step();
  return { world, collider };
}

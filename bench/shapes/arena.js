// The reference level as one mesh, for the benchmark and for the tests on real models.
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { referencePath } from '../../scripts/reference.js';

/** The visible meshes of an instance, as one. */
export function mergeMeshes(instance) {
  const positions = [];
  const indices = [];
  for (const mesh of instance.meshes.filter(({ visible }) => visible)) {
    for (const index of mesh.indices) indices.push(index + positions.length / 3);
    for (const coordinate of mesh.positions) positions.push(coordinate);
  }
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices) };
}

export async function loadArena() {
  const level = new ModelInstance(await loadModel(referencePath('levels', 'arena.glb')));
  return { mesh: mergeMeshes(level), bounds: level.bounds() };
}

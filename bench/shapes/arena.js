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

export const PLAYER = { radius: 0.4, halfHeight: 0.5 };

export function playerAt([x, y, z]) {
  return { start: [x, y - PLAYER.halfHeight, z], end: [x, y + PLAYER.halfHeight, z], radius: PLAYER.radius };
}

/** The middles of players who stand clear of the level, `skin` above where they landed on a floor. */
export function standingPlaces(tree, { min, max }, count, random, skin = 0.02) {
  const places = [];
  while (places.length < count) {
    const [x, y, z] = min.map((low, axis) => low + random() * (max[axis] - low));
    const landing = tree.sweep(playerAt([x, y, z]), [0, -50, 0]);
    if (!landing || landing.distance === 0 || landing.normal[1] < 0.7) continue;
    const place = [x, y - landing.distance + skin, z];
    if (tree.overlap(playerAt(place)).every(({ depth }) => depth < 1e-9)) places.push(place);
  }
  return places;
}

/** A step of that length over the ground, in any direction. */
export function randomStep(random, length) {
  const angle = 2 * Math.PI * random();
  return [length * Math.cos(angle), 0, length * Math.sin(angle)];
}

// A little of every layer that has kernels, for a process or a page in which they cannot run.
import { mat4 } from 'trihedron';
import { blockCharacter, ModelInstance } from 'trihedron/animation';
import { Arena, backend, bounds, invertMatrices, transformPoints } from 'trihedron/batch';
import { Bvh } from 'trihedron/mesh';

export function survey() {
  const m = mat4.translation([1, 2, 3]);
  const inArena = new Arena(12e5).float32(3e5);
  const down = { origin: [0.01, 9, 0.01], direction: [0, -1, 0] };
  const character = new ModelInstance(blockCharacter());
  return {
    backends: [backend(), backend(inArena)],
    box: bounds(transformPoints(m, transformPoints(m, inArena, inArena))),
    inverse: Array.from(invertMatrices(new Float32Array(m))),
    floor: new Bvh({ positions: new Float32Array([0, 1, 0, 1, 1, 0, 0, 1, 1]) }).raycast(down).distance,
    headToTop: character.raycast(down).point[1] - character.bounds().max[1],
  };
}

export const expectedWithout = {
  backends: ['javascript', 'javascript'],
  box: { min: [2, 4, 6], max: [2, 4, 6] },
  inverse: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, -2, -3, 1],
  floor: 8,
  headToTop: 0,
};

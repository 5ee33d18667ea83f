import { mat4 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { backend, transformPoints } from 'trihedron/batch';
import { explain } from 'trihedron/explain';
import { loadModel } from 'trihedron/gltf';
import { skinningWgsl } from 'trihedron/gpu';
import { area } from 'trihedron/mesh';
import { createPool } from 'trihedron/threads';

export async function useEveryEntry(file: string | URL) {
  const move = mat4.translation([1, 2, 3]);
  const pool = await createPool({ threads: 2, bytes: 2 ** 25 });
  // Enough points that the job leaves this thread.
  const points = pool.arena.float32(3_000_000);
  await pool.transformPoints(move, points, points);
  const threaded = Array.from(points.slice(-3));
  await pool.close();

  return {
    kind: explain(move).kind,
    moved: Array.from(transformPoints(move, new Float32Array([1, 1, 1]))),
    backend: backend(),
    area: area({ positions: new Float32Array([0, 0, 0, 2, 0, 0, 0, 3, 0]) }),
    meshes: new ModelInstance(await loadModel(file)).meshes.length,
    threaded,
    hasShader: skinningWgsl.includes('fn '),
  };
}

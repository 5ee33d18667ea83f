import { mat4 } from 'trihedron';
import { Animator, ModelInstance } from 'trihedron/animation';
import { backend, transformPoints } from 'trihedron/batch';
import { explain } from 'trihedron/explain';
import { loadModel } from 'trihedron/gltf';
import { skinningWgsl } from 'trihedron/gpu';
import { area } from 'trihedron/mesh';
import { parseMocap } from 'trihedron/retarget';
import { createPool } from 'trihedron/threads';

const MOCAP =
  'HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0\n1\n';

/** All but those that need three.js. */
export async function useEveryEntry(file: string | URL) {
  const move = mat4.translation([1, 2, 3]);
  const pool = await createPool({ threads: 2, bytes: 2 ** 25 });
  // Enough points that the job leaves this thread.
  const points = pool.arena.float32(3_000_000);
  await pool.transformPoints(move, points, points);
  const threaded = Array.from(points.slice(-3));
  await pool.close();

  const player = new ModelInstance(await loadModel(file));
  const animator = new Animator(player);
  animator.play('Walk');
  animator.update(0.25);
  // All the entries in one chunk would pass the 500 kB at which Vite advises splitting.
  const { SceneIndex } = await import('trihedron/scene');
  const scene = new SceneIndex();
  scene.add(player);
  scene.update(0);

  return {
    hit: scene.raycast({ origin: [0, 1.75, 5], direction: [0, 0, -1] })?.entry.object === player,
    seconds: parseMocap(MOCAP).clips[0].duration,
    kind: explain(move).kind,
    moved: Array.from(transformPoints(move, new Float32Array([1, 1, 1]))),
    backend: backend(),
    area: area({ positions: new Float32Array([0, 0, 0, 2, 0, 0, 0, 3, 0]) }),
    meshes: player.meshes.length,
    threaded,
    hasShader: skinningWgsl.includes('fn '),
  };
}

// Prints how many bytes the process grows by over a million calls of many functions and lengths.
import { cameras, frustum3, mat4 } from 'trihedron';
import { Arena, cullSpheres, invertMatrices, morph, skin, slerp, transformPoints } from 'trihedron/batch';

const m = mat4.identity();
const frustum = frustum3.fromMat4(cameras.orthographic({ left: -2, right: 2, bottom: -2, top: 2, near: -2, far: 2 }));
const arena = new Arena(2 ** 20);
const jobs = Array.from({ length: 100 }, (_, index) => {
  const count = index + 1;
  const floats = (size) => (index % 2 ? arena.float32(size * count) : new Float32Array(size * count)).fill(0.5);
  const [points, quads, visible] = [floats(3), floats(4), new Uint32Array(count)];
  const matrices = new Float32Array(Array(count).fill(m).flat());
  const vertices = { positions: points, weights: quads, joints: new Uint16Array(4 * count) };
  return [
    () => transformPoints(m, points, points),
    () => slerp(quads, quads, 0.5, quads),
    () => invertMatrices(matrices, matrices),
    () => cullSpheres(frustum, quads, visible),
    () => morph(points, [points], [0], points),
    () => skin(vertices, matrices, { positions: points }),
  ];
}).flat();

function bytesAfter(calls) {
  for (let call = 0; call < calls; call++) jobs[call % jobs.length]();
  globalThis.gc();
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}

const calls = 1e6;
const warm = bytesAfter(2e5);
console.log(JSON.stringify({ calls, growth: bytesAfter(calls) - warm }));

// One library with one kind of array, in a thread of its own: every call then sees that kind alone, as in a program.
import { parentPort, workerData } from 'node:worker_threads';
import { COUNT, outFirst, three, trihedron, wgpuMatrix } from './loops.js';

const { library, kind } = workerData;
const api = await import(library);
const convert = (values) => globalThis[kind].from(values);
const suffix = { Array: 'n', Float32Array: '', Float64Array: 'd' }[kind];

const loops = {
  trihedron: () => trihedron(api, convert),
  'gl-matrix': () => outFirst(api, convert),
  'wgpu-matrix': () =>
    wgpuMatrix({ mat4: api[`mat4${suffix}`], quat: api[`quat${suffix}`], vec3: api[`vec3${suffix}`] }, convert),
  three: () => three(api),
  mathcat: () => outFirst(api, convert),
}[library]();

/** Nanoseconds a call in the best of a few bursts, each too short for a busy machine to disturb them all. */
function time(loop) {
  let best = Infinity;
  for (let burst = 0; burst < 10; burst++) {
    const start = process.hrtime.bigint();
    for (let pass = 0; pass < 20; pass++) loop();
    best = Math.min(best, Number(process.hrtime.bigint() - start));
  }
  return best / (20 * COUNT);
}

const numbersOf = (values) => values.flatMap((value) => value.toArray?.() ?? [...value]);

parentPort.on('message', ({ operation, isCheck }) => {
  parentPort.postMessage(isCheck ? numbersOf(loops[operation]()) : time(loops[operation]));
});

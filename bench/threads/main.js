// Usage: node bench/threads/main.js. Poses and skins 1,000 characters on more and more workers.
import { availableParallelism } from 'node:os';
import { mat4 } from 'trihedron';
import { ModelInstance } from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { createPool } from 'trihedron/threads';
import { hasReference } from '../../scripts/reference.js';
import { readSubject } from '../crowd/subject.js';
import { agree, formatRatio, formatTime, printTable, time } from '../harness.js';
import { createFillers } from './fill.js';

const COUNT = 1000;
const { bytes, clip } = await readSubject();
if (!hasReference) console.log('\nThe reference models are absent, so the crowd is of block characters, not knights.');
const model = await loadModel(bytes);
const poses = Array.from({ length: COUNT }, (_, index) => ({ clip, time: index * 0.037, loop: true }));
const transforms = poses.map((_, index) => mat4.translation([2 * (index % 32), 0, 2 * Math.floor(index / 32)]));

const instances = poses.map(() => new ModelInstance(model));
function poseAlone() {
  return instances.map((instance, index) => {
    instance.transform = transforms[index];
    instance.pose(poses[index]);
    return instance.meshes.map((mesh) => mesh.positions);
  });
}
const expected = poseAlone();
const outputBytes = COUNT * expected[0].reduce((sum, { byteLength }) => sum + byteLength, 0);

const cores = availableParallelism();
const sizes = [...new Set([1, 2, 4, 8, 16, cores])].filter((threads) => threads <= cores);
const contenders = { alone: poseAlone };
const toClose = [];
for (const threads of sizes) {
  const pool = await createPool({ threads, bytes: outputBytes });
  const crowd = pool.createCrowd(model, COUNT);
  const fillers = createFillers(threads, outputBytes);
  // Each worker compiles for itself, and is at full speed only after some thousands of instances.
  for (let frame = 0; frame < 5 * threads; frame++) await crowd.pose(poses, transforms);
  crowd.meshes.forEach(({ name, positions, vertexCount }, mesh) => {
    for (let index = 0; index < COUNT; index++) {
      agree(name, positions.subarray(3 * vertexCount * index, 3 * vertexCount * (index + 1)), expected[index][mesh], 0);
    }
  });
  contenders[`pool ${threads}`] = () => crowd.pose(poses, transforms);
  contenders[`fill ${threads}`] = fillers.fill;
  toClose.push(pool, fillers);
}

const times = await time(contenders, { rounds: 5 });
const row = (label, pose, fill) => ({
  Threads: label,
  Frame: formatTime(pose),
  'Against one worker': formatRatio(times['pool 1'] / pose),
  'Only filling the output': fill ? formatTime(fill) : '',
  'Frame over filling': fill ? formatRatio(pose / fill) : '',
});
printTable(`Pose and skin ${COUNT} characters (${Math.round(outputBytes / 1e6)} MB of positions)`, [
  row('ModelInstance, no pool', times.alone),
  ...sizes.map((threads) => row(threads, times[`pool ${threads}`], times[`fill ${threads}`])),
]);
await Promise.all(toClose.map((one) => one.close()));

// Skins a crowd on the GPU, against a buffer copy on that GPU and against one thread of the CPU.
import * as animation from 'trihedron/animation';
import { loadModel } from 'trihedron/gltf';
import { GpuCrowd } from 'trihedron/gpu';
import { createCrowd } from '../crowd/crowd.js';
import { readSubject } from '../crowd/subject.js';
import { agree, formatRatio, formatTime, printTable, time } from '../harness.js';
import { createCopies, openDevice, timeOnDevice } from './device.js';

/** Every position, and the normals of one instance in a hundred. */
async function compare(crowd, instances, attribute) {
  for (const [mesh, { name, vertexCount }] of crowd.meshes.entries()) {
    const results = await crowd.read(mesh, attribute);
    for (let index = 0; index < instances.length; index += attribute === 'positions' ? 1 : 100) {
      const actual = results.subarray(3 * vertexCount * index, 3 * vertexCount * (index + 1));
      const expected = instances[index].meshes[mesh][attribute];
      // A few roundings of a float, where the instance stands.
      agree(`${attribute} of ${name} ${index}`, actual, expected, 1e-5 + 5e-7 * Math.abs(expected[2]));
    }
  }
}

/** The median nanoseconds of a frame in which the CPU poses and the GPU skins, and neither overlaps the other. */
async function timeFrame(device, crowd, cpu) {
  const times = [];
  for (let frame = 0; frame < 9; frame++) {
    const start = performance.now();
    cpu.pose(frame / 60);
    crowd.update(cpu.instances);
    const encoder = device.createCommandEncoder();
    crowd.encode(encoder);
    device.queue.submit([encoder.finish()]);
    await device.queue.onSubmittedWorkDone();
    times.push((performance.now() - start) * 1e6);
  }
  return times.sort((a, b) => a - b)[4];
}

async function race({ device, name, software }) {
  const subject = await readSubject();
  const model = await loadModel(subject.bytes);
  const count = software ? 20 : 10_000;
  const cpu = createCrowd(animation, model, subject, count);
  const crowd = new GpuCrowd(device, model, count);
  const lit = new GpuCrowd(device, model, count, { normals: true });
  const vertices = count * crowd.meshes.reduce((sum, { vertexCount }) => sum + vertexCount, 0);
  const copies = createCopies(device, 12 * vertices);

  const frame = await timeFrame(device, crowd, cpu);
  lit.update(cpu.instances);
  const { command, shader } = copies;
  const records = { command, shader, skin: (encoder) => crowd.encode(encoder), lit: (encoder) => lit.encode(encoder) };
  const gpu = await timeOnDevice(device, records, software ? 1 : 40);
  await compare(crowd, cpu.instances, 'positions');
  await compare(lit, cpu.instances, 'normals');
  const what = `${count.toLocaleString('en')} ${subject.name} (${vertices.toLocaleString('en')} vertices)`;
  console.log(`\nAdapter: ${name}. Its results for ${what} agree with the CPU's.`);
  if (software) return console.log('That is a software driver and no real GPU, so the GPU figures are not measured.');

  const poseAndSkin = () => {
    cpu.pose(0);
    return cpu.skin();
  };
  const one = await time({ animate: () => cpu.animate(0), frame: poseAndSkin }, { rounds: 2, samples: 3 });
  const copyRate = (2 * copies.bytes) / Math.min(gpu.command, gpu.shader);
  const traffic = (Work, bytes, nanoseconds) => ({
    Work,
    Time: formatTime(nanoseconds),
    'GB/s': (bytes / nanoseconds).toFixed(0),
    'Of the faster copy': `${((100 * bytes) / nanoseconds / copyRate).toFixed(0)}%`,
  });
  printTable(`${what}: a copy counts bytes read and written, and skinning only those written`, [
    traffic('copyBufferToBuffer', 2 * copies.bytes, gpu.command),
    traffic('copy by a shader', 2 * copies.bytes, gpu.shader),
    traffic('skin positions', 12 * vertices, gpu.skin),
    traffic('skin positions and normals', 24 * vertices, gpu.lit),
  ]);
  const versus = (Job, ours, theirs) => ({
    Job,
    'With the GPU': formatTime(ours),
    'One CPU thread': formatTime(theirs),
    Ratio: formatRatio(theirs / ours),
  });
  printTable(`${what}: positions, against the CPU`, [
    versus('skin, given the joint matrices', gpu.skin, one.frame - one.animate),
    versus('a frame: pose on the CPU, upload and skin', frame, one.frame),
  ]);
}

const opened = await openDevice();
if (opened.missing) console.log(`\nThe GPU figures are not measured. ${opened.missing}`);
else await race(opened);
// Dawn keeps Node alive.
process.exit();

import { cameras, frustum3, mat4, quat } from 'trihedron';
import * as cpu from 'trihedron/batch';
import { GpuBatch } from 'trihedron/gpu';
import { difference, openDevice, seededRandom, submit, upload } from './support.js';

const random = seededRandom();
const floats = (length, size = 1) => new Float32Array(length).map(() => size * (2 * random() - 1));
const inBytes = (buffer, { offset, stride, count }) => ({
  buffer,
  byteOffset: 4 * offset,
  byteStride: 4 * stride,
  count,
});

/**
 * Runs `name` under each of the matrices, all in one submit, and gives each one's difference from the CPU over the
 * whole buffer. `from` and `to` are layouts in floats, and `to` may be 'in place'.
 */
export async function transform(name, matrices, count, { from, to, limits, size = 1 } = {}) {
  const device = await openDevice(limits);
  const batch = new GpuBatch(device);
  const fill = ({ offset, stride } = { offset: 0, stride: 3 }) => floats(offset + stride * count, size);
  const onCpu = (array, layout) => (layout ? { array, ...layout, count } : array);
  const onGpu = (buffer, layout) => (layout ? inBytes(buffer, { ...layout, count }) : buffer);
  const inPlace = to === 'in place';
  const jobs = matrices.map((m) => {
    const input = fill(from);
    input.fill(0, from?.offset ?? 0, (from?.offset ?? 0) + 3);
    const output = inPlace ? input : fill(to);
    const source = upload(device, input);
    const target = inPlace ? source : upload(device, output);
    cpu[name](m, onCpu(input, from), onCpu(output, inPlace ? from : to));
    return { m, source, target, output };
  });
  submit(device, (encoder) => {
    for (const { m, source, target } of jobs)
      batch[name](encoder, m, onGpu(source, from), onGpu(target, inPlace ? from : to));
  });
  const differences = [];
  for (const { target, output } of jobs)
    differences.push(difference(new Float32Array(await batch.read(target)), output));
  device.destroy();
  return differences;
}

const lens = cameras.perspective({ fovY: 1, aspect: 1.5, near: 0.5, far: 40 });

/** Culls a crowd of each size through its own frustum, all in one submit. It gives what the GPU and the CPU wrote. */
export async function cull(counts, { limits, radius = 1, offset = 0, stride = 16 } = {}) {
  const device = await openDevice(limits);
  const batch = new GpuBatch(device);
  const sphere = { center: [0.5, 1, -2], radius };
  const jobs = counts.map((count) => {
    const array = floats(offset + stride * count);
    for (let index = 0; index < count; index++) {
      const parts = {
        translation: floats(3, 30),
        rotation: quat.normalize(floats(4)),
        scale: floats(3, 2),
        shear: floats(3),
      };
      mat4.store(mat4.compose(parts), array, offset + stride * index);
    }
    const frustum = frustum3.fromMat4(mat4.chain(cameras.lookAt({ eye: floats(3, 20), target: [0, 0, 0] }), lens));
    const indices = new Uint32Array(count + 2).fill(7e6);
    const buffers = [upload(device, array), upload(device, indices), upload(device, new Uint32Array(10).fill(9))];
    const seen = cpu.cullInstances(frustum, sphere, { array, offset, stride }, indices.subarray(1));
    return { frustum, buffers, expected: { visible: [...indices], draws: [9, seen, 9, 9, 9, 9, seen, 9, 9, 9] } };
  });
  submit(device, (encoder) => {
    for (const {
      frustum,
      buffers: [matrices, visible, draws],
    } of jobs) {
      const places = [draws, { buffer: draws, byteOffset: 20 }];
      batch.cullInstances(
        encoder,
        frustum,
        sphere,
        inBytes(matrices, { offset, stride }),
        { buffer: visible, byteOffset: 4 },
        places,
      );
    }
  });
  const read = async (buffer) => [...new Uint32Array(await batch.read(buffer))];
  const actual = [];
  for (const { buffers } of jobs) actual.push({ visible: await read(buffers[1]), draws: await read(buffers[2]) });
  device.destroy();
  return { actual, expected: jobs.map(({ expected }) => expected) };
}

/** How many are kept of spheres, far from the origin, whose surfaces lie `gap` outside a plane of the frustum. */
export async function cullTouching(count, gap) {
  const device = await openDevice();
  const batch = new GpuBatch(device);
  const eye = [1000, 2000, -3000];
  const toClip = mat4.chain(cameras.lookAt({ eye, target: [0, 0, 0] }), lens);
  const frustum = frustum3.fromMat4(toClip);
  const matrices = new Float32Array(16 * count);
  const radii = Array.from({ length: count }, (_, index) => {
    const point = cameras.unproject([0, random(), 0.9 + 0.09 * random()], toClip, { width: 1, height: 1 });
    const center = point.map((value, axis) => Math.fround(value - frustum[0][axis]));
    const radius = -(center.reduce((sum, value, axis) => sum + value * frustum[0][axis], 0) + frustum[0][3]) - gap;
    mat4.store(mat4.compose({ translation: center, scale: [radius, radius, radius] }), matrices, 16 * index);
    return radius;
  });
  const [visible, draw] = [upload(device, new Uint32Array(radii.length)), upload(device, new Uint32Array(4))];
  const sphere = { center: [0, 0, 0], radius: 1 };
  submit(device, (encoder) => batch.cullInstances(encoder, frustum, sphere, upload(device, matrices), visible, draw));
  return new Uint32Array(await batch.read(draw))[1];
}

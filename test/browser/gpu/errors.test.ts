import { expect, test } from 'vitest';
import { openPage } from './open.js';

const call = await openPage('errors');
/** The function runs in the page. */
const attempt = (action, limits) => call('attempt', String(action), limits);

test.each([
  ['TypeError: GpuCrowd: device is a Promise, but must be a GPUDevice', (t) => t.createCrowd(2, t.openDevice())],
  ['TypeError: GpuCrowd: the model must be one that', (t) => t.createCrowd(2, t.device, t.instance)],
  ['RangeError: GpuCrowd: capacity is 0,', (t) => t.createCrowd(0)],
  ['RangeError: GpuCrowd: capacity is 1.5,', (t) => t.createCrowd(1.5)],
  ['there are 3 instances, but the capacity is 2', (t) => t.createCrowd().update(Array(3).fill(t.instance))],
  ["element 1 is not a ModelInstance of the crowd's model", (t) => t.createCrowd().update([t.instance, t.stranger])],
  ['instances is an Object, but must be a list of ModelInstances', (t) => t.createCrowd().update(t.instance)],
  ['encoder is a GPUComputePassEncoder, but must be', (t) => t.createCrowd().encode(t.encoder.beginComputePass())],
  ['mesh is 6, but must be an index below 6', (t) => t.createCrowd().read(6)],
  ['mesh 0 has no "normals"', (t) => t.createCrowd().read(0, 'normals')],
  ['m has length 9', (t) => t.batch.transformPoints(t.encoder, t.m.slice(7), t.buffer(), t.buffer())],
  [
    'points is a Float32Array, but must be a GPUBuffer',
    (t) => t.batch.transformPoints(t.encoder, t.m, new Float32Array(3)),
  ],
  ['out is undefined, but must be a GPUBuffer', (t) => t.batch.transformNormals(t.encoder, t.m, t.buffer())],
  [
    'out has room for 15, but needs it for 16',
    (t) => t.batch.transformPoints(t.encoder, t.m, t.buffer(), t.buffer(47)),
  ],
  ['matrices was made without GPUBufferUsage.STORAGE', (t) => t.cull(t.buffer(48, 32), t.buffer(), [])],
  ['matrices has 80 bytes, which is no multiple of 64', (t) => t.cull(t.buffer(20), t.buffer(), [])],
  [
    'matrices has a byteOffset of 2, which must be a multiple of 4',
    (t) => t.cull({ buffer: t.buffer(), byteOffset: 2 }),
  ],
  ['matrices has a byteOffset of 400, in a buffer of 192', (t) => t.cull({ buffer: t.buffer(), byteOffset: 400 })],
  ['matrices has a byteStride of 16, which must be', (t) => t.cull({ buffer: t.buffer(), byteStride: 16 })],
  ['matrices has a count of 4, but its buffer has room for 3', (t) => t.cull({ buffer: t.buffer(), count: 4 })],
  ['matrices has offset, but a buffer is counted in bytes', (t) => t.cull({ buffer: t.buffer(), offset: 16 })],
  ['visible has room for 2, but needs it for 3', (t) => t.cull(t.buffer(), t.buffer(2), [])],
  ['a draw has room for 0', (t) => t.cull(t.buffer(), t.buffer(), t.buffer(2))],
  [
    'buffer was made without GPUBufferUsage.COPY_SRC',
    (t) => t.batch.read(t.device.createBuffer({ size: 4, usage: 128 })),
  ],
])('a bad argument throws "%s"', async (message, action) => {
  expect(await attempt(action)).toContain(message);
});

test('one buffer cannot be read in one place and written in another', async () => {
  const shifted = ({ batch, encoder, m, buffer }, shared = buffer()) => {
    batch.transformPoints(encoder, m, { buffer: shared, count: 2 }, { buffer: shared, byteOffset: 96 });
  };
  expect(await attempt(shifted)).toContain('out shares the buffer of points');
  expect(await attempt((t, shared = t.buffer()) => t.cull(shared, shared, []))).toContain('visible must not share');
});

test('a crowd says when the limits have split it, and when they cannot', async () => {
  const limits = { maxBufferSize: 2000, maxStorageBufferBindingSize: 2000, maxComputeWorkgroupsPerDimension: 9 };
  expect(await attempt((t) => t.createCrowd(5).meshes[0].positions, limits)).toContain(
    'split the positions into 3 buffers',
  );
  expect(await attempt((t) => t.createCrowd(), { ...limits, maxBufferSize: 500 })).toContain(
    'but the device binds 500',
  );
});

test('a refused update leaves the last one in force', async () => {
  const result = await attempt(async ({ createCrowd, instance, stranger, encoder, device }) => {
    const crowd = createCrowd();
    crowd.update([instance]);
    await Promise.resolve()
      .then(() => crowd.update([instance, stranger]))
      .catch(() => {});
    crowd.encode(encoder);
    device.queue.submit([encoder.finish()]);
    return [[...(await crowd.read(1))], [...instance.meshes[1].positions]];
  });
  expect(result[0]).toEqual(result[1]);
});

test('a destroyed crowd refuses work', async () => {
  const result = await attempt(({ createCrowd, encoder }, crowd = createCrowd()) => {
    crowd.destroy();
    crowd.destroy();
    crowd.encode(encoder);
  });
  expect(result).toBe('Error: GpuCrowd.encode: the crowd was destroyed.');
});

test('a validation error names the call that made it, and is thrown once', async () => {
  const [first, second] = await attempt(async ({ batch, encoder, m, buffer, openDevice }) => {
    batch.transformPoints(encoder, m, buffer(), buffer(48, undefined, await openDevice()));
    const report = () => batch.check().then(() => 'clear', String);
    return [await report(), await report()];
  });
  expect(first).toMatch(/^Error: GpuBatch.transformPoints: WebGPU validation failed: .*cannot be used with/s);
  expect(second).toBe('clear');
});

test('a validation error that nobody asks about is thrown by the next call', async () => {
  const result = await attempt(async ({ createCrowd, encoder, device, instance }, crowd = createCrowd()) => {
    encoder.finish();
    crowd.encode(encoder);
    for (let frame = 0; frame < 100; frame++) {
      await device.queue.onSubmittedWorkDone();
      crowd.update([instance]);
    }
  });
  expect(result).toMatch(/^Error: GpuCrowd.encode: WebGPU validation failed: .*finished/s);
});

test('reading a destroyed buffer rejects, and does not give zeros', async () => {
  const result = await attempt(({ batch, buffer }, gone = buffer()) => {
    gone.destroy();
    return batch.read(gone);
  });
  expect(result).toMatch(/^Error: GpuBatch.read: WebGPU validation failed: .*destroyed/s);
});

test('once the device is lost every call says so, and so does a read that was under way', async () => {
  const messages = await attempt(async ({ device, batch, createCrowd, instance, encoder, m, buffer, cull }) => {
    const crowd = createCrowd();
    crowd.update([instance]);
    const reading = crowd.read(0).catch(String);
    device.destroy();
    await device.lost;
    const actions = [
      () => crowd.update([instance]),
      () => crowd.encode(encoder),
      () => crowd.check(),
      () => createCrowd(),
      () => batch.transformNormals(encoder, m, buffer(), buffer()),
      () => cull(buffer(), buffer(), []),
      () => batch.read(buffer()),
    ];
    return Promise.all([reading, ...actions.map((action) => Promise.resolve().then(action).catch(String))]);
  });
  expect(messages).toHaveLength(8);
  for (const message of messages)
    expect(message).toMatch(/^Error: Gpu[\w.]+: the GPU device is lost \(it was destroyed\)/);
});

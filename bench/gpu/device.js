// A device from Dawn, a clock for it, and its bandwidth.

/** Gives `{ device, name, software }`, or in `missing` why there is none. */
export async function openDevice() {
  const dawn = await import('webgpu').catch((error) => {
    if (error.code !== 'ERR_MODULE_NOT_FOUND') throw error;
  });
  if (!dawn) return { missing: 'Node has no WebGPU. To add it, run `npm install --no-save webgpu`.' };
  Object.assign(globalThis, dawn.globals);
  // Dawn lives only as long as this object does.
  globalThis.dawn = dawn.create([]);
  const adapter = await globalThis.dawn.requestAdapter({ powerPreference: 'high-performance' });
  if (!adapter) return { missing: 'WebGPU finds no adapter on this machine.' };
  const { vendor, device, description, isFallbackAdapter } = adapter.info;
  return {
    device: await adapter.requestDevice(),
    name: `${vendor} ${device} (${description})`,
    software: isFallbackAdapter,
  };
}

/** Nanoseconds for each of `records`, a record of functions of an encoder, from the submit to the end of the work. */
export async function timeOnDevice(device, records, repeats) {
  const samples = Object.fromEntries(Object.keys(records).map((name) => [name, []]));
  for (let round = 0; round < 7; round++) {
    for (const [name, record] of Object.entries(records)) {
      const encoder = device.createCommandEncoder();
      for (let repeat = 0; repeat < repeats; repeat++) record(encoder);
      const commands = encoder.finish();
      const start = performance.now();
      device.queue.submit([commands]);
      await device.queue.onSubmittedWorkDone();
      samples[name].push(((performance.now() - start) * 1e6) / repeats);
    }
  }
  return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, times.sort((a, b) => a - b)[3]]));
}

const copyShader = /* wgsl */ `
  @group(0) @binding(0) var<storage> source: array<vec4f>;
  @group(0) @binding(1) var<storage, read_write> copy: array<vec4f>;
  @compute @workgroup_size(256) fn main(@builtin(global_invocation_id) id: vec3u) { copy[id.x] = source[id.x]; }`;

/** Two ways to copy about `wanted` bytes, since drivers differ in which is the faster, and the bytes that they copy. */
export function createCopies(device, wanted) {
  const pairCount = Math.ceil(wanted / device.limits.maxStorageBufferBindingSize);
  const groups = Math.ceil(wanted / pairCount / 4096);
  const size = groups * 4096;
  const usage = GPUBufferUsage.STORAGE | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const module = device.createShaderModule({ code: copyShader });
  const pipeline = device.createComputePipeline({ layout: 'auto', compute: { module } });
  // Some GPUs compress a buffer of zeros.
  const noise = new Uint32Array(size / 4).map((_, index) => Math.imul(index, 2654435761));
  const pairs = Array.from({ length: pairCount }, () => {
    const buffers = [0, 1].map(() => device.createBuffer({ size, usage }));
    device.queue.writeBuffer(buffers[0], 0, noise);
    const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
    return { buffers, group: device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }) };
  });

  return {
    bytes: size * pairCount,
    command(encoder) {
      for (const { buffers } of pairs) encoder.copyBufferToBuffer(buffers[0], 0, buffers[1], 0, size);
    },
    shader(encoder) {
      const pass = encoder.beginComputePass();
      pass.setPipeline(pipeline);
      for (const { group } of pairs) {
        pass.setBindGroup(0, group);
        pass.dispatchWorkgroups(groups);
      }
      pass.end();
    },
  };
}

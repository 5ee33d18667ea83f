// Small steps that the batch and the crowd both take.
import { MAP_READ, USAGE } from './flags.js';
import type { Guard } from './guard.js';

/** The threads of a workgroup: the most that every device allows, in compatibility mode too. */
export const WORKGROUP = 128;

/** The most bytes that a shader can be given in one buffer. */
export function mostBytes({ limits }: GPUDevice): number {
  return Math.min(limits.maxBufferSize, limits.maxStorageBufferBindingSize);
}

/** The most threads of one dispatch along one axis. */
export function mostThreads({ limits }: GPUDevice): number {
  return limits.maxComputeWorkgroupsPerDimension * WORKGROUP;
}

/** Cuts `total` items into runs of at most `most`. */
export function split(total: number, most: number): { first: number; count: number }[] {
  return Array.from({ length: Math.ceil(total / most) }, (_, run) => {
    return { first: run * most, count: Math.min(most, total - run * most) };
  });
}

export function upload(device: GPUDevice, label: string, usage: number, data: Float32Array | Uint32Array): GPUBuffer {
  const buffer = device.createBuffer({ label, size: data.byteLength, usage: usage | USAGE.COPY_DST });
  device.queue.writeBuffer(buffer, 0, data.buffer as ArrayBuffer, data.byteOffset, data.byteLength);
  return buffer;
}

export function createPipeline(device: GPUDevice, label: string, code: string, layout?: GPUPipelineLayout) {
  const module = device.createShaderModule({ label, code });
  return device.createComputePipeline({ label, layout: layout ?? 'auto', compute: { module } });
}

/** Binds the resources in order, from binding 0. */
export function bind(device: GPUDevice, label: string, layout: GPUBindGroupLayout, resources: GPUBufferBinding[]) {
  return device.createBindGroup({
    label,
    layout,
    entries: resources.map((resource, binding) => ({ binding, resource })),
  });
}

/** The first `size` bytes of each source, end to end, as the work submitted so far leaves them. */
export async function download(
  caller: string,
  device: GPUDevice,
  guard: Guard,
  sources: readonly { buffer: GPUBuffer; size: number }[],
): Promise<ArrayBuffer> {
  const bytes = new Uint8Array(sources.reduce((sum, { size }) => sum + size, 0));
  const copies = guard.run(caller, () => {
    const encoder = device.createCommandEncoder({ label: caller });
    const made = sources.map(({ buffer, size }) => {
      const copy = device.createBuffer({ label: caller, size, usage: USAGE.MAP_READ | USAGE.COPY_DST });
      encoder.copyBufferToBuffer(buffer, 0, copy, 0, size);
      return copy;
    });
    device.queue.submit([encoder.finish()]);
    return made;
  });
  try {
    // The guard names the cause of a failed mapping, so it speaks first.
    await Promise.all(copies.map((copy) => copy.mapAsync(MAP_READ))).finally(() => guard.check(caller));
    let at = 0;
    for (const copy of copies) {
      bytes.set(new Uint8Array(copy.getMappedRange()), at);
      at += copy.size;
    }
    return bytes.buffer;
  } finally {
    for (const copy of copies) copy.destroy();
  }
}

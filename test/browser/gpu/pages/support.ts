export { seededRandom } from '../../../../bench/harness.js';

/** A device. It claims any lower `limits`, and throws where it is used past them, since WebGPU grants none so low. */
export async function openDevice(limits) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.addEventListener('uncapturederror', ({ error }) => console.error(error.message));
  if (!limits) return device;

  const { minStorageBufferOffsetAlignment } = device.limits;
  Object.defineProperty(device, 'limits', { value: { minStorageBufferOffsetAlignment, ...limits } });
  const before = (object, method, inspect) => {
    const original = object[method].bind(object);
    object[method] = (...args) => inspect(original(...args), ...args);
  };
  const hold = (result, limit, values) => {
    if (Math.max(...values) > limits[limit]) throw new Error(`${values} passes ${limit}`);
    return result;
  };
  before(device, 'createBuffer', (buffer) => hold(buffer, 'maxBufferSize', [buffer.size]));
  before(device, 'createBindGroup', (group, { entries }) => {
    const sizes = entries.map(({ resource }) => resource.size ?? resource.buffer.size);
    return hold(group, 'maxStorageBufferBindingSize', sizes);
  });
  before(device, 'createCommandEncoder', (encoder) => {
    before(encoder, 'beginComputePass', (pass) => {
      before(pass, 'dispatchWorkgroups', (_, ...counts) => hold(undefined, 'maxComputeWorkgroupsPerDimension', counts));
      return pass;
    });
    return encoder;
  });
  return device;
}

export function upload(device, data, usage = GPUBufferUsage.STORAGE) {
  const copies = GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
  const buffer = device.createBuffer({ size: data.byteLength, usage: usage | copies });
  device.queue.writeBuffer(buffer, 0, data);
  return buffer;
}

export function submit(device, record) {
  const encoder = device.createCommandEncoder();
  record(encoder);
  device.queue.submit([encoder.finish()]);
}

/** The greatest difference, as a part of the greatest expected number. NaN or another length makes it infinite. */
export function difference(actual, expected) {
  if (actual.length !== expected.length) return Infinity;
  let [worst, size] = [0, 1e-38];
  for (let at = 0; at < expected.length; at++) {
    worst = Math.max(worst, Math.abs(actual[at] - expected[at]));
    size = Math.max(size, Math.abs(expected[at]));
  }
  return Number.isNaN(worst) ? Infinity : worst / size;
}

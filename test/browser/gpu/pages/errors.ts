import { frustum3, mat4 } from 'trihedron';
import { blockCharacter, ModelInstance } from 'trihedron/animation';
import { GpuBatch, GpuCrowd } from 'trihedron/gpu';
import { openDevice, upload } from './support.js';

/** Runs the source of a function on a fresh set-up, and gives what it threw, or else its result. */
export async function attempt(source, limits) {
  const device = await openDevice(limits);
  const model = blockCharacter();
  const instance = new ModelInstance(model);
  const [m, encoder, batch] = [mat4.identity(), device.createCommandEncoder(), new GpuBatch(device)];
  const buffer = (floats = 48, usage = undefined, owner = device) => upload(owner, new Float32Array(floats), usage);
  const cull = (...buffers) =>
    batch.cullInstances(encoder, frustum3.fromMat4(m), { center: [0, 0, 0], radius: 1 }, ...buffers);
  const createCrowd = (capacity = 2, owner = device, of = model) => new GpuCrowd(owner, of, capacity);
  const stranger = new ModelInstance(blockCharacter());
  const setUp = { device, instance, stranger, m, encoder, batch, buffer, cull, createCrowd, openDevice };
  try {
    return await new Function(`return ${source}`)()(setUp);
  } catch (error) {
    return `${error.name}: ${error.message}`;
  } finally {
    device.destroy();
  }
}

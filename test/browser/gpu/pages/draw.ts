import { mat4 } from 'trihedron';
import { createModel, ModelInstance } from 'trihedron/animation';
import { GpuBatch, GpuCrowd } from 'trihedron/gpu';
import { submit } from './support.js';

const code = `
  struct Vertex { @builtin(position) at: vec4f, @location(0) @interpolate(flat, either) color: vec4f }
  @vertex fn vertex(@location(0) at: vec3f, @location(1) normal: vec3f, @builtin(instance_index) instance: u32) -> Vertex {
    return Vertex(vec4f(at, 1), vec4f(f32(instance + 1) / 255, normal.z, 0, 1));
  }
  @fragment fn fragment(in: Vertex) -> @location(0) vec4f { return in.color; }`;

/** Draws a triangle in each of four pixels, with back faces culled, on a device in compatibility mode. */
export async function drawFour(scales) {
  const device = await (await navigator.gpu.requestAdapter({ featureLevel: 'compatibility' })).requestDevice();
  device.addEventListener('uncapturederror', ({ error }) => console.error(error.message));
  const positions = [-0.2, -0.5, 0, 0.2, -0.5, 0, 0, 0.5, 0];
  const model = createModel({ nodes: [{ meshes: [0] }], meshes: [{ attributes: { positions } }] });
  const crowd = new GpuCrowd(device, model, 4, { normals: true });
  crowd.update(
    scales.map((scale, index) => {
      const instance = new ModelInstance(model);
      instance.transform = mat4.compose({ translation: [index / 2 - 0.75, 0, 0.5], scale });
      return instance;
    }),
  );

  const module = device.createShaderModule({ code });
  const buffers = [0, 1].map((shaderLocation) => {
    return { arrayStride: 12, attributes: [{ shaderLocation, offset: 0, format: 'float32x3' }] };
  });
  const pipeline = device.createRenderPipeline({
    layout: 'auto',
    vertex: { module, buffers },
    fragment: { module, targets: [{ format: 'rgba8unorm' }] },
    primitive: { cullMode: 'back' },
  });
  const usage = GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC;
  const texture = device.createTexture({ size: [4, 1], format: 'rgba8unorm', usage });
  const buffer = device.createBuffer({ size: 16, usage: GPUBufferUsage.COPY_DST | GPUBufferUsage.COPY_SRC });
  const [mesh] = crowd.meshes;
  submit(device, (encoder) => {
    crowd.encode(encoder);
    const colorAttachments = [{ view: texture.createView(), loadOp: 'clear', storeOp: 'store' }];
    const pass = encoder.beginRenderPass({ colorAttachments });
    pass.setPipeline(pipeline);
    mesh.draw(pass, { positions: 0, normals: 1 });
    pass.end();
    encoder.copyTextureToBuffer({ texture }, { buffer }, [4, 1]);
  });
  const bytes = new Uint8Array(await new GpuBatch(device).read(buffer));
  await crowd.check();
  device.destroy();
  return {
    storageInVertexStage: device.limits.maxStorageBuffersInVertexStage,
    pixels: [0, 4, 8, 12].map((at) => [bytes[at], bytes[at + 1]]),
    mirrors: [...mesh.mirrors],
    indices: scales.map((_, index) => [...mesh.indicesOf(index)]),
  };
}

/** What `check` says, twice, after a call recorded its pass while another was open. */
export async function recordInOpenPass(kind) {
  const device = await (await navigator.gpu.requestAdapter()).requestDevice();
  device.addEventListener('uncapturederror', (event) => event.preventDefault());
  const model = createModel({ nodes: [{ meshes: [0] }], meshes: [{ attributes: { positions: Array(9).fill(1) } }] });
  const user = kind === 'crowd' ? new GpuCrowd(device, model, 1) : new GpuBatch(device);
  const points = device.createBuffer({ size: 12, usage: GPUBufferUsage.STORAGE });
  submit(device, (encoder) => {
    const open = encoder.beginComputePass();
    if (kind === 'crowd') user.encode(encoder);
    else user.transformPoints(encoder, mat4.identity(), points, points);
    open.end();
  });
  const report = () =>
    user.check().then(
      () => 'clear',
      ({ code, caller }) => ({ code, caller }),
    );
  return [await report(), await report()];
}
